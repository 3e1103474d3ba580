package search

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/format/gen"
)

const maxT = 100_000

// simulate runs rounds against an imagined oracle, whose time for a sub-case is given by each. It
// returns the requests in order, and those of them that the oracle answered.
func simulate(workers, rounds int, each func(gen.Request) time.Duration) (all, answered []gen.Request) {
	s := newSchedule(7, true, true)
	s.began = time.Now().Add(time.Hour) // so that answerTime does not depend on this machine
	all = make([]gen.Request, rounds)
	var mu sync.Mutex
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for {
				r := s.next()
				runtime.Gosched()
				made := min(r.request.SubCases, maxT)
				outcome := Outcome{Cost: time.Millisecond + time.Duration(made)*each(r.request)}
				outcome.TooLarge = outcome.Cost > cmp.Or(r.answerTime, time.Second)
				s.done(r, made, outcome)
				if r.number >= rounds {
					return
				}
				mu.Lock()
				all[r.number] = r.request
				if !outcome.TooLarge {
					answered = append(answered, r.request)
				}
				mu.Unlock()
			}
		})
	}
	group.Wait()
	return all, answered
}

func fast(gen.Request) time.Duration { return 500 * time.Nanosecond }

func TestRoundsDoNotDependOnTheNumberOfWorkers(t *testing.T) {
	want, _ := simulate(1, 600, fast)
	for _, workers := range []int{2, 3, 16} {
		got, _ := simulate(workers, 600, fast)
		if diff := gocmp.Diff(want, got); diff != "" {
			t.Errorf("with %d workers (-one +more):\n%s", workers, diff)
		}
	}
}

func TestAFastOracleGetsEveryScale(t *testing.T) {
	all, _ := simulate(2, 600, fast)
	if first := all[0]; first.Size > 2 || first.Magnitude != 1 || first.SubCases != 1 {
		t.Errorf("the first round is %+v, want a tiny one", first)
	}
	for name, wanted := range map[string]func(gen.Request) bool{
		"the limits filled":     func(r gen.Request) bool { return r.Max && r.SubCases == gen.Pack },
		"full values, packed":   func(r gen.Request) bool { return r.Size == 4 && r.Magnitude == 0 && r.SubCases >= maxT },
		"a tiny sub-case alone": func(r gen.Request) bool { return r.Size == 2 && r.SubCases == 1 },
	} {
		if !slices.ContainsFunc(all[400:], wanted) {
			t.Errorf("no late round has %s", name)
		}
	}
}

func TestAnOracleSlowInSizeStillGetsLargeValues(t *testing.T) {
	all, answered := simulate(2, 600, func(r gen.Request) time.Duration {
		if r.Max || r.Size > 20 {
			return time.Hour
		}
		return time.Microsecond << r.Size
	})
	if wasted := len(all) - len(answered); wasted > 6 {
		t.Errorf("%d rounds were too large, want only the first of each chain of scales", wasted)
	}
	if !slices.ContainsFunc(answered, func(r gen.Request) bool { return r.Magnitude == 0 && r.SubCases > 1000 }) {
		t.Error("no packed round had values up to their bounds")
	}
}

func TestAPackThatIsTooLargeIsTriedSmaller(t *testing.T) {
	all, answered := simulate(1, 600, func(r gen.Request) time.Duration {
		if r.SubCases > 100 {
			return time.Second
		}
		return 0
	})
	if late := slices.IndexFunc(all[400:], func(r gen.Request) bool { return r.SubCases > 100 }); late >= 0 {
		t.Errorf("a late round still asks for %+v", all[400+late])
	}
	if !slices.ContainsFunc(answered, func(r gen.Request) bool { return r.SubCases == 64 }) {
		t.Error("packs of 256 did not give way to packs of 64")
	}
}

func hasFullValues(r gen.Request) bool { return r.Magnitude == 0 }

func TestExtremeValuesComeInTheFirstSweep(t *testing.T) {
	all, _ := simulate(2, 8, fast)
	for name, wanted := range map[string]func(gen.Request) bool{
		"values at their bounds": func(r gen.Request) bool { return r.Max },
		"values of any size":     func(r gen.Request) bool { return !r.Max && hasFullValues(r) },
	} {
		if i := slices.IndexFunc(all, wanted); i < 0 || all[i].Size != 4 || all[i].SubCases != 1 {
			t.Errorf("no short input has %s, in %+v", name, all)
		}
	}
}

func TestAnOracleSlowInValuesIsProbedOnlyOnce(t *testing.T) {
	slow := func(r gen.Request) time.Duration {
		if hasFullValues(r) || r.Magnitude > 1e5 {
			return time.Hour
		}
		return fast(r)
	}
	want, _ := simulate(1, 600, slow)
	if probes := slices.DeleteFunc(slices.Clone(want), func(r gen.Request) bool { return !hasFullValues(r) }); len(probes) != 1 {
		t.Errorf("the rounds with full values are %+v, want one", probes)
	}
	if got, _ := simulate(3, 600, slow); !slices.Equal(want, got) {
		t.Error("three workers got other rounds than one")
	}
}

func TestGuessedInputsThatCannotBeJudgedGetFewerSubCases(t *testing.T) {
	s := newSchedule(7, true, true)
	var late []gen.Request
	for number := range 600 {
		r := s.next()
		outcome := Outcome{Cost: time.Millisecond}
		if r.request.SubCases > 20 || r.request.Size == 2 {
			outcome.Unjudged = errors.New("the oracle crashed")
		}
		s.done(r, r.request.SubCases, outcome)
		if number >= 500 && !r.request.Max {
			late = append(late, r.request)
		}
	}
	if i := slices.IndexFunc(late, func(r gen.Request) bool { return r.SubCases > 20 }); i >= 0 {
		t.Errorf("a late round still asks for %+v", late[i])
	}
	if !slices.ContainsFunc(late, func(r gen.Request) bool { return r.Size > 2 && r.SubCases == 16 }) {
		t.Error("failures at the smallest scale kept the others from being tried")
	}
}
