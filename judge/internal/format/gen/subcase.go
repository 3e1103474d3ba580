package gen

import (
	"sort"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// appendSubCase draws a sub-case, as often as it takes to get a valid one, and writes it.
func (r *run) appendSubCase(count solve.Range, hurried bool) bool {
	base := r.solver.Mark()
	defer r.solver.Undo(base)
	if !r.leaveRoom(count) {
		return r.blameSolver()
	}
	for r.caution = 0; r.caution < subCaseTries; r.caution++ {
		mark, steps := r.solver.Mark(), r.solver.Steps
		r.aimSizes(count, hurried)
		if r.drawSubCase() {
			r.write()
			return true
		}
		r.solver.Undo(mark)
		if r.wasted += r.solver.Steps - steps; r.wasted > wasteLimit && r.caution >= 8 {
			break
		}
	}
	return false
}

// leaveRoom holds back enough of each total for the sub-cases that must follow.
func (r *run) leaveRoom(count solve.Range) bool {
	if len(r.totals) == 0 {
		return true
	}
	later := solve.Range{Lo: max(0, count.Lo-r.made-1), Hi: count.Hi - r.made - 1}
	for _, total := range r.totals {
		rest := later.Times(r.solver.Range(total.term))
		r.solver.Set(total.others, rest.Plus(solve.Point(r.current.Slots[total.slot])))
	}
	return r.solver.Propagate(r.live)
}

// aimSizes narrows the sizes before they are drawn: down after failures, and up for Max.
func (r *run) aimSizes(count solve.Range, hurried bool) {
	if hurried || r.caution >= 4 && r.caution%4 != 0 {
		shift := r.caution / 4 * (r.caution % 4)
		if hurried {
			shift = 64
		}
		for _, v := range r.sizes {
			now := r.solver.Slot(v.Slot)
			r.solver.Try(r.vars[v.Slot].load, solve.AtMost(now.Lo+int64(now.Width()>>shift)), r.live)
		}
	}
	if !r.Max || len(r.sizes) == 0 {
		return
	}
	for _, total := range r.totals {
		if !r.few {
			limit := r.solver.Slot(total.slot).Hi
			share := solve.CeilDiv(expr.Clipped(expr.Sub, limit, r.current.Slots[total.slot]), count.Hi-r.made)
			r.solver.Try(total.rest, solve.AtLeast(expr.Clipped(expr.Sub, limit, share)), r.live)
		}
	}
	if v := r.sizes[r.below(len(r.sizes))]; v.Scalar() && r.oneIn(2) {
		r.settleOn(v, r.solver.Slot(v.Slot).Hi, r.live)
	} else {
		r.balanceSizes()
	}
}

// balanceSizes raises all sizes together, so that a limit on N*M gives a square rather than a row.
func (r *run) balanceSizes() {
	raise := func(floor int64) bool {
		for _, v := range r.sizes {
			if v.Scalar() && !r.solver.Try(r.vars[v.Slot].load, solve.AtLeast(min(floor, r.solver.Slot(v.Slot).Hi)), r.live) {
				return false
			}
		}
		return true
	}
	ceilings := r.ceilings[:0]
	for _, v := range r.sizes {
		ceilings = append(ceilings, r.solver.Slot(v.Slot).Hi)
	}
	r.ceilings = ceilings
	tooHigh := sort.Search(valueLimit, func(floor int) bool {
		defer r.solver.Undo(r.solver.Mark())
		ok := raise(int64(floor))
		for i, v := range r.sizes {
			ok = ok && (!v.Scalar() || r.solver.Slot(v.Slot).Lo >= min(int64(floor), ceilings[i]))
		}
		return !ok
	})
	raise(int64(tooHigh - 1))
}

// drawSubCase makes one try at a sub-case, and adds it to the totals if it is valid.
func (r *run) drawSubCase() bool {
	r.letters = r.letters[:0]
	if t := r.spec.Count; t != nil {
		r.current.Slots[t.Slot] = r.solver.Slot(t.Slot).Hi
	}
	for _, b := range r.spec.Blocks {
		if !r.drawBlock(b) {
			return r.blameSolver()
		}
	}
	return r.accept()
}

func (r *run) accept() bool {
	// With nothing undecided, every value within its range is valid.
	if len(r.live)+len(r.spec.Properties)+len(r.spec.Folds) == 0 {
		return true
	}
	for _, rule := range r.spec.Rules { // the likeliest fault, found without the cost of wording it
		if rule.Relation == expr.Unequal && len(rule.Over) == 0 && !rule.UsesTotal && !rule.Holds(r.current.Slots) {
			return r.blame(rule.Origin)
		}
	}
	err := r.spec.Check(r.current)
	if err == nil {
		err = r.spec.AddToTotals(r.current)
	}
	return err == nil || r.blame(err.Constraint)
}

func (r *run) write() {
	before := len(r.out)
	r.out = r.spec.AppendCase(r.out, r.current)
	r.noteSize(len(r.out) - before)
}

func (r *run) noteSize(size int) {
	if size > r.longest {
		r.longest, r.largest = size, append(r.largest[:0], r.current.Slots...)
	}
}

func (r *run) drawBlock(b *format.Block) bool {
	r.current.Clear(b)
	if b.Count != nil {
		return r.drawRows(b) && r.record(b.Vars)
	}
	for i, v := range b.Vars {
		if v.Len == nil && !r.drawScalar(v) {
			return false
		}
		if v.Len != nil && (!r.drawPlainArray(v) || !r.record(b.Vars[i:i+1])) {
			return false
		}
	}
	r.current.EndRow(b, 0)
	return true
}

func (r *run) drawScalar(v *format.Var) bool {
	rules := r.live
	if r.caution == 0 {
		rules = r.eager
	}
	if !r.settleOn(v, r.pick(v), rules) {
		return false
	}
	if v.Kind == format.String {
		r.styleText(v)
	}
	return r.add(v, -1)
}

// record tells the solver what the finished vars hold, since later values may depend on it.
func (r *run) record(vars []*format.Var) bool {
	for _, v := range vars {
		values := r.current.Series[v.Slot].Values
		r.solver.Steps += len(values) / 4
		if len(values) > 0 {
			held := solve.Point(values[0])
			for _, value := range values {
				held = solve.Range{Lo: min(held.Lo, value), Hi: max(held.Hi, value)}
			}
			r.solver.Freeze(v.Slot, held)
		}
	}
	for _, f := range r.spec.Folds {
		if len(vars) > 0 && r.completes(f, vars) && !r.recordFold(f) {
			return false
		}
	}
	return r.solver.Propagate(r.live)
}

// completes reports whether vars are the last that f was waiting for.
func (r *run) completes(f *format.Fold, vars []*format.Var) bool {
	last := lastOf(f.Over).Slot
	for _, slot := range f.Term.Slots() {
		last = max(last, slot)
	}
	return vars[0].Slot <= last && last <= vars[len(vars)-1].Slot
}

func (r *run) recordFold(f *format.Fold) bool {
	for _, v := range f.Over {
		if series := &r.current.Series[v.Slot]; !v.InRows() && len(series.Ends) == 0 {
			series.Ends = append(series.Ends, len(series.Values)) // its line may not be finished yet
			defer func() { series.Ends = series.Ends[:0] }()
		}
	}
	if !r.current.Fold(f) || !r.solver.Slot(f.Slot).Has(r.current.Slots[f.Slot]) {
		return r.blame(f.Origin)
	}
	r.solver.Set(f.Slot, solve.Point(r.current.Slots[f.Slot]))
	return true
}
