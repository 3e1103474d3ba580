package gen

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// filledPercent is how much of its limit a total or size must reach to count as filled.
const filledPercent = 90

// Shortfall returns a sentence that names the totals and sizes that a valid input leaves well below their limits,
// or "" if it has what Request.Max aims at: every total filled, and every size in at least one sub-case.
//
// Sizes may compete, as N and M do under N*M <= 1e6. So a size falls short only if it could grow with no other size
// shrinking. T and the sizes that a total adds up are left to that total, which may be spread over many sub-cases.
func (g *Generator) Shortfall(input Input) string {
	m := input.meter
	if m == nil {
		m = g.newMeter()
		_ = g.spec.Visit("", input.Text, m.add) // the input is valid
	}
	var short []string
	compare := func(label string, reached, limit int64, places int) {
		if percent := 100 * float64(reached) / float64(limit); limit > 0 && percent < filledPercent {
			reached, limit := format.AppendNumber(nil, reached, places), format.AppendNumber(nil, limit, places)
			short = append(short, fmt.Sprintf("%s is %s of %s (%d%%)", label, reached, limit, int(percent)))
		}
	}
	for _, t := range g.spec.Totals {
		compare(t.Label, m.last[t.Slot], g.initial.Slot(t.Slot).Hi, t.Places)
	}
	if t := g.spec.Count; t != nil && len(g.totals) == 0 && m.first != nil {
		compare(t.Label(), m.subCases, m.roomFor(t, m.subCases, m.first), 0)
	}
	for i, v := range g.sizes {
		if p := m.peaks[i]; p.subCase != nil {
			compare(v.Label(), p.value, m.roomFor(v, p.value, p.subCase), v.Places)
		}
	}
	if len(short) == 0 {
		return ""
	}
	advice := "try another seed, or if the constraints allow no more, state the true bound"
	if len(input.Text)+countRoom > maxByteBudget {
		advice = fmt.Sprintf("no sub-case is added once an input has %d MiB", maxByteBudget>>20)
	}
	return "this input does not fill the limits: " + strings.Join(short, ", ") + "; " + advice
}

// A meter notes how large the sub-cases of one input are.
type meter struct {
	*Generator
	subCases int64
	first    *sizeNote
	last     []int64 // the slots of the latest sub-case, which hold the totals
	peaks    []peak  // by size
}

// sizeNote is what a meter keeps of a sub-case.
type sizeNote struct {
	least  map[*format.Var]int64 // by size: its value, or the least of them if each row has one
	shares []int64               // by total: what the sub-case adds to it
}

// peak is the largest value of a size, and the first sub-case that has it.
type peak struct {
	value   int64
	subCase *sizeNote
}

func (g *Generator) newMeter() *meter {
	return &meter{Generator: g, last: make([]int64, g.spec.Slots()), peaks: make([]peak, len(g.sizes))}
}

// add notes the next sub-case.
func (m *meter) add(c *format.SubCaseValues) {
	m.subCases++
	copy(m.last, c.Slots)
	if m.first == nil {
		m.first = m.note(c)
	}
	for i, v := range m.sizes {
		values := valuesOf(c, v)
		if len(values) > 0 && (m.peaks[i].subCase == nil || slices.Max(values) > m.peaks[i].value) {
			m.peaks[i] = peak{slices.Max(values), m.note(c)}
		}
	}
}

func (m *meter) note(c *format.SubCaseValues) *sizeNote {
	note := &sizeNote{least: map[*format.Var]int64{}, shares: m.sharesOf(c)}
	for _, v := range m.sizes {
		if values := valuesOf(c, v); len(values) > 0 {
			note.least[v] = slices.Min(values)
		}
	}
	return note
}

func valuesOf(c *format.SubCaseValues, v *format.Var) []int64 {
	if v.Scalar() {
		return c.Slots[v.Slot : v.Slot+1]
	}
	return c.Series[v.Slot].Values
}

// roomFor returns how far the solver lets v grow from the value that it reached in a sub-case, if neither T nor a
// size shrinks, and the sub-case keeps its share of each total.
func (m *meter) roomFor(v *format.Var, reached int64, subCase *sizeNote) int64 {
	rules := slices.Clone(m.rules)
	require := func(value int64, relation expr.Relation, e *expr.Expr) {
		rules = append(rules, solve.NewConstraint(v.Block.Origin, expr.Comparison{Left: expr.Number(value), Relation: relation, Right: e}))
	}
	if t := m.spec.Count; t != nil {
		require(m.subCases, expr.AtMost, m.vars[t.Slot].load)
	}
	for _, size := range m.sizes {
		if least, ok := subCase.least[size]; ok {
			require(least, expr.AtMost, m.vars[size.Slot].load)
		}
	}
	for i, t := range m.totals {
		require(subCase.shares[i], expr.Equal, t.Term)
	}
	solver := m.initial.Clone()
	if !solver.ApplyAll(rules) {
		return reached
	}
	// The end of v's range may be out of reach, which the solver finds out only when it is tried.
	room := min(expr.Clipped(expr.Sub, solver.Slot(v.Slot).Hi, reached), valueLimit)
	return reached + int64(sort.Search(int(room), func(more int) bool {
		defer solver.Undo(solver.Mark())
		return !solver.Try(m.vars[v.Slot].load, solve.AtLeast(reached+int64(more)+1), rules)
	}))
}
