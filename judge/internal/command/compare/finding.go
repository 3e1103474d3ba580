package compare

import (
	"context"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// WrongProgram says which program is wrong. It is "" where nothing can tell.
type WrongProgram string

// The programs that may be to blame.
const (
	OldWrong  WrongProgram = "old"
	NewWrong  WrongProgram = "new"
	BothWrong WrongProgram = "both"
)

// Finding says why a comparison fails: the programs differ on some input, or NEW fails a stored case.
type Finding struct {
	Verdict verdict.Verdict
	Wrong   WrongProgram
	// Case is the stored case that failed, as it may be shown. It is nil if only a fresh input did.
	Case *verdict.Case
	// Concealed means that Case is hidden and --reveal was not given. An Example is then a fresh input.
	Concealed bool

	// Example is the smallest failing input that may be shown, if any may.
	Example *verdict.Counterexample
	FromOld bool // Example.Got is OLD's output, not NEW's
	// Oracle names the program that said who is wrong and gave Example.Expected, if one did.
	Oracle string

	// savable is what --save stores. It is nil if there is no new input, or no answer to store with it.
	savable *verdict.Counterexample
}

// Savable reports whether Save has something to store.
func (f *Finding) Savable() bool { return f.savable != nil }

// Save stores the failing input of f as a case, and returns its name. If it cannot, it warns the user and returns "".
func (c *Comparison) Save(f *Finding) string {
	switch {
	case f.savable != nil:
		return c.problem.Save(f.savable)
	case f.Case != nil:
		c.problem.Harness.Warn("nothing was saved: the failing input is a stored case already")
	default:
		c.problem.Harness.Warn("nothing was saved: no program gives this input's answer; take the input from --json")
	}
	return ""
}

// newFinding describes a program's failure on an input that is no stored case.
// oracle names the program that gave the expected output, or is "" if the other of the two did.
func (c *Comparison) newFinding(failure search.Outcome, wrong WrongProgram, oracle string) *Finding {
	f := &Finding{Verdict: failure.Verdict, Wrong: wrong, Example: failure.Counterexample(), FromOld: failure.Program == c.old, Oracle: oracle}
	if f.Example.Answer != verdict.NoAnswer {
		f.savable = f.Example
		if oracle == "" && c.problem.NeedsAnswers() {
			f.Example.Answer = verdict.UnconfirmedAnswer
		}
	}
	return f
}

// assignBlame has the oracle say which program is wrong on an input on which they differ. Without
// an oracle, a crash, a broken limit or an interactor's rejection still shows it, but different outputs do not.
func (c *Comparison) assignBlame(ctx context.Context, found search.Outcome) *Finding {
	if wrong, failure := c.askOracle(ctx, search.Attempt{Input: found.Input, Case: found.CaseName}); wrong != "" {
		failure.Shrinking = found.Shrinking
		return c.newFinding(failure, wrong, failure.AnsweredBy.Name)
	}
	switch {
	case found.Verdict == verdict.WA && (found.Program.Interactor == nil || found.Program.Checker != nil):
		return c.newFinding(found, "", "")
	case found.Program == c.old:
		return c.newFinding(found, OldWrong, "")
	}
	return c.newFinding(found, NewWrong, "")
}

// withExample adds a smaller or a fresh input to the finding from a stored case.
// If that input seems to show some other bug, it returns the finding as it is.
func (c *Comparison) withExample(ctx context.Context, stored *Finding, found search.Outcome) *Finding {
	f := c.assignBlame(ctx, found)
	if f.Wrong == "" && stored.Wrong != BothWrong {
		// Only the stored case tells which program is wrong, so Example.Got must be that program's output.
		if f.FromOld != stored.FromOld {
			found = c.swapRoles(ctx, found)
		}
		f = c.newFinding(found, stored.Wrong, "")
	}
	if f.Wrong != stored.Wrong || f.Verdict != stored.Verdict {
		return stored
	}
	f.Case, f.Concealed = stored.Case, stored.Concealed
	switch {
	case stored.Concealed: // the example is fresh, so it can be saved as a visible case
	case f.Oracle == "":
		f.savable = stored.savable // without an oracle, only the stored sub-case has a trusted answer
	default:
		f.savable.Hidden = stored.Case.Hidden
	}
	return f
}

// addDialogue gives the example of f the end of its dialogue, if the problem is interactive. f may be nil.
func (c *Comparison) addDialogue(ctx context.Context, f *Finding) {
	if f == nil || f.Example == nil || f.Example.Evidence.Dialogue.Lines != "" {
		return
	}
	job, caseName := c.new, ""
	if f.FromOld {
		job = c.old
	}
	if f.Case != nil && !f.Concealed {
		caseName = f.Case.Name
	}
	c.runner.AddDialogueTo(ctx, *job, caseName, f.Example)
}

// swapRoles checks the program that gave the expected output against the output of the other.
func (c *Comparison) swapRoles(ctx context.Context, found search.Outcome) search.Outcome {
	program := search.NewProgramRunner(c.runner, found.AnsweredBy)
	defer program.Close()
	swapped := program.RunAndCheck(ctx, search.Attempt{Input: found.Input, Case: found.CaseName}, found)
	swapped.Shrinking = found.Shrinking
	return swapped
}

// askOracle returns which program the oracle finds wrong, if either, and that one's failure: NEW's if both are wrong.
func (c *Comparison) askOracle(ctx context.Context, attempt search.Attempt) (wrong WrongProgram, failure search.Outcome) {
	job, err := c.problem.Trusted(ctx, harness.OracleFirst, c.old, c.new)
	if err != nil && ctx.Err() == nil {
		c.problem.Harness.Warn("cannot tell which side is wrong: " + err.Error())
	}
	if job == nil {
		return "", search.Outcome{}
	}
	oracle, both := search.NewProgramRunner(c.runner, job), c.newPair()
	defer oracle.Close()
	defer both.Close()
	answer := oracle.Answer(ctx, attempt)
	if answer.Verdict != verdict.AC {
		if ctx.Err() == nil {
			c.problem.Harness.Warn("the oracle " + job.Name + " has no answer for the input on which the two differ")
		}
		return "", search.Outcome{}
	}
	ofOld, ofNew := both.old.RunAndCheck(ctx, attempt, answer), both.new.RunAndCheck(ctx, attempt, answer)
	switch {
	case ofOld.Verdict.Rejected() && ofNew.Verdict.Rejected():
		return BothWrong, ofNew
	case ofOld.Verdict.Rejected():
		return OldWrong, ofOld
	case ofNew.Verdict.Rejected():
		return NewWrong, ofNew
	}
	return "", search.Outcome{}
}
