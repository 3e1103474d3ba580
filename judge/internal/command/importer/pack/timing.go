package pack

import (
	"math"
	"time"
)

// Timing says how to derive a time limit from the times of the authors' solutions.
type Timing struct {
	Multiplier float64       // the limit is at least this many times the slowest run that must finish
	Margin     float64       // a solution that must time out should take this many times the limit
	Resolution time.Duration // the limit is a multiple of this
}

// Limit returns the least time limit that allows for the slowest run that must finish.
func (t Timing) Limit(slowest time.Duration) time.Duration {
	steps := math.Ceil(math.Round(float64(slowest)*t.Multiplier) / float64(t.Resolution))
	return time.Duration(max(1, steps)) * t.Resolution
}

// CaseSet reports whether the case of this name is in the set.
type CaseSet func(name string) bool
