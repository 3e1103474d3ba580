package runner

import (
	"context"
	"time"

	"cpjudge/judge/internal/rules/verdict"
)

// Other work on the machine slows a program down. So it may run on to overtime
// times its limit, and a time between nearLimit and that is measured again alone.
const (
	nearLimit = 0.8
	overtime  = 1.5
)

// Clock limits a program's CPU time, and the time that it may take by the wall clock.
type Clock struct{ CPU, Wall time.Duration }

// ClockFor returns the Clock that goes with a time limit.
func ClockFor(limit time.Duration) Clock {
	return Clock{CPU: limit, Wall: 2*limit + time.Second}
}

// An attempt runs a test under its Clock. An error is the judge's or the problem's own failure.
type attempt func(context.Context, Test) (Result, error)

// timed makes an attempt under the right clock, and turns its error into a verdict.
func (w *Worker) timed(ctx context.Context, test Test, try attempt) Result {
	var result Result
	var err error
	switch {
	case test.Clock != Clock{}:
		w.runner.Share(func() { result, err = try(ctx, test) })
	case w.runner.Jobs() == 1:
		test.Clock = ClockFor(w.job.TimeLimit)
		result, err = try(ctx, test)
	default:
		result, err = w.besideOthers(ctx, test, try)
	}
	if ctx.Err() != nil {
		return Result{Case: verdict.Case{Verdict: verdict.Skip}}
	}
	if err != nil {
		result.Verdict, result.Reason, result.Evidence = verdict.JE, err.Error(), verdict.Evidence{}
	}
	return result
}

// besideOthers gives the result that the attempt would have had alone on the machine.
func (w *Worker) besideOthers(ctx context.Context, test Test, try attempt) (result Result, err error) {
	limit := w.job.TimeLimit
	test.Clock = ClockFor(limit)
	test.Clock.CPU = scale(limit, overtime)
	crowded := w.runner.Share(func() { result, err = try(ctx, test) })
	if crowded && result.CPU >= scale(limit, nearLimit) && result.CPU < test.Clock.CPU && !result.Idle {
		test.Clock = ClockFor(limit)
		w.runner.alone(func() { result, err = try(ctx, test) })
	}
	// Whatever it did in overtime, it would have been stopped before.
	if result.CPU > limit {
		result.Verdict, result.Reason, result.Evidence = verdict.TLE, overTime(limit), verdict.Evidence{Stderr: result.Evidence.Stderr}
		result.Idle, result.Line = false, 0
	}
	return result, err
}

func scale(d time.Duration, factor float64) time.Duration {
	return time.Duration(float64(d) * factor)
}
