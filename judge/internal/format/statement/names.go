package statement

import (
	"regexp"
	"slices"
	"strings"
)

// A mention is a name in a formula. For a_{i,j}, base is "a" and subscript is "i,j".
type mention struct{ base, subscript string }

// whole is the name of a single value that is written so, as x_1 may be.
func (m mention) whole() string {
	if m.subscript == "" {
		return m.base
	}
	return m.base + "_" + strings.ReplaceAll(m.subscript, ",", "")
}

// isElement reports whether the subscript stands for any position.
func (m mention) isElement() bool { return isPosition(strings.TrimRight(m.subscript, "+-0123456789")) }

// isPosition reports whether a name is made of the letters that statements use for positions.
func isPosition(name string) bool { return name != "" && strings.Trim(name, "ij,") == "" }

// A nameFinder finds the formulas of a sentence, and the names in those.
type nameFinder struct{ formula, name, list, query *regexp.Regexp }

func newNameFinder() nameFinder {
	const subscript = `_(?:\{((?:[^{}]|\{[^{}]*\})*)\}|([\pL\d]+))`
	return nameFinder{
		formula: compile(`⟦([^⟧]*)⟧`),
		name:    compile(`"[^"]*"|\d+e\d+|\\\w+|\b(?:min|max|sum|total|len|count)\b|(\pL[\pL\d]*)(?:` + subscript + `)?`),
		query:   compile(`[⟦⟪](\d)((?: \pL{1,3})+)[⟧⟫]`), // such as "1 l r", which can be nothing else
		list:    compile(`(?:\pL+` + subscript + `[, ]+)+\.\.\.[, ]*(?:\pL+` + subscript + `[, ]+)?\pL+` + subscript),
	}
}

// formulas returns the formulas in text, without their marks.
func (f nameFinder) formulas(text string) []string {
	var formulas []string
	for _, match := range f.formula.FindAllStringSubmatch(text, -1) {
		formulas = append(formulas, match[1])
	}
	return formulas
}

// replace rewrites each name in a formula.
func (f nameFinder) replace(formula string, with func(m mention, written string) string) string {
	return f.name.ReplaceAllStringFunc(formula, func(written string) string {
		match := f.name.FindStringSubmatch(written)
		if match[1] == "" {
			return written
		}
		return with(mention{match[1], strings.ReplaceAll(match[2]+match[3], " ", "")}, written)
	})
}

// inFormula lists the names in a formula, in order.
func (f nameFinder) inFormula(formula string) []mention {
	var mentions []mention
	f.replace(formula, func(m mention, written string) string {
		mentions = append(mentions, m)
		return written
	})
	return mentions
}

// inText lists the names in all the formulas of a text, in order.
func (f nameFinder) inText(text string) []mention {
	return f.inFormula(strings.Join(f.formulas(text), " "))
}

// listIn returns the first and the last element of a list such as "a_1, a_2, ..., a_n", if formula has one.
func (f nameFinder) listIn(formula string) (first, last mention, found bool) {
	mentions := f.inFormula(f.list.FindString(formula))
	if len(mentions) == 0 {
		return first, last, false
	}
	last = mentions[len(mentions)-1]
	return mentions[slices.IndexFunc(mentions, func(m mention) bool { return m.base == last.base })], last, true
}

func (s *Statement) findArrays() map[string]bool {
	arrays := map[string]bool{}
	for _, sentence := range s.sentences {
		for _, formula := range s.names.formulas(sentence.text) {
			for _, m := range s.names.inFormula(formula) {
				arrays[m.base] = arrays[m.base] || m.isElement() || m.subscript != "" && strings.Contains(formula, "...")
			}
		}
	}
	return arrays
}

// splitList cuts a formula at the commas that no bracket encloses.
func splitList(formula string) []string {
	var items []string
	depth, start := 0, 0
	for i, r := range formula + "," {
		switch {
		case r == '(' || r == '{':
			depth++
		case r == ')' || r == '}':
			depth--
		case r == ',' && depth <= 0:
			items, start = append(items, strings.TrimSpace(formula[start:i])), i+1
		}
	}
	return items
}
