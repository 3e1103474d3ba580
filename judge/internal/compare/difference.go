package compare

import (
	"context"
	"errors"

	"cpjudge/judge/internal/harness"
	"cpjudge/judge/internal/stress"
	"cpjudge/judge/internal/verdict"
)

// Blame says which program is wrong. It is "" where nothing can tell.
type Blame string

// The programs that may be to blame.
const (
	OldWrong  Blame = "old"
	NewWrong  Blame = "new"
	BothWrong Blame = "both"
)

// Difference is an input on which the programs part ways, or a stored case that NEW fails.
type Difference struct {
	Verdict verdict.Verdict
	Wrong   Blame
	Case    *verdict.Case // the stored case that failed, as it may be shown; or nil

	// Example is the smallest input that may be shown, if any may.
	Example *verdict.Replay
	FromOld bool // Example's Got is OLD's output, not NEW's
	// Found is set if Example is not part of a stored case.
	Found *stress.Counterexample
	// Oracle names the program that said who is wrong and gave Example's expected output, if one did.
	Oracle string

	keep   *verdict.Replay // nil if nothing smaller than a stored case is known
	hidden bool
}

func (d *Difference) concealed() bool { return d.Example == nil && d.hidden }

// Keep stores the small failing input as a case of p, and returns its name.
func (d *Difference) Keep(p *harness.Problem) (string, error) {
	if d.keep == nil {
		return "", errors.New("the failing input is a stored case already")
	}
	if d.Wrong == "" {
		p.Warn("the saved answer is one of the two programs' own, and no oracle vouches for it; check it")
	}
	return p.Keep([]byte(d.keep.Input), []byte(d.keep.Expected), d.hidden)
}

// Keepable reports whether Keep has something new to store.
func (d *Difference) Keepable() bool { return d.keep != nil }

// arbitrate has the oracle say which side is wrong. Without its word, only a crash
// or a broken limit is blamed, and the expected output is the other program's.
func (c *Comparison) arbitrate(ctx context.Context, found *stress.Counterexample) *Difference {
	d := &Difference{Verdict: found.Verdict, Found: found}
	outcome := found.Outcome
	if found.Verdict != verdict.WA || found.Tried.Interactor != nil {
		if d.Wrong = NewWrong; found.Tried == c.old {
			d.Wrong = OldWrong
		}
	}
	if wrong, ruling := c.askOracle(ctx, found.Input); wrong != "" {
		d.Wrong, d.Verdict, d.Oracle, outcome = wrong, ruling.Verdict, ruling.Standard.Name, ruling
	}
	d.Example = &verdict.Replay{Input: string(found.Input), Expected: string(outcome.Expected), Got: string(outcome.Output), Evidence: outcome.Evidence}
	d.Example.Evidence.Message = outcome.Message()
	d.keep, d.FromOld = d.Example, outcome.Tried == c.old
	return d
}

// askOracle returns whom the oracle finds wrong, if anyone, and that one's outcome: NEW's if both are.
func (c *Comparison) askOracle(ctx context.Context, input []byte) (wrong Blame, ruling stress.Outcome) {
	p, attempt := c.problem, stress.Attempt{Input: input}
	program, err := stress.Oracle(ctx, p)
	if program == nil {
		program, err = stress.Reference(ctx, p, c.old, c.new)
	}
	if err != nil {
		p.Warn("cannot tell which side is wrong: " + err.Error())
	}
	if program == nil || err != nil {
		return "", ruling
	}
	oracle, both := stress.NewPlayer(p.Runner, program), c.newPair()
	defer oracle.Close()
	defer both.Close()
	answer := oracle.Answer(ctx, attempt)
	if answer.Verdict != verdict.AC {
		if ctx.Err() == nil {
			p.Warn("the oracle " + program.Name + " has no answer for the input on which the two differ")
		}
		return "", ruling
	}
	switch before, after := both.old.Against(ctx, attempt, answer), both.new.Against(ctx, attempt, answer); {
	case before.Verdict.Rejected() && after.Verdict.Rejected():
		return BothWrong, after
	case before.Verdict.Rejected():
		return OldWrong, before
	case after.Verdict.Rejected():
		return NewWrong, after
	}
	return "", ruling
}
