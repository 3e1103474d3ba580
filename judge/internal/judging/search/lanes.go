package search

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"
)

// The lanes of a Hunt.
const (
	smallLane = iota
	largeLane
	aimedLane // inputs with a value at one of the programs' constants
	laneCount
)

const (
	// A hunt opens with this many small inputs, since their finds are the quickest to shrink.
	// They may take a fifth of its time, or two fifths with that shrinking.
	openingRounds = 32
	// However short a hunt is, it tries so many inputs of each size. They show most resets, overflows and short arrays.
	owedSmall, owedLarge = 4, 1
	// Where an input is a single sub-case, the opening is this many times as long.
	unpackedFactor = 3
	// largeFirstRounds is how many large inputs a suspect that should time out gets before any other.
	largeFirstRounds = 4
	// The first sweep of aimed inputs finds the most, so it gets this many times the share of another lane.
	firstAimFactor = 4
	// A suspect sits out a lane while it has taken this many times as long there as the median one, and an allowance.
	fairFactor = 4
)

// A lane is a list of draws that is gone through again and again, with new seeds.
type lane struct {
	draws   []draw
	visited int
	spent   time.Duration
	owed    int // so many of the first draws are tried even after the hunt's time is up
}

func (l *lane) owes() bool { return l.visited < min(l.owed, len(l.draws)) }

// lanes is the scheduler of a Hunt. After the opening, the lane that has had the least time goes next, so neither the
// number of small inputs nor the cost of large ones starves the other kind. A lane's inputs depend only on the seed.
type lanes struct {
	*Hunt
	all          [laneCount]lane
	opening      int
	began        time.Time
	handedOut    int
	spentOpening time.Duration
	stop         func() // ends the search

	// These describe the round under way.
	current int
	takers  []*Suspect
	started time.Time
	isOwed  bool
}

func newLanes(h *Hunt, stop func()) *lanes {
	l := &lanes{Hunt: h, began: time.Now(), opening: openingRounds, stop: stop}
	if spec := h.Sources[0].Format; spec != nil && !spec.HasSubCases() {
		l.opening *= unpackedFactor
	}
	l.all[smallLane] = lane{draws: smallDraws(h.Sources), owed: owedSmall}
	l.all[largeLane] = lane{draws: largeDraws(h.Sources), owed: owedLarge}
	l.all[aimedLane] = lane{draws: aimedDraws(h)}
	return l
}

func (l *lanes) isOpening() bool {
	return l.all[smallLane].visited < l.opening && l.spentOpening < l.For/5 && time.Since(l.began) < l.For*2/5
}

func (l *lanes) deadline() time.Time { return l.began.Add(l.For) }

func (l *lanes) owes() bool { return l.all[smallLane].owes() || l.all[largeLane].owes() }

func (l *lanes) next() round {
	order := []int{smallLane, largeLane, aimedLane}
	if !l.isOpening() {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(l.all[a].spent, l.all[b].spent) })
	}
	l.started = time.Now()
	l.handedOut++
	isLate := l.started.After(l.deadline())
	if isLate {
		order = slices.DeleteFunc(order, func(index int) bool { return !l.all[index].owes() })
	}
	for _, index := range order {
		if r, ok := l.nextIn(index); ok {
			return r
		}
	}
	if isLate {
		l.stop()
	}
	l.takers = nil
	return round{number: l.handedOut}
}

// nextIn moves a lane on to its next draw that can be made and that some suspect takes, if it has one.
func (l *lanes) nextIn(index int) (r round, ok bool) {
	lane := &l.all[index]
	for range lane.draws {
		d, sweep := &lane.draws[lane.visited%len(lane.draws)], lane.visited/len(lane.draws)
		seed := rand.NewPCG(l.Seed, uint64(lane.visited*laneCount+index)).Uint64()
		l.isOwed = lane.owes()
		lane.visited++
		takers := l.takersOf(d, index, sweep)
		if len(takers) == 0 {
			continue
		}
		if source := d.narrowed(); source != nil {
			l.current, l.takers = index, takers
			return round{number: l.handedOut, source: source, request: d.requestFor(sweep, seed)}, true
		}
	}
	return round{}, false
}

// takersOf returns the suspects that get the input of a draw.
func (l *lanes) takersOf(d *draw, index, sweep int) []*Suspect {
	open := l.open(d.source.Case)
	if len(open) == 0 {
		return nil
	}
	spent := make([]time.Duration, len(open))
	for i, s := range open {
		spent[i] = s.spent[index]
	}
	slices.Sort(spent)
	fair := fairFactor*spent[(len(open)-1)/2] + l.For/time.Duration(fairFactor*len(open))
	large := &l.all[largeLane]
	largeFirst := index != largeLane && large.visited < min(largeFirstRounds*len(l.Sources), len(large.draws))
	return slices.DeleteFunc(open, func(s *Suspect) bool {
		// The first sweep of aimed inputs is quick, since each goes only to the suspects that have its constant.
		aimedAtOthers := index == aimedLane && sweep == 0 && !slices.Contains(s.Constants, d.constant)
		return s.spent[index] > fair || s.TooSlow && largeFirst || aimedAtOthers
	})
}

func (l *lanes) done(round, int, Outcome) { l.charge() }

// charge ends the part of a round that counts as its lane's time. Shrinking comes after
// that, or else a lane would be held back for having found something.
func (l *lanes) charge() {
	lane := &l.all[l.current]
	switch {
	case l.started.IsZero():
	case l.current == smallLane && l.isOpening():
		l.spentOpening += time.Since(l.started)
	case l.current == aimedLane && lane.visited <= len(lane.draws):
		lane.spent += time.Since(l.started) / firstAimFactor
	default:
		lane.spent += time.Since(l.started)
	}
	l.started = time.Time{}
}
