package search

import (
	"context"
	"time"

	"cpjudge/judge/internal/rules/verdict"
)

// To show that a suspect times out takes more than its whole time limit. So a suspect
// that overruns a short clock is set aside, and is timed in full when the search can spare that.

// isTimeForTimeouts reports whether overdue suspects should be timed before the next round. They get about a third of
// the time, or all of it if no other suspect is left. Under a long time limit they wait for the end of the search.
func (k *hunter) isTimeForTimeouts() bool {
	switch {
	case len(k.timeouts) == 0:
		return false
	case k.caught()+len(k.timeouts) == len(k.Suspects):
		return true
	}
	fits := k.spentTiming+clockWithMargin(k.timeouts[0].Program).CPU <= k.For/2
	return fits && !k.lanes.isOpening() && !k.lanes.owes() && k.spentTiming < time.Since(k.lanes.began)/3
}

// settleTimeouts times one overdue suspect on each core. It catches those that fail, and returns the others to the search.
func (k *hunter) settleTimeouts(ctx context.Context) error {
	began := time.Now()
	batch := k.timeouts[:min(len(k.timeouts), k.Runner.Jobs())]
	k.timeouts = k.timeouts[len(batch):]
	k.Runner.Each(len(batch), func(i int) { batch[i].Outcome = k.timeInFull(ctx, batch[i]) })
	k.spentTiming += time.Since(began)

	var others []failure
	for _, f := range batch {
		switch s := f.suspect; {
		case f.Verdict == verdict.Skip:
		case f.Verdict == verdict.TLE:
			if err := k.addFind(ctx, f, nil); err != nil {
				return err
			}
		case f.Verdict.Rejected():
			s.overdue, s.slow, s.Doubt = false, true, Unconfirmed
			others = append(others, f)
		case f.CPU > s.Job.TimeLimit/2:
			s.overdue, s.slow, s.Doubt = false, true, Slow
		default:
			s.overdue, s.slow, s.Doubt = false, true, ""
		}
	}
	return k.catch(ctx, others)
}

// timeInFull runs an overdue suspect with a margin over its limit. It first assumes that the suspect hangs, and
// shrinks the input. If the suspect ends on the result, it is only slow, and gets the whole input.
func (k *hunter) timeInFull(ctx context.Context, f failure) Outcome {
	timeOn := func(answer Outcome) Outcome {
		clock := clockWithMargin(f.Program)
		k.Progress.Timing(clock.CPU)
		return k.runSuspect(ctx, f.suspect, answer, clock)
	}
	if !f.suspect.TooSlow && !f.suspect.slow {
		if small := k.shrink(ctx, f); len(small.Input) < len(f.Input) {
			if outcome := timeOn(small.answer()); outcome.Verdict.Rejected() {
				return outcome
			}
		}
	}
	return timeOn(f.answer())
}
