package stress

import (
	"math/rand/v2"
	"sync"
	"time"

	"cpjudge/judge/internal/format/gen"
)

const (
	// packTime is the CPU time that a packed file should cost, so that start-up counts for little.
	packTime = 150 * time.Millisecond
	// tinySweeps come before any larger input, so that a shallow fault is found small.
	// They are worth their time only where they can be packed.
	tinySweeps = 3
	// cheapRepeats makes up for a format that lets a file hold only a little.
	cheapRepeats = 16
)

// A step is one scale of input, and what has been learnt about it.
type step struct {
	request gen.Request
	below   *step // must have been passed first
	tiny    bool

	count   int // sub-cases to ask for
	ceiling int // on count, once a pack was too large
	repeats int
	passed  bool
	settled bool          // count has stopped growing
	awaited bool          // a round is out whose outcome decides the next visit
	gaveUp  time.Duration // the patience with which one sub-case was too large
}

// ladder returns the steps, each after the one below it. Sizes and values also climb
// apart, since an oracle is often slow in only one of them.
func ladder() []*step {
	var steps []*step
	climb := func(below *step, tiny bool, scales ...[2]int64) *step {
		for _, scale := range scales {
			below = &step{request: gen.Request{Size: scale[0], Magnitude: scale[1]}, below: below, tiny: tiny}
			steps = append(steps, below)
		}
		return below
	}
	const full = 0
	least := climb(nil, true, [][2]int64{{2, 1}, {3, 2}}...)
	small := climb(least, true, [][2]int64{{4, 4}, {6, 6}, {9, 9}}...)
	wide := climb(least, false, [][2]int64{{3, 30}, {4, 1e3}, {4, 1e5}, {4, 2e9}, {4, full}, {7, full}, {12, full}}...)
	climb(small, false, [][2]int64{{14, 14}, {24, 24}, {50, 50}, {150, 150}, {1e3, 1e3}}...)
	climb(least, false, [][2]int64{{12, 2}, {70, 2}, {500, 2}, {5e3, 2}, {1e5, 2}}...)
	top := climb(wide, false, [][2]int64{{30, full}, {150, full}, {1e3, full}, {1e4, full}, {1e5, full}}...)
	return append(steps, &step{request: gen.Request{Max: true}, below: top})
}

// A round is one input to make and try.
type round struct {
	number   int
	request  gen.Request
	patience time.Duration
	step     *step
	steers   bool // the step's next visit waits for it
}

// schedule deals rounds in sweeps over the steps. A visit to a step waits for the outcomes that
// shape it, and a seed depends only on its place. So the number of workers changes neither.
type schedule struct {
	seed     uint64
	scalable bool
	warmUp   int // sweeps over the tiny steps alone
	began    time.Time

	mu      sync.Mutex
	changed *sync.Cond
	steps   []*step
	visits  int
	queue   []round
	dealt   int
	startUp time.Duration // the cheapest round so far
}

func newSchedule(seed uint64, scalable, packable bool) *schedule {
	s := &schedule{seed: seed, scalable: scalable, began: time.Now(), steps: ladder()}
	if packable {
		s.warmUp = tinySweeps
	}
	s.changed = sync.NewCond(&s.mu)
	for _, step := range s.steps {
		step.count, step.ceiling, step.repeats = 1, gen.Pack, 1
	}
	return s
}

// next returns a round, which must be given back to done.
func (s *schedule) next() round {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := round{request: gen.Request{Seed: s.seed + uint64(s.dealt)}}
	if s.scalable {
		for len(s.queue) == 0 {
			s.visit()
		}
		r, s.queue = s.queue[0], s.queue[1:]
	}
	r.number = s.dealt
	s.dealt++
	return r
}

// visit queues the rounds of the next step, unless it has to wait first.
func (s *schedule) visit() {
	sweep, index := s.visits/len(s.steps), s.visits%len(s.steps)
	step := s.steps[index]
	if step.awaited || step.below != nil && step.below.awaited && !step.below.passed {
		s.changed.Wait()
		return
	}
	seeds := rand.NewPCG(s.seed, uint64(s.visits))
	s.visits++

	patience := s.patience()
	if step.below == nil {
		patience = 0 // there is nothing smaller to fall back on
	} else if !step.below.passed || !step.tiny && sweep < s.warmUp || patience < 2*step.gaveUp {
		return
	}
	add := func(count int, steers bool) {
		request := step.request
		request.Seed, request.SubCases = seeds.Uint64(), count
		s.queue = append(s.queue, round{request: request, patience: patience, step: step, steers: steers})
	}
	step.awaited = !step.settled
	add(step.count, step.awaited)
	if step.count > 1 && (sweep+index)%2 == 0 {
		add(1, false) // a fault may show only in a fresh process, or on the last sub-case
	}
	if sweep > s.warmUp { // not before every scale has had its turn
		for range step.repeats - 1 {
			add(step.count, false)
		}
	}
}

// target is the CPU time that a pack should take beyond start-up.
func (s *schedule) target() time.Duration { return max(packTime, 4*s.startUp) }

// patience grows as the hunt goes on, so that a slow oracle first spends its time where it is fast.
func (s *schedule) patience() time.Duration {
	return s.startUp + max(2*s.target(), time.Since(s.began)/4)
}

// done learns from a round in which so many sub-cases were made. One that was cut short has made none.
func (s *schedule) done(r round, made int, outcome Outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.Broadcast()
	if outcome.Cost > 0 && (s.startUp == 0 || outcome.Cost < s.startUp) {
		s.startUp = outcome.Cost
	}
	step := r.step
	if step == nil {
		return
	}
	if r.steers {
		step.awaited = false
	}
	if outcome.TooLarge {
		step.backOff(r, made)
		return
	}
	step.passed = true
	if made > 0 && r.request.SubCases == step.count && (r.steers || step.settled) {
		step.grow(made, int64(s.target()/max(1, outcome.Cost-s.startUp)), outcome.Cost < packTime/cheapRepeats)
	}
}

func (s *step) backOff(r round, made int) {
	if made == 1 || r.request.SubCases == 1 {
		s.count, s.repeats, s.settled, s.gaveUp = 1, 1, false, r.patience
		return
	}
	s.ceiling = max(1, min(s.ceiling, made/4))
	s.count, s.repeats, s.settled = min(s.count, s.ceiling), 1, false
}

// grow packs more after a round that could have cost room times as much. It goes by
// wide strides, so that the noise in a time seldom changes the inputs.
func (s *step) grow(made int, room int64, cheap bool) {
	before := s.count
	switch full := made < s.count; {
	case full && cheap:
		s.repeats = cheapRepeats
	case full:
		s.repeats = 1
	case s.request.Max:
		s.count = gen.Pack
	case room >= 16:
		s.count *= 16
	case room >= 4:
		s.count *= 4
	}
	s.count = min(s.count, s.ceiling)
	s.settled = s.count == before
}
