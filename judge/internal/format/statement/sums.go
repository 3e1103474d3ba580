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
	bounded, likewise, overFile, ofLengths, ofMaxima *regexp.Regexp

	lastBound string // as in "<= 1e5", for "the same holds for m"
}

func newSumReader(r *reader) *sumReader {
	return &sumReader{
		reader: r,
		bounded: compile(`\b(?:sums?|total|combined)\b(?P<what>(?:{term}|[^⟦])*?)` +
			`(?:(?P<most>{at most}|exceeds?)|(?P<less>(?:less|smaller) than)|(?P<equal>\bis|equals?|equal to)) (?P<bound>{term})`),
		likewise:  compile(`the same (?:guarantee|holds|is true|goes|limit|bound|restriction)\b.*?(?P<what>{terms})`),
		overFile:  compile(`\b(?:all|across|over|file|input)\b.*(?:{case}|file|input)|(?:in|over) (?:a|the|one) (?:input|file)`),
		ofLengths: compile(`\blengths?\b`),
		ofMaxima:  compile(`\bmaxim`),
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
		bound := relation + r.formulas.inLayoutNames(group(r.bounded, match, "bound"))
		if r.bound(match[r.bounded.SubexpIndex("what")], bound) {
			r.lastBound = bound
			r.markRead(match[0])
		}
	}
	if match := r.likewise.FindStringSubmatch(r.rest); match != nil && r.lastBound != "" && r.bound(match[1], r.lastBound) {
		r.markRead(match[0])
	}
}

// bound applies a bound to each sum that the words name, and reports whether it was accepted.
func (r *sumReader) bound(words, bound string) bool {
	var sums []string
	for _, formula := range r.names.formulas(words) {
		for _, term := range splitList(r.formulas.inLayoutNames(formula)) {
			if term != r.count && !strings.Contains(words, "number of different") && len(r.varsIn("⟦"+term+"⟧")) > 0 {
				sums = append(sums, r.sumOf(term, words))
			}
		}
	}
	// A bound on all the strings together is often the only one on each.
	for _, v := range r.about(isString, words) {
		if strings.HasPrefix(bound, "<") && (r.ofLengths.MatchString(words) || slices.Contains(r.varsIn(words), v)) {
			r.defaults = append(r.defaults, fallback{v, "1 <= len(" + v.Name + ") " + bound, false})
		}
	}
	if sums != nil {
		return r.acceptFirst(strings.Join(slices.Compact(sums), ", ") + " " + bound)
	}
	if r.ofLengths.MatchString(words) {
		for _, v := range r.about(isString) {
			sums = append(sums, "len("+v.Name+")")
		}
		return r.acceptFirst("total(" + strings.Join(sums, " + ") + ") " + bound)
	}
	// "The total number of edges" does not name its value. Bounding every count errs on the safe side.
	for _, v := range r.spec.Vars {
		if v.IsCount && v != r.spec.Count {
			sums = append(sums, "total("+v.Name+")")
		}
	}
	constraint := strings.Join(sums, ", ") + " " + bound
	if !strings.HasPrefix(bound, "<") || !r.overFile.MatchString(r.current.text) || !r.acceptFirst(constraint) {
		return false
	}
	r.doubt("guessed `%s` from: %s", constraint, r.current)
	return true
}

// sumOf writes the sum of a term: over the file for a single value, and for elements only if the sentence says so.
func (r *sumReader) sumOf(term, words string) string {
	vars := r.varsIn("⟦" + term + "⟧")
	if isString(vars[0]) && !strings.ContainsAny(term, "|(") {
		term = "len(" + vars[0].Name + ")"
	}
	hasElements := slices.ContainsFunc(vars, func(v *format.Var) bool { return !v.Scalar() })
	switch {
	case hasElements && r.ofMaxima.MatchString(words):
		return "total(max(" + term + "))"
	case hasElements && !strings.HasPrefix(term, "sum(") && (r.spec.Count == nil || !r.overFile.MatchString(r.current.text)):
		return "sum(" + term + ")"
	}
	return "total(" + term + ")"
}
