package statement

import (
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format/layout"
)

// The limits on the search for an arrangement that the cases follow.
const (
	maxArrangements = 200
	maxChanges      = 2
)

// Layout returns the layout that the statement describes, if the cases follow it. Statements are vague about line
// breaks, so it also tries the layouts that a few small changes lead to.
func (s *Statement) Layout(cases []layout.Case) (layout.Layout, bool) {
	tried := map[string]bool{}
	for queue := s.arrangements(); len(queue) > 0 && len(tried) < maxArrangements; queue = queue[1:] {
		lines := queue[0].text()
		key := strings.Join(lines, "\n")
		if tried[key] {
			continue
		}
		tried[key] = true
		if fitted, err := layout.Fit(lines, cases); err == nil {
			return s.withStatedKinds(fitted, cases), true
		}
		if queue[0].changes < maxChanges {
			queue = append(queue, s.variants(queue[0])...)
		}
	}
	return layout.Layout{}, false
}

// An arrangement is a way to put the declared values on lines.
type arrangement struct {
	count   string
	lines   []line
	shapes  string // a last line such as "Q lines: 1 I V | 2 L R", or ""
	changes int    // how far it is from what the statement says
}

func (a arrangement) text() []string {
	var lines []string
	if a.count != "" {
		lines = append(lines, a.count+" cases")
	}
	for _, l := range a.lines {
		var words []string
		if l.rows != "" {
			words = append(words, l.rows, "lines:")
		}
		for _, f := range l.fields {
			if f.length == "" {
				words = append(words, f.name)
			} else {
				words = append(words, f.name+"["+f.length+"]")
			}
		}
		lines = append(lines, strings.Join(words, " "))
	}
	if a.shapes != "" {
		lines = append(lines, a.shapes)
	}
	return lines
}

// arrangements lists the ways to read what the statement declares, the likeliest first.
func (s *Statement) arrangements() []arrangement {
	if len(s.lines) == 0 {
		return nil
	}
	declared := arrangement{count: s.count}
	for _, l := range s.lines {
		declared.lines = append(declared.lines, *l)
	}
	arrangements := []arrangement{declared}
	if shapes := s.queryShapes(); len(shapes) > 1 && s.lastRows != "" {
		shaped := declared
		shaped.lines, shaped.shapes = declared.lines[:s.lastRowsAt], s.lastRows+" lines: "+strings.Join(shapes, " | ")
		arrangements = []arrangement{shaped, declared}
	}
	withCases := arrangements[0]
	if s.count != "" || len(withCases.lines) < 2 || len(withCases.lines[0].fields) > 1 {
		return arrangements
	}
	// "The number of gardens" counts sub-cases if it counts nothing else.
	count := withCases.lines[0].fields[0]
	withCases.count, withCases.lines = count.name, withCases.lines[1:]
	mentions := s.names.inFormula(strings.Join(withCases.text()[1:], " "))
	if !count.isNumberOf || slices.Contains(mentions, mention{base: count.name}) {
		return append(arrangements, withCases)
	}
	return slices.Insert(arrangements, 0, withCases)
}

// variants lists the arrangements that differ from a by one change, the likelier first.
func (s *Statement) variants(a arrangement) []arrangement {
	var variants []arrangement
	replace := func(from, to int, with ...line) {
		variants = append(variants, arrangement{a.count, slices.Concat(a.lines[:from], with, a.lines[to:]), a.shapes, a.changes + 1})
	}
	for i, l := range a.lines {
		for _, lines := range s.otherReadings(l, a.lines[:i]) {
			replace(i, i+1, lines...)
		}
		if i > 0 && l.rows == "" { // "Then K integers follow", on the same line
			replace(i-1, i+1, line{rows: a.lines[i-1].rows, fields: slices.Concat(a.lines[i-1].fields, l.fields)})
		}
	}
	for i := range slices.Backward(a.lines) { // a sentence only seemed to declare something
		replace(i, i+1)
	}
	if a.count != "" { // the first value is no count of sub-cases
		replace(0, 0, line{fields: []*field{{name: a.count}}})
		variants[len(variants)-1].count = ""
	}
	return variants
}

// otherReadings lists what else the words that declared a line may mean. Each reading is one or more lines.
func (s *Statement) otherReadings(l line, above []line) [][]line {
	const mostPoints = 4
	var readings [][]line
	others, last := l.fields[:len(l.fields)-1], l.fields[len(l.fields)-1]
	lastWith := func(length string) []*field {
		changed := *last
		changed.length = length
		return append(slices.Clone(others), &changed)
	}
	add := func(rows string, fields []*field) { readings = append(readings, []line{{rows: rows, fields: fields}}) }

	if last.length != "" && last.letters != "" { // "N characters" are one string
		add(l.rows, lastWith(""))
	}
	if last.length != "" && l.rows == "" && len(others) == 0 { // "N strings", one on each line
		add(last.length, lastWith(""))
	}
	if last.length == "" && (s.arrays[last.name] || last.isUndescribed) && len(others) == 0 && len(above) > 0 {
		for _, count := range above[0].fields { // "the array a", whose length was given before
			add(l.rows, lastWith(count.name))
		}
	}
	if len(l.mayAlsoHold) > 0 {
		add(l.rows, slices.Concat(l.fields, l.mayAlsoHold))
	}
	if len(others) == 0 {
		return readings
	}
	var apart []line
	for _, f := range l.fields { // "two strings" or "two lines", with one value on each
		apart = append(apart, line{fields: []*field{f}})
	}
	readings = append(readings, apart)
	if last.length != "" && l.rows == "" { // "N, followed by N integers" on the next line
		readings = append(readings, []line{{fields: others}, {fields: []*field{last}}})
	}
	for rows := 2; rows <= mostPoints && len(s.lines) == 1 && l.rows == ""; rows++ { // "Each line has a point", of a few
		add(strconv.Itoa(rows), l.fields)
	}
	return readings
}
