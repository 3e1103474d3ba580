package compare

import (
	"math"
	"time"

	"cpjudge/judge/internal/command/compare/paired"
)

// Pace is the verdict on NEW's speed.
type Pace string

// The verdicts on speed.
const (
	Faster       Pace = "faster"
	Slower       Pace = "slower"
	Same         Pace = "same"
	Inconclusive Pace = "inconclusive"
)

// Doubt is why a speed is inconclusive.
type Doubt string

// The reasons for doubt.
const (
	tooNoisy    Doubt = "the times vary too much to tell; try again on a quieter machine"
	onlyStartUp Doubt = "the times are mostly process start-up; add a heavier case"
	fewRounds   Doubt = "the cases are too slow to repeat often enough"
	unbounded   Doubt = "the old program timed out, and the new one nearly did; raise the limit with -t"
	noCase      Doubt = "the old program finished no case"
)

// The interval is looked at after firstLook rounds and each time that they double, and once more
// when timing ends. Any look may be the last, so their risks of a miss add up, to at most 1%.
const (
	firstLook = 12
	maxRounds = firstLook << 5
	lookRisk  = 0.001
	finalRisk = 0.005
	allRisk   = 0.01

	minRounds     = 9    // the fewest that can meet finalRisk
	minConfidence = 0.95 // for any verdict, should even those take too long

	// Two builds of one source differ by a little, through where they lie in memory.
	negligible = 1.02
	sameWithin = 1.05
)

// Speed is NEW's CPU time over OLD's.
type Speed struct {
	Verdict Pace
	Doubt   Doubt // why it is inconclusive, if it was measured
	paired.Interval
	// Bounded means that OLD timed out, so that the true ratio is below Ratio, and Low is 0.
	Bounded bool
	TooSlow bool // surely by more than is allowed
	Rounds  int
	Cases   []CaseSpeed
}

// CaseSpeed is the median CPU time of each program on one case.
type CaseSpeed struct {
	Name     string
	Old, New time.Duration
	Bounded  bool // Old is only the time at which it was stopped
}

// isLook reports whether timing may stop early after so many rounds.
func isLook(rounds int) bool {
	doublings := rounds / firstLook
	return rounds%firstLook == 0 && doublings > 0 && doublings&(doublings-1) == 0 && rounds < maxRounds
}

// settled reports whether more rounds would tell the user nothing new.
func (s *Speed) settled(maxSlowdown float64) bool {
	switch allowed := 1 + maxSlowdown; {
	case s.Doubt == onlyStartUp:
		return true
	case s.Bounded: // only High is shown, and it is a loose bound anyway
		return s.High <= s.Ratio*sameWithin || s.High < 1.0/2
	case s.Doubt == tooNoisy, s.Low <= allowed && allowed < s.High:
		return false
	}
	return math.Log(s.High/s.Low) <= max(math.Log(sameWithin), math.Abs(math.Log(s.Ratio))/4)
}

// decide gives s its verdict.
func (s *Speed) decide(maxSlowdown float64, mostlyStartUp bool) {
	if s.Confidence = min(s.Confidence, 1-allRisk); s.Bounded {
		s.Low = 0
	}
	s.Verdict = Inconclusive
	switch {
	case mostlyStartUp:
		s.Doubt = onlyStartUp
	case s.Confidence < minConfidence:
		s.Doubt = fewRounds
	case s.High < 1/negligible:
		s.Verdict = Faster
	case s.Bounded:
		s.Doubt = unbounded
	case s.Low > min(negligible, 1+maxSlowdown):
		s.Verdict, s.TooSlow = Slower, s.Low > 1+maxSlowdown
	case s.Low >= 1/sameWithin && s.High <= sameWithin:
		s.Verdict = Same
	default:
		s.Doubt = tooNoisy
	}
}
