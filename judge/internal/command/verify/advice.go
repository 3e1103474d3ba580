package verify

import (
	"fmt"
	"time"

	"cpjudge/judge/internal/rules/timelimit"
)

// Advice says which time limits suit a problem's solutions.
type Advice struct {
	Limit time.Duration // the present one
	// Accepted is the slowest case among those that must pass.
	Accepted Timing
	// TooSlow is the slowest case of the fastest solution that should time out. It is nil if none should.
	TooSlow *Timing
}

// Timing is the CPU time of a solution on a case.
type Timing struct {
	Solution, Case string
	CPU            time.Duration // divided by Factor
	Factor         float64       // the time_factor of the solution's language
	CutOff         bool          // it was stopped, so it needs more than CPU
}

func limitRule() timelimit.Rule {
	return timelimit.Rule{Multiplier: timelimit.UsualMultiplier, Margin: timelimit.UsualMargin, Resolution: time.Millisecond}
}

// Lowest is the least limit that leaves the accepted solutions a margin.
func (a Advice) Lowest() time.Duration { return limitRule().Lowest(a.Accepted.CPU) }

// Highest is the greatest limit that is known to stop the slow solutions with a margin. a must have a TooSlow.
func (a Advice) Highest() time.Duration { return limitRule().Highest(a.TooSlow.CPU) }

// HasRange reports whether any limit has both margins.
func (a Advice) HasRange() bool { return a.TooSlow == nil || a.Lowest() <= a.Highest() }

// String gives the range of limits and the present one.
func (a Advice) String() string {
	switch {
	case a.TooSlow == nil:
		return fmt.Sprintf("is %v; can be %v or more", a.Limit, a.Lowest())
	case !a.HasRange():
		return fmt.Sprintf("is %v; no limit has a margin on both sides", a.Limit)
	case a.TooSlow.CutOff:
		return fmt.Sprintf("is %v; can be from %v to at least %v", a.Limit, a.Lowest(), a.Highest())
	}
	return fmt.Sprintf("is %v; can be from %v to %v", a.Limit, a.Lowest(), a.Highest())
}

// String returns text like "dfs takes over 1.5s on hidden/max".
func (t Timing) String() string {
	took := t.CPU.String()
	if t.CutOff {
		took = "over " + t.CPU.Truncate(time.Millisecond).String()
	}
	words := fmt.Sprintf("%s takes %s on %s", t.Solution, took, t.Case)
	if t.Factor != 1 {
		words += fmt.Sprintf(" (after dividing by its time_factor of %.4g)", t.Factor)
	}
	return words
}

func (t Timing) cutOffAt(cpu time.Duration) *Timing {
	t.CPU, t.CutOff = cpu, true
	return &t
}

// roundedTime shows no run as taking no time.
func roundedTime(d time.Duration) time.Duration {
	return max(time.Millisecond, d.Round(time.Millisecond))
}

// warning says what is wrong with the present limit, or is "". It leaves a slow reference to that one's own warning.
func (a Advice) warning(acceptedIsReference bool) string {
	switch rule := limitRule(); {
	case !a.HasRange():
		return fmt.Sprintf("no time limit is both %g times above the time of %s and %g times below that of %s; add a case that sets them further apart",
			rule.Multiplier, a.Accepted.Solution, rule.Margin, a.TooSlow.Solution)
	case a.Limit < a.Lowest() && !acceptedIsReference:
		return fmt.Sprintf("%s uses over half the time limit of %v; raise time_limit to %g", a.Accepted.Solution, a.Limit, a.Lowest().Seconds())
	case a.TooSlow != nil && !a.TooSlow.CutOff && a.Limit > a.Highest():
		return fmt.Sprintf("%s only just exceeds the time limit of %v, and may finish in time on a faster machine; lower time_limit to %g, or add a harder case",
			a.TooSlow.Solution, a.Limit, a.Highest().Seconds())
	}
	return ""
}
