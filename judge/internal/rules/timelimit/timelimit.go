// Package timelimit says which time limits suit the measured times of a problem's solutions.
package timelimit

import (
	"math"
	"time"

	"cpjudge/judge/internal/rules/verdict"
)

// The usual factors of a Rule. They are the defaults of the Kattis problem package format.
const (
	UsualMultiplier = 2
	UsualMargin     = 1.5
)

// Rule says how far a time limit must be from the times of the solutions.
type Rule struct {
	Multiplier float64       // the limit is at least this many times the slowest run that must finish
	Margin     float64       // a solution that must time out should take this many times the limit
	Resolution time.Duration // the limit is a multiple of this
}

// Lowest returns the least time limit that allows for the slowest run that must finish.
func (r Rule) Lowest(slowest time.Duration) time.Duration {
	steps := math.Ceil(math.Round(float64(slowest)*r.Multiplier) / float64(r.Resolution))
	return time.Duration(max(1, steps)) * r.Resolution
}

// Highest returns the greatest time limit that surely stops a solution which takes this long.
func (r Rule) Highest(tooSlow time.Duration) time.Duration {
	return time.Duration(math.Round(float64(tooSlow) / r.Margin)).Truncate(r.Resolution)
}

// TooSlow returns how long a solution must take for a limit to stop it surely.
func (r Rule) TooSlow(limit time.Duration) time.Duration {
	return time.Duration(math.Ceil(float64(limit) * r.Margin))
}

// WithoutFactor divides a time of a run by its language's time_factor, by which the run's limit exceeds the problem's.
func WithoutFactor(cpu time.Duration, run verdict.Run, limit time.Duration) time.Duration {
	return time.Duration(math.Round(float64(cpu) * limit.Seconds() / run.TimeLimit.Seconds()))
}
