package gen

import (
	"slices"
	"sort"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// sizer narrows the ranges of lengths and counts before they are drawn.
type sizer struct {
	*state
	values *valueDrawer
	// shareEvenly, under Request.Max, gives each sub-case an equal share of each total. Otherwise the first
	// sub-cases take all that they can.
	shareEvenly bool
	ceilings    []int64 // reused by raiseTogether
}

// capAt narrows lengths and counts to size, or as near to it as the constraints allow.
func (s *sizer) capAt(size int64) {
	moderate := choose[int64](&s.random, 4, 8, 16, 32)
	if size <= 0 && s.request.Max {
		return
	}
	if i := slices.IndexFunc(s.sizes, s.isLongest); i >= 0 { // first, so that the others are left as large as it needs
		s.values.fix(s.sizes[i], s.solver.Slot(s.sizes[i].Slot).Hi, s.rules)
	}
	for _, v := range s.sizes {
		now := s.solver.Slot(v.Slot)
		limit := max(size, now.Lo)
		if size <= 0 {
			limit = expr.Clipped(expr.Add, now.Lo, moderate)
		}
		for limit < now.Hi && !s.solver.Try(s.vars[v.Slot].load, solve.AtMost(limit), s.rules) {
			limit = expr.Clipped(expr.Add, limit, max(1, limit/2, -(limit/2)))
		}
	}
}

func (s *sizer) isLongest(v *format.Var) bool { return v.Name == s.request.Style.Longest }

// countForMax chooses how many sub-cases fill the totals under Request.Max, and sets shareEvenly to go with that.
func (s *sizer) countForMax(allowed solve.Range) int64 {
	enough := int64(0) // the fewest sub-cases that can fill every total
	for _, total := range s.totals {
		if each := s.solver.Range(total.Term).Hi; each > 0 {
			enough = max(enough, solve.CeilDiv(s.solver.Slot(total.Slot).Hi, each))
		}
	}
	const fewHuge, hugeThenManyTiny, manyEqual, someEqual = 0, 1, 2, 3
	style := choose(&s.random, fewHuge, fewHuge, fewHuge, fewHuge, fewHuge, hugeThenManyTiny, manyEqual, someEqual)
	if s.request.Style != (Style{}) {
		style = fewHuge
	}
	s.shareEvenly = style == manyEqual || style == someEqual
	switch {
	case enough == 0 || style == hugeThenManyTiny || style == manyEqual:
		return allowed.Hi
	case style == someEqual:
		return enough + int64(s.random.logUniform(uint64(max(0, allowed.Hi-enough))))
	}
	return enough
}

// halve cuts the range of each size in half the given number of times, and keeps the lower end.
func (s *sizer) halve(times int) {
	for _, v := range s.sizes {
		now := s.solver.Slot(v.Slot)
		s.solver.Try(s.vars[v.Slot].load, solve.AtMost(now.Lo+int64(now.Width()>>times)), s.undecided)
	}
}

// maximize raises the sizes of the next sub-case, of which subCasesLeft remain: one size, or all of them together.
func (s *sizer) maximize(subCasesLeft int64) {
	if s.shareEvenly {
		for _, total := range s.totals {
			limit := s.solver.Slot(total.Slot).Hi
			share := solve.CeilDiv(expr.Clipped(expr.Sub, limit, s.current.Slots[total.Slot]), subCasesLeft)
			s.solver.Try(total.others, solve.AtLeast(expr.Clipped(expr.Sub, limit, share)), s.undecided)
		}
	}
	if s.request.Style.Sparse {
		s.limitEdges()
	}
	if v := choose(&s.random, s.sizes...); v.Scalar() && s.request.Style == (Style{}) && s.random.oneIn(2) {
		s.values.fix(v, s.solver.Slot(v.Slot).Hi, s.undecided)
	} else {
		s.raiseTogether()
	}
}

// limitEdges allows each graph fewer edges than it can have vertices, if the constraints do.
func (s *sizer) limitEdges() {
	for i := range s.vars {
		if g := s.vars[i].graph; g != nil {
			s.solver.Try(g.ends[0].SequenceLen(), solve.AtMost(s.solver.Range(g.vertices).Hi-1), s.undecided)
		}
	}
}

// raiseTogether gives all sizes the highest lower bound that they can share, so that a limit on N*M gives a square
// rather than a single row. A size whose own upper bound is lower stops there.
func (s *sizer) raiseTogether() {
	solver, ceilings := s.solver, s.ceilings[:0]
	for _, v := range s.sizes {
		ceilings = append(ceilings, solver.Slot(v.Slot).Hi)
	}
	s.ceilings = ceilings
	raise := func(floor int64) bool {
		for _, v := range s.sizes {
			want := solve.AtLeast(min(floor, solver.Slot(v.Slot).Hi))
			if v.Scalar() && !solver.Try(s.vars[v.Slot].load, want, s.undecided) {
				return false
			}
		}
		return true
	}
	mark := solver.Mark()
	tooHigh := sort.Search(valueLimit, func(floor int) bool {
		ok := raise(int64(floor))
		for i, v := range s.sizes {
			ok = ok && (!v.Scalar() || solver.Slot(v.Slot).Lo >= min(int64(floor), ceilings[i]))
		}
		solver.Undo(mark)
		return !ok
	})
	raise(int64(tooHigh - 1))
}
