package statement

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/format/statement/prose"
)

// Name gives the statement's names to layouts that were found without it. Those that take the most names come first.
func (s *Statement) Name(found []layout.Layout, cases []layout.Case) []layout.Layout {
	byPaired := map[int][]layout.Layout{}
	for _, l := range found {
		names, paired := s.namesFor(l)
		byPaired[paired] = append(byPaired[paired], s.withStatedKinds(l.Rename(names), cases))
	}
	var named []layout.Layout
	for _, paired := range slices.Backward(slices.Sorted(maps.Keys(byPaired))) {
		named = append(named, byPaired[paired]...)
	}
	return named
}

// namesFor pairs a layout's values with the declared ones, in order, for as long as they are of the same sort.
// It returns the new name of each value, and how many it could pair.
func (s *Statement) namesFor(l layout.Layout) (names map[string]string, paired int) {
	spec, err := l.Spec()
	if err != nil {
		return nil, 0
	}
	fields := s.fields()
	if s.count != "" {
		fields = slices.Insert(fields, 0, &field{name: s.count})
	}
	names, taken := map[string]string{}, map[string]bool{}
	for ; paired < min(len(spec.Vars), len(fields)) && s.mayBe(fields[paired], spec.Vars[paired]); paired++ {
		names[spec.Vars[paired].Name], taken[fields[paired].name] = fields[paired].name, true
	}
	// A statement that only lists bounds still names its one array.
	unpaired := keep(spec.Vars[paired:], hasElements)
	if arrays := slices.DeleteFunc(s.boundedArrays(), func(name string) bool { return taken[name] }); len(arrays) == 1 && len(unpaired) == 1 {
		names[unpaired[0].Name], taken[arrays[0]] = arrays[0], true
	}
	// The rest must not keep a name that the statement uses for something else.
	for _, sentence := range s.sentences {
		for _, m := range s.names.inText(sentence.text) {
			taken[strings.ToUpper(m.base)] = taken[strings.ToUpper(m.base)] || len(fields) > 0
		}
	}
	for _, v := range spec.Vars[paired:] {
		if names[v.Name] != "" {
			continue
		}
		name := v.Name
		for n := 1; taken[name]; n++ {
			name = v.Name + strconv.Itoa(n)
		}
		names[v.Name], taken[name] = name, true
	}
	return names, paired
}

// boundedArrays lists the names whose elements the Input and Constraints sections bound.
func (s *Statement) boundedArrays() []string {
	arrays := map[string]bool{}
	for _, sentence := range s.sentences {
		for _, formula := range s.names.formulas(sentence.text) {
			for _, m := range s.names.inFormula(formula) {
				if m.isElement() && strings.Contains(formula, "<") && (sentence.Section == prose.Input || sentence.Section == prose.Constraints) {
					arrays[m.base] = true
				}
			}
		}
	}
	return slices.Collect(maps.Keys(arrays))
}

// mayBe reports whether a declared field may be a value of a layout.
func (s *Statement) mayBe(f *field, v *format.Var) bool {
	switch {
	case f.name == "":
		return false
	case f.isString:
		return !v.IsCount
	case f.length != "":
		return !v.Scalar()
	}
	return v.Len == nil || s.arrays[f.name]
}

// withStatedKinds lets the statement decide whether digits such as 101 are a string or a number, if the cases allow it.
func (s *Statement) withStatedKinds(l layout.Layout, cases []layout.Case) layout.Layout {
	for _, f := range s.fields() {
		stated := l
		stated.Kinds = map[string]format.Kind{}
		maps.Copy(stated.Kinds, l.Kinds)
		areJoinedDigits := f.letters != "" && !strings.Contains(strings.Join(l.Lines, " "), f.name+"[")
		switch isString := l.Kinds[f.name] == format.String; {
		case !isString && (f.isString || areJoinedDigits):
			stated.Kinds[f.name] = format.String
		case isString && f.isInteger:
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
