package compare

import (
	"bytes"
	"context"

	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/rules/verdict"
)

// pair rejects an input on which the two programs part ways, whichever of them is right.
type pair struct {
	old, new *stress.Player
	warn     func(string)
}

func (c *Comparison) newPair() pair {
	r := c.problem.Runner
	return pair{stress.NewPlayer(r, c.old), stress.NewPlayer(r, c.new), c.problem.Warn}
}

func (c *Comparison) newReferee() stress.Referee { return c.newPair() }

func (p pair) Close() {
	p.old.Close()
	p.new.Close()
}

func (p pair) Try(ctx context.Context, a stress.Attempt) (stress.Outcome, error) {
	outcome := p.old.Answer(ctx, a)
	switch {
	case outcome.Verdict.Rejected():
		outcome = p.afterOldFailed(ctx, a, outcome)
	case outcome.Verdict == verdict.AC:
		outcome = p.afterOldAnswered(ctx, a, outcome)
	case outcome.TooLarge && a.Patience == 0:
		// Beyond OLD's reach there is no answer to hold NEW to, but it must not crash.
		if after := p.new.Answer(ctx, a); after.Verdict.Rejected() {
			outcome = after
		}
	}
	return outcome, outcome.Fault(a.Input)
}

func (p pair) afterOldFailed(ctx context.Context, a stress.Attempt, before stress.Outcome) stress.Outcome {
	after := p.new.Answer(ctx, a)
	switch {
	case after.Verdict.Rejected():
		return p.bothFail(after)
	case after.Verdict != verdict.AC:
		return after
	}
	before.Standard, before.Expected = p.new.Program, after.Output
	return before
}

func (p pair) afterOldAnswered(ctx context.Context, a stress.Attempt, before stress.Outcome) stress.Outcome {
	after := p.new.Against(ctx, a, before)
	switch v := after.Verdict; {
	case v == verdict.TLE && before.CPU > p.old.TimeLimit/2, v == verdict.MLE && before.Memory > p.old.MemoryLimit/10*9:
		// With OLD near the limit too, chance decides which of them crosses it.
		after.Verdict, after.TooLarge = verdict.Skip, true
	case p.new.Checker != nil && p.new.Interactor == nil && (v == verdict.AC || v == verdict.WA || v == verdict.JE):
		return p.crossCheck(ctx, a, before, after)
	}
	return after
}

// crossCheck also shows the checker OLD's output with NEW's as the answer, since neither is known to be right.
func (p pair) crossCheck(ctx context.Context, a stress.Attempt, before, after stress.Outcome) stress.Outcome {
	if bytes.Equal(before.Output, after.Output) {
		if after.Verdict == verdict.WA {
			return p.bothFail(after)
		}
		return after
	}
	back := p.old.Against(ctx, a, after)
	switch {
	case after.Verdict == verdict.WA && back.Verdict == verdict.WA:
		if p.old.Against(ctx, a, before).Verdict != verdict.WA {
			return after
		}
		if p.new.Against(ctx, a, after).Verdict == verdict.WA {
			return p.bothFail(after)
		}
		return back
	case back.Verdict == verdict.WA:
		return back
	case back.Verdict == verdict.JE && after.Verdict == verdict.AC:
		return back
	}
	return after
}

func (p pair) bothFail(outcome stress.Outcome) stress.Outcome {
	p.warn("both programs fail on some valid inputs, which is no difference; `judge stress` shows one")
	outcome.Verdict = verdict.Skip
	return outcome
}
