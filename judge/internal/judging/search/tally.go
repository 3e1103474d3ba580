package search

import (
	"cmp"
	"time"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	// A search has tried next to nothing if more than this many inputs were unjudged for each that was judged.
	maxUnjudgedRatio = 20
	// enoughUnjudged is how many it takes for such a search to give up before its time is over.
	enoughUnjudged = 100
)

// Tally counts what a Search has tried.
type Tally struct {
	Seed         uint64
	SubCases     int
	Unsplit      bool   // there is no format, so SubCases counts whole inputs
	Largest      string // the largest sub-case, as "N=8 Q=5"; "" if only LargestBytes is known
	LargestBytes int
	TooLarge     int   // inputs for which no answer could be had
	Judged       int   // inputs that got a verdict
	Unjudged     int   // guessed inputs that were skipped; see Outcome.Unjudged
	WhyUnjudged  error // for the first of them
	Elapsed      time.Duration
}

// Add counts an input that has been tried.
func (t *Tally) Add(input gen.Input, outcome Outcome) {
	if outcome.TooLarge {
		t.TooLarge++
	}
	if outcome.Unjudged != nil {
		t.Unjudged++
		t.WhyUnjudged = cmp.Or(t.WhyUnjudged, outcome.Unjudged)
	}
	if input.SubCases == 0 || outcome.Verdict == verdict.Skip {
		return
	}
	t.Judged++
	t.SubCases += input.SubCases
	if input.LargestBytes > t.LargestBytes {
		t.Largest, t.LargestBytes = input.Largest, input.LargestBytes
	}
}

func (t *Tally) nearlyAllUnjudged() bool { return t.Unjudged > maxUnjudgedRatio*t.Judged }
