package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// subCaseMaker draws one sub-case into state.current, and tries again until it is valid.
type subCaseMaker struct {
	*state
	sizer  *sizer
	picker *picker
	values *valueDrawer
	arrays *arrayDrawer
	rows   *rowDrawer
}

// draw makes a valid sub-case and adds it to the totals. remaining is how many sub-cases the file still needs,
// this one included. first says that the file has none yet, and smallest asks for the smallest sizes.
func (m *subCaseMaker) draw(remaining solve.Range, first, smallest bool) bool {
	defer m.solver.Undo(m.solver.Mark())
	if !m.reserveTotals(remaining) {
		m.failures.addFromSolver(m.solver)
		return false
	}
	for failedTries, strategy := range m.strategies {
		if failedTries >= minSubCaseTries && m.failures.wastedSteps > maxWastedSteps {
			break
		}
		if m.lengthLimit.length != nil && failedTries < firstTries {
			strategy = m.strategies[0] // a shorter length may be all that it lacked
		}
		mark, steps := m.solver.Mark(), m.solver.Steps
		m.picker.use(strategy, first)
		m.applyLengthLimit()
		if smallest {
			m.sizer.halve(64) // leaves only the lowest value of any range
		} else if strategy.sizeHalvings > 0 {
			m.sizer.halve(strategy.sizeHalvings)
		}
		if m.request.Max && len(m.sizes) > 0 {
			m.sizer.maximize(remaining.Hi)
		}
		if m.drawBlocks() && m.accept() {
			return true
		}
		m.solver.Undo(mark)
		m.failures.wastedSteps += m.solver.Steps - steps
	}
	return false
}

// reserveTotals tells the solver how much of each total the earlier sub-cases have used and the later ones need.
func (m *subCaseMaker) reserveTotals(remaining solve.Range) bool {
	if len(m.totals) == 0 {
		return true
	}
	later := solve.Range{Lo: max(0, remaining.Lo-1), Hi: remaining.Hi - 1}
	for _, total := range m.totals {
		needed := later.Times(m.solver.Range(total.Term))
		m.solver.Set(total.others.Slot, needed.Plus(solve.Point(m.current.Slots[total.Slot])))
	}
	return m.solver.Propagate(m.undecided)
}

// accept checks the finished sub-case exactly, and adds it to the totals if it is valid.
func (m *subCaseMaker) accept() bool {
	if len(m.undecided)+len(m.spec.Indexed)+len(m.spec.Properties)+len(m.spec.Folds) == 0 {
		return true // every value within its range is valid
	}
	// A broken != between scalars is the likeliest fault. Finding it here saves Accept the cost of an error message.
	for _, rule := range m.spec.Rules {
		if rule.Relation == expr.Unequal && len(rule.Over) == 0 && !rule.UsesTotal && !rule.Holds(m.current.Slots) {
			m.failures.add(rule.Origin)
			return false
		}
	}
	err := m.spec.Accept(m.current)
	if err != nil {
		m.failures.add(err.Constraint)
	}
	return err == nil
}

func (m *subCaseMaker) drawBlocks() bool {
	m.values.text.reset()
	if t := m.spec.Count; t != nil {
		m.current.Slots[t.Slot] = m.solver.Slot(t.Slot).Hi
	}
	for _, b := range m.spec.Blocks {
		if !m.drawBlock(b) {
			m.failures.addFromSolver(m.solver)
			return false
		}
	}
	return true
}

func (m *subCaseMaker) drawBlock(b *format.Block) bool {
	m.current.Clear(b)
	if b.Count != nil {
		return m.rows.draw(b) && m.recordFinished(b.Vars)
	}
	for i, v := range b.Vars {
		if v.Len == nil && !m.drawScalar(v) {
			return false
		}
		if v.Len != nil && (!m.arrays.draw(v) || !m.recordFinished(b.Vars[i:i+1])) {
			return false
		}
	}
	m.current.EndRow(b, 0)
	return true
}

func (m *subCaseMaker) drawScalar(v *format.Var) bool {
	rules := m.undecided
	if m.picker.optimistic {
		rules = m.withoutUnequal
	}
	if !m.values.fix(v, m.picker.pick(v), rules) {
		return false
	}
	if v.Kind == format.String {
		m.values.text.chooseStyle(v)
	}
	return m.values.add(v, noCopy)
}

// recordFinished tells the solver the ranges and the folds of finished arrays or columns, as later values may depend on them.
func (m *subCaseMaker) recordFinished(vars []*format.Var) bool {
	for _, v := range vars {
		values := m.current.Series[v.Slot].Values
		m.solver.Steps += len(values) / 4 // a long array counts as effort even if it needed no solving
		if len(values) > 0 {
			held := solve.Point(values[0])
			for _, value := range values {
				held = solve.Range{Lo: min(held.Lo, value), Hi: max(held.Hi, value)}
			}
			m.solver.Freeze(v.Slot, held)
		}
	}
	for _, f := range m.spec.Folds {
		if includesLastVarOf(vars, f) && !m.fixFold(f) {
			m.failures.add(f.Origin)
			return false
		}
	}
	return m.solver.Propagate(m.undecided)
}

// includesLastVarOf reports whether vars include the last var that f reads.
func includesLastVarOf(vars []*format.Var, f *format.Fold) bool {
	last := slices.Max(append(f.Term.Slots(), lastOf(f.Over).Slot))
	return len(vars) > 0 && vars[0].Slot <= last && last <= vars[len(vars)-1].Slot
}

// fixFold computes f and fixes its slot at the result. It is false if the solver does not allow that result.
func (m *subCaseMaker) fixFold(f *format.Fold) bool {
	// Fold reads only ended rows. An array's line may have more values to come, so end its row until we return.
	for _, v := range f.Over {
		if series := &m.current.Series[v.Slot]; !v.InRows() && len(series.Ends) == 0 {
			series.Ends = append(series.Ends, len(series.Values))
			defer func() { series.Ends = series.Ends[:0] }()
		}
	}
	if !m.current.Fold(f) || !m.solver.Slot(f.Slot).Has(m.current.Slots[f.Slot]) {
		return false
	}
	m.solver.Set(f.Slot, solve.Point(m.current.Slots[f.Slot]))
	return true
}
