package statement

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A field is a single value or an array.
type field struct {
	name    string // "" while the statement has not named it
	length  string // the N of A[N], or the 2..N of P[2..N]; "" for a single value
	letters string // the N of "N characters", which may be one string or N of them

	isString      bool
	isInteger     bool
	isNumberOf    bool // it is called "the number of" something
	isUndescribed bool // it stands for rows that the statement announces and does not describe
}

// usualNames lists the names that a person would give to a field.
func (f *field) usualNames() []string {
	switch {
	case f.isString:
		return strings.Fields("S T U V W")
	case f.isNumberOf && f.length == "":
		return strings.Fields("N M K Q")
	}
	return strings.Fields("A B C D E F G H")
}

// clausePatterns match the parts of a clause such as "two integers n and k, followed by n letters — the word".
type clausePatterns struct {
	quantity *regexp.Regexp // "two integers", "n letters"
	sequel   *regexp.Regexp // the "followed by" in front of a quantity
	meaning  *regexp.Regexp // the dash or the word that starts to say what the values mean
}

func newClausePatterns() clausePatterns {
	const adjectives = `(?:(?:\w[\w-]{3,}|odd|non),? ){0,4}?` // the short words are left out, since most are not adjectives
	return clausePatterns{
		quantity: compile(`(?:\b(?P<word>{number}|an? pair of|pairs of)|(?P<count>{term})) ` + adjectives +
			`(?:(?P<integer>int(?:er|e)gers?)|(?P<string>strings?|words?|names?)|(?P<letter>characters?|letters?|symbols?)|(?P<digits>digits)` +
			`|numbers?|values?|elements|digit|decimals?|array|sequence|permutation)\b`),
		sequel: compile(`(?:followed by|then)(?: a space and)? $`),
		meaning: compile(` — | - |\b(?:denot|describ|represent|indicat|mean|specify)(?:ing|es?|s)\b|\b(?:where|which|respectively)\b` +
			`|⟧\)?[,:] (?:the|an?|number)\b`),
	}
}

// fieldsIn reads the values that a clause lists. Each quantity, such as "two integers", takes the names after it.
func (d *declarer) fieldsIn(clause string, mayBeNameless bool) []*field {
	listing, meaning := clause, ""
	if at := d.clauses.meaning.FindStringIndex(clause); at != nil {
		end := len(clause) - len(strings.TrimPrefix(clause[at[0]:], "⟧"))
		listing, meaning = clause[:end], clause[at[1]:]
	}
	var starts []int
	for _, at := range d.clauses.quantity.FindAllStringIndex(clause, -1) {
		before := clause[:at[0]]
		isListed := starts == nil || strings.HasSuffix(before, "and ") || strings.HasSuffix(before, ", ")
		if at[1] <= len(listing) && isListed || d.clauses.sequel.MatchString(before) {
			starts = append(starts, at[0])
		}
	}
	starts = append(starts, len(clause))
	fields := d.listedFields(clause[:min(starts[0], len(listing))], nil)
	for i, start := range starts[:len(starts)-1] {
		// In "s, of n letters", the quantity only describes what has been named.
		if i > 0 || len(fields) == 0 || strings.HasSuffix(clause[:start], "and ") || d.clauses.sequel.MatchString(clause[:start]) {
			fields = append(fields, d.countedFields(clause[start:starts[i+1]], fields, mayBeNameless)...)
		}
	}
	// In "M lines describe the edges: two integers u and v", the values come after what looks like their meaning.
	if len(fields) == 0 && meaning != "" && (d.pendingRows != "" || d.clauses.quantity.MatchString(meaning)) {
		return d.fieldsIn(meaning, mayBeNameless && strings.Contains(listing, "contain"))
	}
	return fields
}

// countedFields reads the quantity that a text starts with, and the names that follow it.
func (d *declarer) countedFields(text string, before []*field, mayBeNameless bool) []*field {
	quantity := d.clauses.quantity
	match := quantity.FindStringSubmatch(text)
	if match == nil { // it ended in the middle of a word
		return nil
	}
	is := func(noun string) bool { return group(quantity, match, noun) != "" }
	count, rest := d.countIn(quantity, match), text[len(match[0]):]
	if inner := quantity.FindStringIndex(rest); count == "1" && !is("string") && strings.HasPrefix(rest, " of ") && inner != nil {
		return d.countedFields(rest[inner[0]:], before, mayBeNameless) // "a sequence of n integers"
	}
	fields := d.listedFields(rest, before)
	if len(fields) == 0 && !mayBeNameless {
		return nil
	}
	first := append(fields, &field{})[0]
	number, err := strconv.Atoi(count)
	switch {
	case first.length != "" && count == "1" && is("string"): // "a string s_1 s_2 ... s_n"
		fields = []*field{{name: first.name, letters: first.length}}
	case first.length != "" || number == 1:
		fields = []*field{first}
	case err == nil && 1 < number && number <= len(fields):
		fields = fields[:number]
	default: // there are more values than names
		name, _, _ := strings.Cut(first.name, "_")
		fields = []*field{{name: name, length: count}}
	}
	for _, f := range fields {
		f.isString, f.isInteger = is("string") || is("letter"), is("integer")
		if is("letter") || is("digits") {
			f.letters = cmp.Or(f.length, "1")
		}
	}
	return fields
}

// listedFields makes a field of each new name in a text, apart from those in comparisons and arithmetic.
func (d *declarer) listedFields(text string, before []*field) []*field {
	var fields []*field
	add := func(name, length string) {
		if !d.isDeclared(name, slices.Concat(before, fields)) && !isPosition(name) {
			fields = append(fields, &field{name: name, length: length})
		}
	}
	for _, formula := range d.names.formulas(text) {
		first, last, isList := d.names.listIn(strings.NewReplacer(" <= ", ", ", " < ", ", ").Replace(formula))
		switch {
		case isList:
			formula, _, _ = strings.Cut(formula, first.base+"_")
		case strings.ContainsAny(formula, "<>=+*/^|"):
			continue
		}
		for _, m := range d.names.inFormula(formula) {
			add(d.nameOf(m), "")
		}
		if isList {
			add(first.base, d.lengthOf(first, last))
		}
	}
	return fields
}

// nameOf returns the name that the layout gives to a mention: a for a_i, but x_1 for x_1.
func (d *declarer) nameOf(m mention) string {
	if m.isElement() || d.isDeclared(m.base, nil) && d.arrays[m.base] {
		return m.base
	}
	return m.whole()
}

// lengthOf returns the length of a list, or the span of its positions if they do not start at 1.
func (d *declarer) lengthOf(first, last mention) string {
	from, to := splitList(first.subscript), splitList(last.subscript)
	start, end := from[len(from)-1], d.countOf(to[len(to)-1])
	if start == "1" {
		return end
	}
	return start + ".." + end
}

// countIn returns the count that a pattern has matched, as a word or as a formula.
func (d *declarer) countIn(pattern *regexp.Regexp, match []string) string {
	switch word := group(pattern, match, "word"); {
	case word == "":
		return d.countOf(group(pattern, match, "count"))
	case strings.Contains(word, "pair"):
		return "2"
	default:
		return strconv.Itoa(valueOf(word))
	}
}

// countOf writes a formula as a count in the layout: K_i as K.
func (d *declarer) countOf(formula string) string {
	return strings.ReplaceAll(d.names.replace(formula, func(m mention, _ string) string { return d.nameOf(m) }), " ", "")
}
