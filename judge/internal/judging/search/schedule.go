package search

import (
	"math/rand/v2"
	"sync"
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

// A round is one input to make and try.
type round struct {
	number     int
	request    gen.Request
	answerTime time.Duration // what the oracle may take; 0 for the whole time limit
	scale      *scale        // nil if the inputs come from a generator program
	awaited    bool          // the scale is pending until this round is done
}

// isProbe reports whether r is of a probe. Whatever keeps the oracle from answering it is then no error.
func (r round) isProbe() bool { return r.scale != nil && r.scale.kind == probe }

// A schedule hands out rounds. It sweeps over the scales again and again, and queues a few rounds at each.
// A visit to a scale waits for the outcomes that it depends on, and its seeds depend only on
// the visit's number. So the rounds are the same with any number of workers.
type schedule struct {
	seed      uint64
	scalable  bool
	largeFrom int // the first sweep with large scales
	began     time.Time

	mu        sync.Mutex
	changed   *sync.Cond
	scales    []*scale
	visits    int
	queue     []round
	handedOut int
	startUp   time.Duration // the cost of the cheapest round so far, taken to be all start-up
}

const (
	// targetTime is the CPU time that one input should cost. Enough sub-cases
	// are packed into it to reach that, so that starting the programs counts for little.
	targetTime = 150 * time.Millisecond
	// earlySweeps is how many sweeps try only short inputs, so that an easy bug is found soon.
	earlySweeps = 3
	// probeTime is what the oracle may take, beyond twice its start-up, on the first input of a probe.
	probeTime = 50 * time.Millisecond
	// cheapRepeats is how many inputs a scale gets in a sweep if the format lets an input hold only a little.
	cheapRepeats = 16
)

// newSchedule starts a schedule. Inputs are scalable if they can be given a size, and packable if one can hold many sub-cases.
func newSchedule(seed uint64, scalable, packable bool) *schedule {
	s := &schedule{seed: seed, scalable: scalable, began: time.Now(), scales: scales()}
	if packable { // with only one tiny sub-case for each process, such sweeps would try too little to be worth their time
		s.largeFrom = earlySweeps
	}
	s.changed = sync.NewCond(&s.mu)
	for _, scale := range s.scales {
		scale.count, scale.maxCount, scale.repeats = 1, gen.Pack, 1
	}
	return s
}

// next returns a round, which must be given back to done.
func (s *schedule) next() round {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := round{request: gen.Request{Seed: s.seed + uint64(s.handedOut)}}
	if s.scalable {
		for len(s.queue) == 0 {
			s.visit()
		}
		r, s.queue = s.queue[0], s.queue[1:]
	}
	r.number = s.handedOut
	s.handedOut++
	return r
}

// visit queues the rounds of the next scale. If those depend on a round that is still running, it only waits.
func (s *schedule) visit() {
	sweep, index := s.visits/len(s.scales), s.visits%len(s.scales)
	scale := s.scales[index]
	if smaller := scale.smaller; scale.pending || smaller != nil && smaller.pending && !smaller.answered {
		s.changed.Wait()
		return
	}
	seeds := rand.NewPCG(s.seed, uint64(s.visits))
	s.visits++

	answerTime := s.answerTime()
	switch {
	case scale.smaller == nil:
		answerTime = 0 // there is nothing smaller to try instead
	case !scale.smaller.answered, answerTime < 2*scale.tooSlowFor, scale.dropped:
		return
	case scale.kind == large && sweep < s.largeFrom, scale.kind == probe && sweep >= earlySweeps:
		return
	case scale.kind == probe && !scale.answered:
		answerTime = 2*s.startUp + probeTime
	}
	add := func(count int, awaited bool) {
		request := scale.request
		request.Seed, request.SubCases = seeds.Uint64(), count
		s.queue = append(s.queue, round{request: request, answerTime: answerTime, scale: scale, awaited: awaited})
	}
	scale.pending = !scale.countFixed || scale.kind == probe
	add(scale.count, scale.pending)
	if scale.kind == probe {
		return
	}
	if scale.count > 1 && (sweep+index)%2 == 0 {
		add(1, false) // a bug may show only in a fresh process, or only on the last sub-case
	}
	if sweep > s.largeFrom { // every scale gets one input before any gets more
		for range scale.repeats - 1 {
			add(scale.count, false)
		}
	}
}

// target is the CPU time that an input should take beyond start-up.
func (s *schedule) target() time.Duration { return max(targetTime, 4*s.startUp) }

// answerTime grows as the search goes on, so that a slow oracle first spends its time on the inputs that it is fast on.
func (s *schedule) answerTime() time.Duration {
	return s.startUp + max(2*s.target(), time.Since(s.began)/4)
}

// done learns from a round. made is how many sub-cases its input had, or 0 if it got no input.
func (s *schedule) done(r round, made int, outcome Outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.Broadcast()
	if outcome.Cost > 0 && (s.startUp == 0 || outcome.Cost < s.startUp) {
		s.startUp = outcome.Cost
	}
	scale := r.scale
	if scale == nil {
		return
	}
	if r.awaited {
		scale.pending = false
	}
	if outcome.TooLarge {
		scale.dropped = scale.kind == probe
		scale.lowerCount(r, made)
		return
	}
	scale.answered = true
	if made > 0 && r.request.SubCases == scale.count && (r.awaited || scale.countFixed) {
		scale.raiseCount(made, int64(s.target()/max(1, outcome.Cost-s.startUp)), outcome.Cost < targetTime/cheapRepeats)
	}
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
