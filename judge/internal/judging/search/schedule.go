package search

import (
	"math/rand/v2"
	"sync"
	"time"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/inputs"
)

// A round is one input to make and try.
type round struct {
	number     int
	request    gen.Request
	source     *inputs.Source // nil for that of the Search
	answerTime time.Duration  // what the oracle may take; 0 for the whole time limit
	scale      *scale         // nil if the inputs come from a generator program
	awaited    bool           // the scale is pending until this round is done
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
	if outcome.Unjudged != nil {
		if r.awaited && made > 1 { // one invalid sub-case spoils a whole input, so fewer have a better chance
			scale.lowerCount(r, made)
		}
		return
	}
	if made > 0 && r.request.SubCases == scale.count && (r.awaited || scale.countFixed) {
		scale.raiseCount(made, int64(s.target()/max(1, outcome.Cost-s.startUp)), outcome.Cost < targetTime/cheapRepeats)
	}
}
