package explain

import (
	"context"
	"fmt"
	"time"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

// enoughOvertime is how many time limits' worth of passing sub-cases show that the total is at fault.
const enoughOvertime = 8

// quickClock is for probes that may hang, each of which costs its whole limit.
func (s *search) quickClock() runner.Clock {
	limit := min(s.Job.TimeLimit, max(s.Job.TimeLimit/8, 3*s.startUp))
	return runner.Clock{CPU: limit, Wall: limit + patience}
}

// blameTime walks through the file in chunks that fit the time limit, and looks
// into each chunk that does not. It is not settled if all were quick.
func (s *search) blameTime(ctx context.Context) (found finding, settled bool, err error) {
	limit := s.Job.TimeLimit
	var spent time.Duration
	next, size := 1, s.count
	for next <= s.count && spent < enoughOvertime*limit {
		chunk := span{next, min(s.count, next+size-1)}
		if next > 1 && chunk.last > chunk.first {
			result, err := s.try(ctx, selection{chunk}, s.fullClock())
			if err != nil {
				return finding{}, false, err
			}
			if result.Verdict != verdict.TLE {
				growth := min(4, float64(limit/2)/float64(result.CPU+1))
				spent, next, size = spent+result.CPU, chunk.last+1, max(1, int(float64(size)*growth))
				continue
			}
		}

		k, before, err := s.firstFailing(ctx, chunk, s.quickClock())
		if err != nil {
			return finding{}, false, err
		}
		alone, err := s.tryAlone(ctx, k)
		if err != nil {
			return finding{}, false, err
		}
		if alone.Verdict == verdict.TLE {
			found, err := s.conclude(ctx, nil, k, alone)
			return found, true, err
		}
		if found, settled, err := s.blameSlowState(ctx, span{next, k - 1}, k, before+alone.CPU); settled || err != nil {
			return found, true, err
		}
		spent, next, size = spent+before+alone.CPU, k+1, max(2, k-next)
	}
	if spent < limit*4/5 {
		return finding{}, false, nil
	}
	if next <= s.count {
		return finding{note: fmt.Sprintf("too slow in total: the first %d sub-cases are each in time, but take %.1f s together", next-1, spent.Seconds())}, true, nil
	}
	return finding{note: fmt.Sprintf("too slow only in total: every sub-case is in time, but they take %.1f s together", spent.Seconds())}, true, nil
}

// blameSlowState settles the case in which k hangs after the earlier sub-cases, though apart they take little time.
func (s *search) blameSlowState(ctx context.Context, earlier span, k int, apart time.Duration) (finding, bool, error) {
	if earlier.last < earlier.first || apart > s.Job.TimeLimit/3 {
		return finding{}, false, nil
	}
	together, err := s.try(ctx, selection{{earlier.first, k}}, s.fullClock())
	if err != nil || together.Verdict != verdict.TLE {
		return finding{}, false, err
	}
	limit := max(s.quickClock().CPU, 2*apart)
	found, err := s.blameState(ctx, earlier, k, runner.Clock{CPU: limit, Wall: limit + patience})
	return found, true, err
}
