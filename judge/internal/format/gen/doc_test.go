package gen

import (
	"testing"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// TestExampleOfThePackageComment takes the steps that doc.go describes, and checks the range at each.
func TestExampleOfThePackageComment(t *testing.T) {
	spec, err := format.Parse("format.txt", []byte("N; A[N]; ---; 1 <= N <= 9; 2 <= A <= 9; sum(A) = 10"))
	if err != nil {
		t.Fatal(err)
	}
	g, err := New(spec)
	if err != nil {
		t.Fatal(err)
	}
	s := &state{Generator: g, solver: g.initial.Clone(), current: spec.NewSubCaseValues()}
	n, a := spec.Vars[0], spec.Vars[1]
	wantRange := func(slot int, lo, hi int64) {
		t.Helper()
		if got := s.solver.Slot(slot); got != (solve.Range{Lo: lo, Hi: hi}) {
			t.Errorf("slot %d is in %v, want %d..%d", slot, got, lo, hi)
		}
	}
	wantRange(n.Slot, 2, 5)
	values, l := &valueDrawer{state: s, taken: make([]map[int64]bool, len(g.vars))}, g.vars[a.Slot].loop
	tracker := &loopTracker{state: s, rules: make([][]*solve.Constraint, g.loops), progress: make([]sumProgress, spec.Slots())}
	values.fix(n, 3, g.rules)
	tracker.begin(l)
	for i, step := range []struct{ lo, hi, value int64 }{{2, 6, 5}, {2, 3, 2}, {3, 3, 3}} {
		mark := s.solver.Mark()
		tracker.beginStep(l, format.Position{Row: i}, 0, 2-i)
		wantRange(a.Slot, step.lo, step.hi)
		values.fix(a, step.value, tracker.rules[l.index])
		tracker.endStep(l)
		s.solver.Undo(mark)
	}
}
