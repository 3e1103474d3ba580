package compare

import (
	"context"
	"errors"

	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/rules/verdict"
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
	// Concealed means that Case is hidden, and that nothing of it is in Example.
	Concealed bool

	// Example is the smallest input that may be shown, if any may.
	Example *verdict.Counterexample
	FromOld bool // Example's Got is OLD's output, not NEW's
	// Found is set if Example is not part of a stored case.
	Found *stress.Counterexample
	// Oracle names the program that said who is wrong and gave Example's expected output, if one did.
	Oracle string

	keep *keepsake // nil if there is nothing new to store, or no answer to store with it
}

// A keepsake is a failing input that can become a case.
type keepsake struct {
	*verdict.Counterexample
	hidden  bool
	vouched bool // its answer is not merely one of the two programs' own
}

// Keep stores the small failing input as a case of p, and returns its name.
func (d *Difference) Keep(p *harness.Problem) (string, error) {
	switch {
	case d.keep == nil && d.Case == nil:
		return "", errors.New("no program gives this input's answer; take the input from --json")
	case d.keep == nil:
		return "", errors.New("the failing input is a stored case already")
	case !d.keep.vouched && p.NeedsAnswers():
		p.Warn("the saved answer is one of the two programs' own, and no oracle vouches for it; check it")
	}
	return p.Keep([]byte(d.keep.Input), []byte(d.keep.Expected), d.keep.hidden)
}

// Keepable reports whether Keep has something new to store.
func (d *Difference) Keepable() bool { return d.keep != nil }

// show makes an outcome on the input that was found d's example.
func (d *Difference) show(outcome stress.Outcome, fromOld bool) {
	d.Example = &verdict.Counterexample{Input: string(d.Found.Input), Expected: string(outcome.Expected), Got: string(outcome.Output), Evidence: outcome.Evidence}
	d.Example.Evidence.Message = outcome.Message()
	d.Verdict, d.FromOld = outcome.Verdict, fromOld
	if outcome.Standard != nil || !outcome.Tried.NeedsAnswers() {
		d.keep = &keepsake{Counterexample: d.Example, vouched: d.Oracle != ""}
	}
}

// arbitrate has the oracle say which side is wrong. Without its word, only a crash
// or a broken limit is blamed, and the expected output is the other program's.
func (c *Comparison) arbitrate(ctx context.Context, found *stress.Counterexample) *Difference {
	d, outcome := &Difference{Found: found}, found.Outcome
	if found.Verdict != verdict.WA || found.Tried.Interactor != nil {
		if d.Wrong = NewWrong; found.Tried == c.old {
			d.Wrong = OldWrong
		}
	}
	if wrong, ruling := c.askOracle(ctx, found.Input); wrong != "" {
		d.Wrong, d.Oracle, outcome = wrong, ruling.Standard.Name, ruling
	}
	d.show(outcome, outcome.Tried == c.old)
	return d
}

// illustrate gives the failure of a stored case a smaller or a fresh input
// as its example, unless that input seems to show some other fault.
func (c *Comparison) illustrate(ctx context.Context, stored *Difference, found *stress.Counterexample) *Difference {
	d := c.arbitrate(ctx, found)
	if d.Wrong == "" && stored.Wrong != BothWrong {
		if d.Wrong = stored.Wrong; d.FromOld != stored.FromOld {
			d.show(c.reverse(ctx, found), stored.FromOld)
		}
	}
	if d.Wrong != stored.Wrong || d.Verdict != stored.Verdict {
		return stored
	}
	d.Case, d.Concealed = stored.Case, stored.Concealed
	switch {
	case stored.Concealed: // then the example is fresh, and gives nothing away
	case d.Oracle == "":
		d.keep = stored.keep
	default:
		d.keep.hidden = stored.Case.Hidden
	}
	return d
}

// reverse holds the program that gave the answer to the output of the one that was tried.
func (c *Comparison) reverse(ctx context.Context, found *stress.Counterexample) stress.Outcome {
	player := stress.NewPlayer(c.problem.Runner, found.Standard)
	defer player.Close()
	return player.Against(ctx, stress.Attempt{Input: found.Input}, found.Outcome)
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
