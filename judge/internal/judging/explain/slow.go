package explain

import (
	"context"
	"fmt"
	"time"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

// explainTLE tells a sub-case that is too slow from sub-cases that are too slow only in total.
//
// It runs the file in consecutive chunks, sized to take about half the time limit, and adds up their times.
// In a chunk that gets TLE it bisects for the sub-case at which time runs out, and runs that one alone.
// It returns the zero culprit if the times add up to clearly less than the limit, which explains nothing.
func (s *search) explainTLE(ctx context.Context) culprit {
	const (
		enoughLimits = 8 // it stops once the sub-cases have taken this many times the limit
		maxGrowth    = 4 // from the size of one chunk to the next
	)
	limit := s.Job.TimeLimit
	var spent time.Duration
	next, size := 1, s.count
	for s.err == nil && next <= s.count && spent < enoughLimits*limit {
		chunk := span(next, min(s.count, next+size-1))
		if next > 1 && len(chunk) > 1 { // the first chunk is the whole case, which is known to get TLE
			result := s.try(ctx, chunk, fullClock(s.program))
			if result.Verdict != verdict.TLE {
				growth := min(maxGrowth, float64(limit/2)/float64(result.CPU+1))
				spent, next, size = spent+result.CPU, chunk.last()+1, max(1, int(float64(size)*growth))
				continue
			}
		}

		k, before := s.firstFailing(ctx, chunk, s.shortClock(0))
		alone := s.try(ctx, only(k), fullClock(s.program))
		if alone.Verdict == verdict.TLE {
			return culprit{small: only(k), failed: alone}
		}
		// If k and the sub-cases before it are quick apart but get TLE together, those leave state that makes k hang.
		apart := before + alone.CPU
		if k > next && apart <= limit/3 && s.try(ctx, span(next, k), fullClock(s.program)).Verdict == verdict.TLE {
			return s.explainCarriedState(ctx, span(next, k-1), k, s.shortClock(2*apart))
		}
		spent, next, size = spent+apart, k+1, max(2, k-next)
	}
	switch {
	case spent < limit*4/5:
		return culprit{}
	case next <= s.count:
		return culprit{note: fmt.Sprintf("too slow in total: the first %d sub-cases are each in time, but take %.1f s together", next-1, spent.Seconds())}
	}
	return culprit{note: fmt.Sprintf("too slow only in total: every sub-case is in time, but they take %.1f s together", spent.Seconds())}
}

// shortClock is for runs that may hang, since each of those uses up all the time that it is given. It gives an
// eighth of the time limit, or more if the program is slow to start or if atLeast is more.
func (e *explainer) shortClock(atLeast time.Duration) runner.Clock {
	limit := max(atLeast, min(e.Job.TimeLimit, max(e.Job.TimeLimit/8, 3*e.startUp)))
	return runner.Clock{CPU: limit, Wall: limit + timeMargin}
}

// neighbourClock is for running the witness on other sub-cases. If it hangs on the failing one, it may hang on them too.
func (s *search) neighbourClock() runner.Clock {
	if s.Verdict == verdict.TLE && s.reference == nil {
		return s.shortClock(0)
	}
	return fullClock(s.witness())
}
