package compare

import (
	"bytes"
	"context"
	"fmt"

	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// pair is the search.Judge of a comparison. It rejects an input on which the two programs differ, whichever of them is right.
type pair struct {
	old, new *search.ProgramRunner
	warn     func(string)
	guessed  bool // fresh inputs may not be valid
}

func (c *Comparison) newPair() pair {
	return pair{search.NewProgramRunner(c.runner, c.old), search.NewProgramRunner(c.runner, c.new), c.problem.Harness.Warn, c.problem.NeedsDraft()}
}

func (p pair) Close() {
	p.old.Close()
	p.new.Close()
}

func (p pair) Try(ctx context.Context, a search.Attempt) (search.Outcome, error) {
	outcome := p.old.Answer(ctx, a)
	switch {
	case outcome.Verdict.Rejected():
		outcome = p.afterOldFailed(ctx, a, outcome)
	case outcome.Verdict == verdict.AC:
		outcome = p.afterOldAnswered(ctx, a, outcome)
	case outcome.TooLarge && a.AnswerTime == 0:
		// OLD had its whole time limit. There is no answer to check NEW against, but NEW must not crash.
		if ofNew := p.new.Answer(ctx, a); ofNew.Verdict.Rejected() {
			outcome = ofNew
		}
	}
	return outcome, outcome.Err()
}

// afterOldFailed counts OLD's failure as a difference only if NEW gives an answer.
func (p pair) afterOldFailed(ctx context.Context, a search.Attempt, ofOld search.Outcome) search.Outcome {
	ofNew := p.new.Answer(ctx, a)
	switch {
	case ofNew.Verdict.Rejected():
		return p.bothFail(ofNew)
	case ofNew.Verdict != verdict.AC:
		return ofNew
	}
	ofOld.AnsweredBy, ofOld.Expected = ofNew.Program, ofNew.Output
	return ofOld
}

// afterOldAnswered checks NEW against OLD's output.
func (p pair) afterOldAnswered(ctx context.Context, a search.Attempt, ofOld search.Outcome) search.Outcome {
	ofNew := p.new.RunAndCheck(ctx, a, ofOld)
	switch v := ofNew.Verdict; {
	case v == verdict.TLE && ofOld.CPU > p.old.TimeLimit/2, v == verdict.MLE && ofOld.Memory > p.old.MemoryLimit/10*9:
		// OLD is near the limit too, so it is chance which of them crosses it.
		ofNew.Verdict, ofNew.TooLarge = verdict.Skip, true
	case p.new.Checker != nil && (v == verdict.AC || v == verdict.WA || v == verdict.JE):
		return p.checkBothWays(ctx, a, ofOld, ofNew)
	}
	return ofNew
}

// checkBothWays also gives the checker OLD's output with NEW's as the answer, since neither is known to be right.
// ofNew is the checker's verdict on NEW's output with OLD's as the answer.
func (p pair) checkBothWays(ctx context.Context, a search.Attempt, ofOld, ofNew search.Outcome) search.Outcome {
	if bytes.Equal(ofOld.Output, ofNew.Output) {
		if ofNew.Verdict == verdict.WA {
			return p.bothFail(ofNew)
		}
		return ofNew
	}
	swapped := p.old.RunAndCheck(ctx, a, ofNew)
	switch {
	case ofNew.Verdict == verdict.WA && swapped.Verdict == verdict.WA:
		// Each is rejected against the other. One that is rejected even against itself is surely wrong.
		if p.old.RunAndCheck(ctx, a, ofOld).Verdict != verdict.WA {
			return ofNew
		}
		if p.new.RunAndCheck(ctx, a, ofNew).Verdict == verdict.WA {
			return p.bothFail(ofNew)
		}
		return swapped
	case swapped.Verdict == verdict.WA, swapped.Verdict == verdict.JE && ofNew.Verdict == verdict.AC:
		return swapped
	}
	return ofNew
}

// bothFail turns an outcome into Skip, since an input that both programs fail shows no difference.
func (p pair) bothFail(outcome search.Outcome) search.Outcome {
	if p.guessed {
		outcome.Unjudged = fmt.Errorf("both programs fail: %s", outcome.Describe())
	} else {
		p.warn("both programs fail on some valid inputs, which is no difference; `judge stress` shows one")
	}
	outcome.Verdict = verdict.Skip
	return outcome
}
