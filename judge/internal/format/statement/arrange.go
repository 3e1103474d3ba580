package statement

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/layout"
)

// maxArrangements bounds how many layouts are tried against the cases.
const maxArrangements = 200

// Layout returns the layout that the statement describes, if the cases follow it. Statements are vague about line
// breaks, so it also tries the layouts that one or two small changes lead to.
func (s *Statement) Layout(cases []layout.Case) (layout.Layout, bool) {
	if len(s.lines) == 0 && s.count == "" {
		return layout.Layout{}, false
	}
	queue, tried := s.arrangements(), map[string]bool{}
	for ; len(queue) > 0 && len(tried) < maxArrangements; queue = queue[1:] {
		arranged := queue[0]
		key := strings.Join(arranged.text(), "\n")
		if tried[key] {
			continue
		}
		tried[key] = true
		if fitted, err := layout.Fit(arranged.text(), cases); err == nil {
			return withStatedKinds(fitted, s.fields(), cases), true
		}
		if arranged.changes < 2 {
			queue = append(queue, arranged.variants()...)
		}
	}
	return layout.Layout{}, false
}

// An arrangement is a way to put the declared values on lines.
type arrangement struct {
	arrays  map[string]bool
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

// variants lists the arrangements that differ from a by one change, the likelier first.
func (a arrangement) variants() []arrangement {
	var variants []arrangement
	replace := func(from, to int, with ...line) {
		variants = append(variants, arrangement{a.arrays, a.count, slices.Concat(a.lines[:from], with, a.lines[to:]), a.shapes, a.changes + 1})
	}
	for i, l := range a.lines {
		last := *l.fields[len(l.fields)-1]
		single := last
		single.length = ""
		others := l.fields[:len(l.fields)-1]
		if last.letters != "" && last.length != "" { // "N characters" are one string
			replace(i, i+1, line{l.rows, append(slices.Clone(others), &single)})
		}
		if last.length != "" && l.rows == "" && len(others) == 0 { // "N strings", one on each line
			replace(i, i+1, line{last.length, []*field{&single}})
		}
		if last.length == "" && (a.arrays[last.name] || last.isUnnamed) && len(others) == 0 && i > 0 { // "the array a", of a length given before
			for _, count := range a.lines[0].fields {
				array := last
				array.length = count.name
				replace(i, i+1, line{l.rows, []*field{&array}})
			}
		}
		if len(l.fields) > 1 { // "two strings" or "two lines", one value on each
			var apart []line
			for _, f := range l.fields {
				apart = append(apart, line{fields: []*field{f}})
			}
			replace(i, i+1, apart...)
		}
		if i > 0 && l.rows == "" { // "Then K integers follow" on the same line
			replace(i-1, i+1, line{a.lines[i-1].rows, slices.Concat(a.lines[i-1].fields, l.fields)})
		}
		if len(others) > 0 && last.length != "" && l.rows == "" { // "N, followed by N integers" on the next
			replace(i, i+1, line{fields: others}, line{fields: []*field{&last}})
		}
	}
	if len(a.lines) == 1 && a.lines[0].rows == "" { // "Each line has a point", of a few
		for _, rows := range []string{"2", "3", "4"} {
			replace(0, 1, line{rows, a.lines[0].fields})
		}
	}
	for i := range slices.Backward(a.lines) { // a sentence that only seemed to declare something
		replace(i, i+1)
	}
	if a.count != "" { // the first value is no count of sub-cases
		variants = append(variants, arrangement{a.arrays, "", slices.Insert(slices.Clone(a.lines), 0, line{fields: []*field{{name: a.count}}}), a.shapes, a.changes + 1})
	}
	return variants
}

// arrangements lists the ways to read what the statement declares, the likeliest first.
func (s *Statement) arrangements() []arrangement {
	declared := arrangement{arrays: s.arrays, count: s.count}
	for _, l := range s.lines {
		declared.lines = append(declared.lines, *l)
	}
	arrangements := []arrangement{declared}
	if shapes := s.queryShapes(); len(shapes) > 1 && s.lastRows != "" {
		shaped := declared
		shaped.lines, shaped.shapes = declared.lines[:s.lastRowsAt], s.lastRows+" lines: "+strings.Join(shapes, " | ")
		arrangements = []arrangement{shaped, declared}
	}
	// "The number of gardens" counts sub-cases if it counts nothing else.
	first := arrangements[0]
	if s.count != "" || len(first.lines) < 2 || len(first.lines[0].fields) > 1 {
		return arrangements
	}
	count := first.lines[0].fields[0]
	first.count, first.lines = count.name, first.lines[1:]
	mentions := s.names.inFormula(strings.Join(first.text()[1:], " "))
	if !count.isCount || slices.ContainsFunc(mentions, func(m mention) bool { return m.whole() == count.name }) {
		return append(arrangements, first)
	}
	return slices.Insert(arrangements, 0, first)
}

// queryShapes lists the forms of query that the statement shows. Of several for one type, it takes the fullest.
func (s *Statement) queryShapes() []string {
	byType := map[string]string{}
	for _, sentence := range s.sentences {
		if literal, _, _ := strings.Cut(sentence.shape, " "); len(sentence.shape) > len(byType[literal]) {
			byType[literal] = sentence.shape
		}
	}
	return slices.Sorted(maps.Values(byType))
}

// withStatedKinds lets the statement decide whether digits such as 101 are a string or a number, if the cases allow it.
func withStatedKinds(l layout.Layout, fields []*field, cases []layout.Case) layout.Layout {
	for _, f := range fields {
		stated := layout.Layout{Lines: l.Lines, Kinds: map[string]format.Kind{}, Places: l.Places}
		maps.Copy(stated.Kinds, l.Kinds)
		switch {
		case (f.isString || f.letters != "" && !strings.Contains(strings.Join(l.Lines, " "), f.name+"[")) && l.Kinds[f.name] != format.String:
			stated.Kinds[f.name] = format.String
		case f.isNumber && l.Kinds[f.name] == format.String:
			delete(stated.Kinds, f.name)
		default:
			continue
		}
		spec, err := stated.Spec()
		if err == nil && !slices.ContainsFunc(cases, func(c layout.Case) bool { return spec.Validate("", c.Input) != nil }) {
			l = stated
		}
	}
	return l
}

// Name gives the statement's names to layouts that were found without it. Those that take the most names come first.
func (s *Statement) Name(found []layout.Layout, cases []layout.Case) []layout.Layout {
	if len(s.lines) == 0 {
		return found
	}
	byPaired := map[int][]layout.Layout{}
	for _, l := range found {
		named, paired := s.rename(l, cases)
		byPaired[paired] = append(byPaired[paired], named)
	}
	var named []layout.Layout
	for _, paired := range slices.Backward(slices.Sorted(maps.Keys(byPaired))) {
		named = append(named, byPaired[paired]...)
	}
	return named
}

// rename pairs a layout's values with the declared ones, in order, for as long as they are of the same sort.
// It also returns how many it could pair.
func (s *Statement) rename(l layout.Layout, cases []layout.Case) (layout.Layout, int) {
	spec, err := l.Spec()
	if err != nil {
		return l, 0
	}
	vars, fields := spec.Vars, s.fields()
	names, taken := map[string]string{}, map[string]bool{}
	if s.count != "" {
		fields = slices.Insert(fields, 0, &field{name: s.count})
	}
	for len(vars) > 0 && len(fields) > 0 && s.mayBe(fields[0], vars[0]) {
		names[vars[0].Name], taken[fields[0].name] = fields[0].name, true
		vars, fields = vars[1:], fields[1:]
	}
	paired := len(names)
	// The rest must not take a name that the statement uses for something else.
	for _, sentence := range s.sentences {
		for _, m := range s.names.inText(sentence.text) {
			taken[strings.ToUpper(m.base)] = true
		}
	}
	for _, v := range vars {
		name := v.Name
		for n := 1; taken[name]; n++ {
			name = v.Name + strconv.Itoa(n)
		}
		names[v.Name], taken[name] = name, true
	}
	return withStatedKinds(l.Rename(names), s.fields(), cases), paired
}

// mayBe reports whether a declared field may be a value of a layout.
func (s *Statement) mayBe(f *field, v *format.Var) bool {
	switch {
	case f.isString:
		return !v.IsCount
	case f.length != "":
		return !v.Scalar()
	}
	return v.Len == nil || s.arrays[f.name]
}
