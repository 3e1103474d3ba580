package compare

import (
	"math"
	"math/bits"
	"time"

	"cpjudge/judge/internal/command/compare/paired"
)

// SpeedVerdict is the verdict on NEW's speed.
type SpeedVerdict string

// The verdicts on speed.
const (
	Faster       SpeedVerdict = "faster"
	Slower       SpeedVerdict = "slower"
	Same         SpeedVerdict = "same"
	Inconclusive SpeedVerdict = "inconclusive"
)

// InconclusiveReason is why a speed is inconclusive.
type InconclusiveReason string

// The reasons for doubt.
const (
	tooNoisy      InconclusiveReason = "the times vary too much to tell; try again on a quieter machine"
	onlyStartUp   InconclusiveReason = "the times are mostly process start-up; add a heavier case"
	fewRounds     InconclusiveReason = "the cases are too slow to repeat often enough"
	bothNearLimit InconclusiveReason = "the old program timed out, and the new one nearly did; raise the limit with -t"
	noCase        InconclusiveReason = "the old program finished no case"
)

// Timing may stop early after 12, 24, 48, 96 and 192 rounds. Each of those checks, and the one at
// the end, runs a risk that its interval misses the true ratio. The risks add up to at most allRisk.
const (
	firstCheck = 12
	maxRounds  = firstCheck << 5
	earlyRisk  = 0.001
	finalRisk  = 0.005
	allRisk    = 0.01

	minRounds     = 9    // the fewest with which an interval can have a risk as low as finalRisk
	minConfidence = 0.95 // below this there is no verdict; timing that stops before minRounds may not reach it

	// Even two builds of one source differ a little in speed, depending on where they lie in memory.
	negligible = 1.02
	sameWithin = 1.05
)

// Speed is NEW's CPU time over OLD's.
type Speed struct {
	Verdict SpeedVerdict
	Doubt   InconclusiveReason // why it is inconclusive, if it was measured
	paired.Interval
	// OldTimedOut means that OLD's time is only a lower bound. The true ratio is then below Ratio, and Low is 0.
	OldTimedOut bool
	TooSlow     bool // NEW is surely slower by more than is allowed
	Rounds      int
	Cases       []CaseSpeed
}

// CaseSpeed is the median CPU time of each program on one case.
type CaseSpeed struct {
	Name        string
	Old, New    time.Duration
	OldTimedOut bool // Old is only the time at which it was stopped
}

// mayStopAfter reports whether timing may stop early after so many rounds.
func mayStopAfter(rounds int) bool {
	return rounds%firstCheck == 0 && bits.OnesCount(uint(rounds/firstCheck)) == 1 && rounds < maxRounds
}

// isClear reports whether more rounds would tell the user nothing new.
func (s *Speed) isClear(maxSlowdown float64) bool {
	switch allowed := 1 + maxSlowdown; {
	case s.Doubt == onlyStartUp:
		return true
	case s.OldTimedOut: // only High is shown, and it is a loose bound anyway
		return s.High <= s.Ratio*sameWithin || s.High < 1.0/2
	case s.Doubt == tooNoisy, s.Low <= allowed && allowed < s.High:
		return false
	}
	// The interval must be narrow: within 5%, or small beside the change that it shows.
	return math.Log(s.High/s.Low) <= max(math.Log(sameWithin), math.Abs(math.Log(s.Ratio))/4)
}

// decide gives s its verdict.
func (s *Speed) decide(maxSlowdown float64, mostlyStartUp bool) {
	s.Confidence = min(s.Confidence, 1-allRisk)
	if s.OldTimedOut {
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
	case s.OldTimedOut:
		s.Doubt = bothNearLimit
	case s.Low > min(negligible, 1+maxSlowdown):
		s.Verdict, s.TooSlow = Slower, s.Low > 1+maxSlowdown
	case s.Low >= 1/sameWithin && s.High <= sameWithin:
		s.Verdict = Same
	default:
		s.Doubt = tooNoisy
	}
}
