package statement

import (
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
)

// A sumReader reads the bounds on sums, such as "the sum of n over all test cases does not exceed 1e5".
type sumReader struct {
	*reader
	bounded, likewise, overFile, ofLengths, onlyVerb *regexp.Regexp

	lastBound string // as in "<= 1e5", for "the same holds for m"
}

func newSumReader(r *reader) *sumReader {
	return &sumReader{
		reader: r,
		bounded: compile(`\b(?:sums?|summed|total|combined)\b(?P<summed>(?:{term}|[^⟦])*?)` +
			`(?:{at most}|exceeds?|(?P<less>{less than})|(?P<equal>\bis|equals?|equal to)) (?P<bound>{term})`),
		likewise:  compile(`the same (?:guarantee|holds|is true|goes|limit|bound|restriction)\b.*?({terms})`),
		ofLengths: compile(`length|number of (?:characters|letters|symbols|digits)`),
		onlyVerb:  compile(`^ (?:is |does |will (?:be )?)?$`),
		overFile:  compile(`\b(?:all|across|over|file|input)\b.*(?:{case}|file|input)|(?:in|over) (?:a|the|one) (?:input|file)`),
	}
}

func (r *sumReader) read() {
	for _, match := range r.bounded.FindAllStringSubmatch(r.rest, -1) {
		relation := "<= "
		if group(r.bounded, match, "less") != "" {
			relation = "< "
		} else if group(r.bounded, match, "equal") != "" {
			relation = "= "
		}
		bound := relation + r.resolver.resolve(group(r.bounded, match, "bound"))
		if r.applyBound(match[r.bounded.SubexpIndex("summed")], bound) {
			r.lastBound = bound
			r.markRead(match[0])
		}
	}
	if match := r.likewise.FindStringSubmatch(r.rest); match != nil && r.lastBound != "" && r.applyBound(match[1], r.lastBound) {
		r.markRead(match[0])
	}
}

// applyBound bounds each sum that some words describe, and reports whether it could.
func (r *sumReader) applyBound(words, bound string) bool {
	isUpper, ofLengths := strings.HasPrefix(bound, "<"), r.ofLengths.MatchString(words)
	var lengths []string
	for _, v := range r.about(isString, words) {
		lengths = append(lengths, v.Label())
		if isUpper && (ofLengths || slices.Contains(r.varsIn(words), v)) { // this is often the only bound on one string
			r.accepted.fallbacks = append(r.accepted.fallbacks, fallback{on: v, constraint: "1 <= " + v.Label() + " " + bound})
		}
	}
	if sequences := keep(r.subject, hasElements); len(sequences) == 1 && r.onlyVerb.MatchString(words) { // "whose sum is at most 9"
		words = "⟦" + termFor(sequences[0]) + "⟧"
	}
	switch sums := r.sumsIn(words); {
	case strings.Contains(words, "number of different"):
		return false
	case sums != nil:
		return r.accepted.addFirst(strings.Join(sums, ", ") + " " + bound)
	case ofLengths:
		return r.accepted.addFirst("total(" + strings.Join(lengths, " + ") + ") " + bound)
	}
	return isUpper && r.overFile.MatchString(r.current.text) && r.boundEveryCount(bound)
}

// boundEveryCount is for a sum that names no value, such as "the total number of edges". It errs on the safe side.
func (r *sumReader) boundEveryCount(bound string) bool {
	counts := r.varsWhere(func(v *format.Var) bool { return v.IsCount && !r.countsSubCases(v.Name) })
	if len(counts) == 0 { // a value that is summed usually has the same bound as its sum
		alike := slices.DeleteFunc(slices.Clone(r.accepted.lines), func(line string) bool { return !strings.HasSuffix(line, bound) })
		counts = keep(r.varsInFormula(strings.Join(alike, " ")), func(v *format.Var) bool { return !r.countsSubCases(v.Name) && !isString(v) })
	}
	var totals []string
	for _, v := range counts {
		totals = append(totals, "total("+v.Name+")")
	}
	constraint := strings.Join(totals, ", ") + " " + bound
	if !r.accepted.addFirst(constraint) {
		return false
	}
	r.doubts.sayGuessed(constraint, r.current)
	return true
}

// sumsIn writes the sum of each term in some words: over the file for a single value, and for elements only if the sentence says so.
func (r *sumReader) sumsIn(words string) []string {
	isOverFile := r.accepted.spec.HasSubCases() && r.overFile.MatchString(r.current.text)
	var sums []string
	for _, term := range r.termsIn(words) {
		vars := r.varsInFormula(term)
		if isString(vars[0]) && !strings.ContainsAny(term, "|(") {
			term = vars[0].Label()
		}
		switch ofElements := slices.ContainsFunc(vars, hasElements); {
		case r.countsSubCases(term): // as in "over all t test cases"
		case ofElements && r.isOneElement(term): // a format cannot total one element, but none exceeds the largest
			sums = append(sums, "total(max("+vars[0].Name+"))")
		case ofElements && strings.Contains(words, "maxim"):
			sums = append(sums, "total(max("+term+"))")
		case ofElements && !isOverFile && strings.HasPrefix(term, "sum("):
			sums = append(sums, term)
		case ofElements && !isOverFile:
			sums = append(sums, "sum("+term+")")
		default:
			sums = append(sums, "total("+term+")")
		}
	}
	return slices.Compact(sums)
}

// isOneElement reports whether a term is an element at a position that a value gives, as a_n is.
func (r *sumReader) isOneElement(term string) bool {
	mentions := r.names.inFormula(term)
	return len(mentions) == 1 && mentions[0].whole() == term && r.lookup(mentions[0].subscript) != nil
}
