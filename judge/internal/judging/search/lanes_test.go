package search

import (
	"slices"
	"testing"
	"time"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/judging/runner"
)

// newTestLanes returns lanes that are past their opening, with one draw in each. The aimed one aims at 1000.
func newTestLanes(suspects ...*Suspect) *lanes {
	source := &inputs.Source{}
	l := &lanes{Hunt: &Hunt{Suspects: suspects, Sources: []*inputs.Source{source}, For: 20 * time.Second}, began: time.Now()}
	for i := range l.all {
		l.all[i].draws = []draw{{source: source, constant: 1000}}
	}
	return l
}

func TestCostlyInputsDoNotStarveCheapOnes(t *testing.T) {
	l := newTestLanes(&Suspect{})
	costs := [laneCount]time.Duration{smallLane: time.Millisecond, largeLane: time.Second, aimedLane: 10 * time.Millisecond}
	for range 3000 {
		l.next()
		l.all[l.current].spent += costs[l.current]
	}
	for i, lane := range l.all {
		if lane.spent < 2*time.Second || lane.spent > 3*time.Second {
			t.Errorf("lane %d got %v, want 2 to 3 s", i, lane.spent)
		}
	}
}

func TestLateHuntStillTriesWhatItOwes(t *testing.T) {
	l, stopped := newTestLanes(&Suspect{}), false
	l.began, l.stop = time.Time{}, func() { stopped = true }
	l.all[smallLane].owed, l.all[largeLane].owed = 1, 1
	var tried []int
	for l.next(); !stopped && len(tried) < 9; l.next() {
		tried = append(tried, l.current)
	}
	if want := []int{smallLane, largeLane}; !slices.Equal(tried, want) {
		t.Errorf("tried the lanes %v, want %v", tried, want)
	}
}

func TestLongTimeLimitLeavesTheSearchItsTime(t *testing.T) {
	for limit, want := range map[time.Duration]bool{2 * time.Second: true, 10 * time.Second: false} {
		l := newTestLanes(&Suspect{}, &Suspect{})
		l.began = l.began.Add(-time.Second)
		job := &runner.Job{}
		job.TimeLimit = limit
		k := &hunter{Hunt: l.Hunt, lanes: l, timeouts: []failure{{Outcome: Outcome{Program: job}}}}
		if got := k.isTimeForTimeouts(); got != want {
			t.Errorf("under a limit of %v, a hang is timed early: %t, want %t", limit, got, want)
		}
	}
}

func TestWhoGetsAnInput(t *testing.T) {
	plain, aimedAt, tooSlow := &Suspect{}, &Suspect{Constants: []int64{1000}}, &Suspect{TooSlow: true}
	costly := &Suspect{spent: [laneCount]time.Duration{largeLane: 10 * time.Second}}
	l := newTestLanes(plain, aimedAt, tooSlow, costly, &Suspect{Case: "hidden/other/new"}, &Suspect{overdue: true}, &Suspect{Verdict: "WA"})
	for _, test := range []struct {
		name        string
		lane, sweep int
		want        []*Suspect
	}{
		{"small", smallLane, 0, []*Suspect{plain, aimedAt, costly}},
		{"large", largeLane, 0, []*Suspect{plain, aimedAt, tooSlow}},
		{"first aimed", aimedLane, 0, []*Suspect{aimedAt}},
		{"later aimed", aimedLane, 1, []*Suspect{plain, aimedAt, costly}},
	} {
		if got := l.takersOf(&l.all[test.lane].draws[0], test.lane, test.sweep); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestLaterSweepsPackOnlySmallInputsFuller(t *testing.T) {
	for _, test := range []struct {
		request     gen.Request
		sweep, want int
	}{
		{gen.Request{Size: 50, SubCases: 40}, 0, 40},
		{gen.Request{Size: 50, SubCases: 40}, 1, 640},
		{gen.Request{Size: 50, SubCases: 40}, 2, 1},
		{gen.Request{Size: 4, SubCases: 1}, 1, 1},
		{gen.Request{Size: 2, SubCases: gen.Pack}, 1, gen.Pack},
		{gen.Request{Size: 1e4, SubCases: 20}, 1, 20},
	} {
		d := draw{request: test.request}
		if got := d.requestFor(test.sweep, 0).SubCases; got != test.want {
			t.Errorf("%+v has %d sub-cases in sweep %d, want %d", test.request, got, test.sweep, test.want)
		}
	}
}
