package search

import (
	"time"

	"cpjudge/judge/internal/format/gen"
)

// scaleKind says in which sweeps a scale is tried.
type scaleKind int

const (
	tiny  scaleKind = iota // in every sweep
	large                  // once the early sweeps are over
	// A probe is a short input with extreme values, so that an overflow shows at once. It is tried only in the early sweeps.
	// If the oracle cannot answer it quickly, it is dropped, and such values wait until the large scales reach them.
	probe
)

// A scale is one size of input, and what the search has learnt about it.
type scale struct {
	request gen.Request
	smaller *scale // must have been answered before this one is tried
	kind    scaleKind

	count      int           // sub-cases to ask for in one input
	maxCount   int           // lowered when an input is too large for the oracle
	repeats    int           // inputs in one sweep
	answered   bool          // the oracle has answered an input of this scale
	countFixed bool          // count has stopped growing
	pending    bool          // a round is running whose outcome decides the next count
	tooSlowFor time.Duration // the oracle could not answer even one sub-case in this time
	dropped    bool          // it is a probe that the oracle did not answer
}

// scales lists the scales, each after its smaller one. Each pair is {largest length, largest value}.
// Lengths and values also grow separately, since an oracle is often slow in only one of them.
func scales() []*scale {
	var all []*scale
	add := func(smaller *scale, kind scaleKind, request gen.Request) *scale {
		all = append(all, &scale{request: request, smaller: smaller, kind: kind})
		return all[len(all)-1]
	}
	chain := func(smaller *scale, kind scaleKind, pairs [][2]int64) *scale {
		for _, pair := range pairs {
			smaller = add(smaller, kind, gen.Request{Size: pair[0], Magnitude: pair[1]})
		}
		return smaller
	}
	const full = 0 // up to the format's own bound
	least := chain(nil, tiny, [][2]int64{{2, 1}, {3, 2}})
	small := chain(least, tiny, [][2]int64{{4, 4}, {6, 6}, {9, 9}})
	atBounds := add(least, probe, gen.Request{Size: 4, Max: true})
	anyValues := add(atBounds, probe, gen.Request{Size: 4, Magnitude: full})
	add(anyValues, probe, gen.Request{Size: 64, Max: true})
	largeValues := chain(least, large, [][2]int64{{3, 30}, {4, 1e3}, {4, 1e5}, {4, 2e9}, {4, full}, {7, full}, {12, full}})
	chain(small, large, [][2]int64{{14, 14}, {24, 24}, {50, 50}, {150, 150}, {1e3, 1e3}})
	chain(least, large, [][2]int64{{12, 2}, {70, 2}, {500, 2}, {5e3, 2}, {1e5, 2}})
	largest := chain(largeValues, large, [][2]int64{{30, full}, {150, full}, {1e3, full}, {1e4, full}, {1e5, full}})
	add(largest, large, gen.Request{Max: true})
	return all
}

// lowerCount follows a round that was too large for the oracle.
func (s *scale) lowerCount(r round, made int) {
	if made == 1 || r.request.SubCases == 1 {
		s.count, s.tooSlowFor = 1, r.answerTime
	} else {
		s.maxCount = max(1, min(s.maxCount, made/4))
		s.count = min(s.count, s.maxCount)
	}
	s.repeats, s.countFixed = 1, false
}

// raiseCount follows a round that could have cost headroom times as much. The count
// grows by a factor of 4 or 16, or not at all, so that noise in a time seldom changes the inputs.
func (s *scale) raiseCount(made int, headroom int64, cheap bool) {
	before := s.count
	switch full := made < s.count; { // the format allows no more sub-cases in one input
	case full && cheap:
		s.repeats = cheapRepeats
	case full:
		s.repeats = 1
	case s.request.Max && s.kind == large:
		s.count = gen.Pack
	case headroom >= 16:
		s.count *= 16
	case headroom >= 4:
		s.count *= 4
	}
	s.count = min(s.count, s.maxCount)
	s.countFixed = s.count == before
}
