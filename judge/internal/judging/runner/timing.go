package runner

import (
	"context"
	"time"

	"cpjudge/judge/internal/rules/verdict"
)

// Other work on the machine slows a program down. So with several jobs, a program is stopped only
// at 1.5 times its limit, and a time from 0.8 to 1.5 times the limit is measured again alone.
const (
	remeasureFactor = 0.8
	overrunFactor   = 1.5
)

// Clock limits a program's CPU time, and the time that it may take by the wall clock.
type Clock struct{ CPU, Wall time.Duration }

// ClockFor returns the Clock that goes with a time limit.
func ClockFor(limit time.Duration) Clock {
	return Clock{CPU: limit, Wall: 2*limit + time.Second}
}

// An attempt runs a test under its Clock. An error is the judge's or the problem's own failure.
type attempt func(context.Context, Test) (Result, error)

// timed measures an attempt, and turns a failure for which the judge's side is to blame into JE.
func (w *Worker) timed(ctx context.Context, test Test, try attempt) Result {
	result := w.measured(ctx, test, try)
	if !result.Verdict.Failed() {
		return result
	}
	return w.withEndlessRecursion(settle(ctx, result, w.judgesFault(ctx, test, result)))
}

// measured makes an attempt under the test's own clock, or else the job's time limit.
func (w *Worker) measured(ctx context.Context, test Test, try attempt) Result {
	var result Result
	var err error
	switch {
	case test.Clock != Clock{}:
		w.runner.Share(func() { result, err = try(ctx, test) })
	case w.runner.Jobs() == 1:
		test.Clock = ClockFor(w.job.TimeLimit)
		result, err = try(ctx, test)
	default:
		result, err = w.attemptShared(ctx, test, try)
	}
	return settle(ctx, result, err)
}

// settle turns an error into JE. If ctx has ended, the verdict is Skip.
func settle(ctx context.Context, result Result, err error) Result {
	if ctx.Err() != nil {
		return Result{Case: verdict.Case{Verdict: verdict.Skip}}
	}
	if err != nil {
		result.Verdict, result.Reason, result.Evidence = verdict.JE, err.Error(), verdict.Evidence{}
	}
	return result
}

// attemptShared makes an attempt beside other work, but returns the result that it would have had alone.
func (w *Worker) attemptShared(ctx context.Context, test Test, try attempt) (result Result, err error) {
	limit := w.job.TimeLimit
	test.Clock = ClockFor(limit)
	test.Clock.CPU = scale(limit, overrunFactor)
	overlapped := w.runner.Share(func() { result, err = try(ctx, test) })
	nearLimit := result.CPU >= scale(limit, remeasureFactor) && result.CPU < test.Clock.CPU
	if overlapped && nearLimit && !result.Idle {
		test.Clock = ClockFor(limit)
		w.runner.alone(func() { result, err = try(ctx, test) })
	}
	// Alone, the program would have been stopped at the limit, so nothing that it did afterwards counts.
	if result.CPU > limit {
		result.Verdict, result.Reason, result.Evidence = verdict.TLE, overTime(limit, result.Memory), verdict.Evidence{Stderr: result.Evidence.Stderr}
		result.Idle, result.Line = false, 0
	}
	return result, err
}

func scale(d time.Duration, factor float64) time.Duration {
	return time.Duration(float64(d) * factor)
}
