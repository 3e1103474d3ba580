package statement

import (
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format/statement/prose"
)

// A statement may use one name for two values, and a format cannot. The functions here rename one of the two.

// renameReusedCount renames the count of sub-cases, which s declares, if the input has another value of that name.
func (d *declarer) renameReusedCount(s *sentence) {
	old, later := d.count, d.sentences[slices.Index(d.sentences, s)+1:]
	exactly := `(?-i:` + regexp.QuoteMeta(old) + `)`
	inPair := compile(`(?:{term}(?:,|,? and) ⟦|⟦(?:\w+,? )+)` + exactly + `⟧|⟦` + exactly + `_(?:i⟧|1,)`)
	if !slices.ContainsFunc(later, func(s *sentence) bool { return s.Section == prose.Input && inPair.MatchString(s.text) }) {
		return
	}
	d.count = d.unusedName("T", "t", "tests")
	s.declares[0].name = d.count
	asCount := compile(`⟦` + exactly + `⟧ (?:{case}|lines)`)
	isBounded := d.comparisonsOf(s, old) != nil
	d.rename(s, mention{base: old}, d.count)
	for _, each := range later {
		// The first bound on the name is the count's.
		isFirstBound := !isBounded && slices.Contains(d.names.inFormula(strings.Join(d.comparisonsOf(each, old), " ")), mention{base: old})
		if isFirstBound || asCount.MatchString(each.text) {
			d.rename(each, mention{base: old}, d.count)
		}
		isBounded = isBounded || isFirstBound
	}
}

// renameReusedColumns renames each value of the query that s shows, if an earlier query gives that name other bounds.
func (d *declarer) renameReusedColumns(s *sentence) {
	words := strings.Fields(s.shape)
	for _, name := range words[1:] {
		own := d.comparisonsOf(s, name)
		differs := func(earlier *sentence) bool {
			other := d.comparisonsOf(earlier, name)
			return slices.Contains(strings.Fields(earlier.shape), name) && own != nil && other != nil && !slices.Equal(own, other)
		}
		if slices.ContainsFunc(d.sentences[:slices.Index(d.sentences, s)], differs) {
			d.rename(s, mention{base: name}, d.unusedName(name+"2", name+"3", name+"4"))
			s.shape = d.shapeIn(s.text)
		}
	}
}

// comparisonsOf lists the comparisons of a sentence that have a name in them.
func (d *declarer) comparisonsOf(s *sentence, name string) []string {
	var comparisons []string
	for _, formula := range d.names.formulas(s.text) {
		if strings.ContainsAny(formula, "<>=") && slices.ContainsFunc(d.names.inFormula(formula), func(m mention) bool { return m.base == name }) {
			comparisons = append(comparisons, formula)
		}
	}
	return comparisons
}

// unusedName returns the first of some names that no sentence has, or else the last.
func (d *declarer) unusedName(names ...string) string {
	for _, name := range names {
		if !slices.ContainsFunc(d.sentences, func(s *sentence) bool {
			return slices.ContainsFunc(d.names.inText(s.text), func(m mention) bool { return m.base == name })
		}) {
			return name
		}
	}
	return names[len(names)-1]
}

func (d *declarer) rename(s *sentence, old mention, name string) {
	s.text = d.names.formula.ReplaceAllStringFunc(s.text, func(formula string) string {
		return d.names.replace(formula, func(m mention, written string) string {
			if m == old {
				return name
			}
			return written
		})
	})
}
