package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format"
)

// lines writes m as the lines of a format.txt, with the names T, X1, X2 and so on.
func (m match) lines() []string {
	var lines, scalars []string
	if m.start.hasT {
		lines = append(lines, "T cases")
	}
	named := 0
	newNames := func(n int) (names []string) {
		for range n {
			named++
			names = append(names, "X"+strconv.Itoa(named))
		}
		return names
	}
	for i, b := range m.blocks {
		f := m.forms[i]
		fields := newNames(f.values)
		switch {
		case b.kind == valuesLine:
			scalars = append(scalars, fields...)
		case f.ownLength:
			fields = append(fields, fmt.Sprintf("%s[%s]", newNames(1)[0], f.length.write(fields)))
		case f.hasArray:
			fields = append(fields, fmt.Sprintf("%s[%s]", newNames(1)[0], f.length.write(scalars)))
		}
		for j, s := range f.shapes {
			if j > 0 {
				fields = append(fields, "|")
			}
			literal := string(s.literal)
			if classify(s.literal) == letters {
				literal = `"` + literal + `"`
			}
			fields = append(append(fields, literal), newNames(s.values)...)
		}
		if b.kind == rows {
			fields = slices.Insert(fields, 0, b.count.write(scalars), "lines:")
		}
		lines = append(lines, strings.Join(fields, " "))
	}
	return lines
}

// withDefaultNames gives l the names that a person would pick.
func (l Layout) withDefaultNames() Layout {
	spec, err := l.Spec()
	if err != nil {
		return l
	}
	names, taken := map[string]string{}, map[string]bool{}
	// Counts choose first, and then arrays and strings, so that they get their usual letters.
	rank := func(v *format.Var) int {
		return slices.Index([]bool{v.IsCount || isSize(v), v.Len != nil || v.Kind == format.String, v.InRows(), true}, true)
	}
	for _, v := range slices.SortedStableFunc(slices.Values(spec.Vars), func(a, b *format.Var) int { return rank(a) - rank(b) }) {
		name := firstFree(usualNames(spec, v), taken)
		names[v.Name], taken[name] = name, true
	}
	return l.Rename(names)
}

// isSize reports whether v is like the N of `N M`, which may count nothing: the first value, with a count after it.
func isSize(v *format.Var) bool {
	line := v.Block.Vars
	return v.Block.Index == 0 && v.Scalar() && v.Kind == format.Integer && len(line) > 1 && line[0] == v && line[1].IsCount
}

// firstFree returns the first of some letters that is not taken, or else the first with a number after it.
func firstFree(letters string, taken map[string]bool) string {
	for _, letter := range letters {
		if !taken[string(letter)] {
			return string(letter)
		}
	}
	for n := 2; ; n++ {
		if name := letters[:1] + strconv.Itoa(n); !taken[name] {
			return name
		}
	}
}

// usualNames returns the letters that suit v, the best first.
func usualNames(spec *format.Spec, v *format.Var) string {
	last := spec.Blocks[len(spec.Blocks)-1]
	isCount := func(v *format.Var) bool { return v.IsCount }
	isGrid := last.Count != nil && len(last.Vars) == 1 && last.Vars[0].Kind == format.String
	switch {
	case v == spec.Count:
		return "T"
	case v.IsCount && v.InRows():
		return "KCL"
	case v.IsCount && holdsQueries(spec, last) && slices.Contains(last.Count.Slots(), v.Slot):
		return "Q"
	case v.IsCount || isSize(v):
		return "NMKQ"
	case v.Kind == format.String:
		return "SRWZ"
	case v.Len != nil || v.InRows() && len(v.Block.Vars) == 1:
		return "ABCDEFG"
	case v.InRows() && holdsEdges(spec, v.Block):
		return "UVWXYZ"
	case v.InRows():
		return "XYZWUVLR"
	case v.Block == spec.Blocks[0] && len(v.Block.Vars) > 2 && !slices.ContainsFunc(v.Block.Vars, isCount):
		return "ABCDEFGHIJ"
	case v == spec.Blocks[0].Vars[0]:
		return "NXYZ"
	case v.Block == spec.Blocks[0] && isGrid:
		return "MKXYZ"
	case v.Block == spec.Blocks[0]:
		return "KXYZDEFGH"
	}
	return "XYZWDEFGH"
}

// holdsQueries reports whether b looks like queries: it is rows that have a count of their own,
// and that have several shapes or follow other data.
func holdsQueries(spec *format.Spec, b *format.Block) bool {
	if b.Count == nil {
		return false
	}
	counted := spec.VarsIn(b.Count.Slots())
	if len(counted) != 1 || !strings.HasPrefix(b.Text, counted[0].Name+" ") || counted[0] == spec.Blocks[0].Vars[0] && len(b.Shapes) == 1 {
		return false
	}
	followsData := false
	for _, v := range spec.Vars {
		if v.Block.Index >= b.Index || v.Scalar() && v.Kind != format.String {
			continue
		}
		if !v.Scalar() && slices.Equal(v.SequenceLen().Slots(), b.Count.Slots()) {
			return false
		}
		followsData = true
	}
	return followsData || len(b.Shapes) > 1
}

// holdsEdges reports whether b looks like edges: it is not queries, and has N-1 rows, or M rows after `N M`.
func holdsEdges(spec *format.Spec, b *format.Block) bool {
	queries := b == spec.Blocks[len(spec.Blocks)-1] && holdsQueries(spec, b)
	first := spec.Blocks[0].Vars[0]
	counted := spec.VarsIn(b.Count.Slots())
	return !queries && len(counted) == 1 && (counted[0] != first || strings.HasPrefix(b.Text, first.Name+"-1"))
}
