package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

// A verdict against a program is believed only if its toolchain passes a trial: the language's trial program must run
// well in the same sandbox and under the same limits. A trial takes place when the first such verdict comes up, unless
// the program itself has shown as much.

// trialKey is all that decides the result of a trial within one command.
type trialKey struct {
	language string
	time     time.Duration
	memory   int64
}

// trialResult is how a trial program did.
type trialResult struct {
	verdict.Case       // WA means that it ended well, but with the wrong output
	err          error // why the toolchain seems broken; nil if it does not
}

// explains reports whether the trial shows the toolchain to be the cause of a program's failure. A run command may
// suit the users' programs and not the trial program, as when it names a class, so the two must have failed alike.
func (t trialResult) explains(failure verdict.Case, interactive bool) bool {
	switch {
	case t.Verdict == verdict.JE || t.Verdict == verdict.WA && interactive:
		return true
	case t.Verdict != verdict.RE:
		return t.Verdict == failure.Verdict
	case interactive && failure.Verdict == verdict.WA:
		// An interactor may reject what a failing runtime prints, before the crash itself is seen.
		return build.Alike(t.Evidence.Stderr, failure.Evidence.Stderr)
	}
	return failure.Verdict == verdict.RE && crashedAlike(t.Case, failure)
}

func crashedAlike(one, other verdict.Case) bool {
	return build.Alike(one.Evidence.Message, other.Evidence.Message) && build.Alike(one.Evidence.Stderr, other.Evidence.Stderr)
}

// judgesFault returns an error if the judge's side is to blame for the failure of a test.
func (w *Worker) judgesFault(ctx context.Context, test Test, failure Result) error {
	if err := cmp.Or(w.job.Program.CheckIntact(), w.job.Checker.CheckIntact(), w.job.Interactor.CheckIntact()); err != nil {
		return err
	}
	if failure.Verdict == verdict.RE && w.isolation != proc.Full { // at that level, the scratch folder is on no disk
		if err := build.TempDirFault(failure.Evidence.Stderr); err != nil {
			return err
		}
	}
	if w.hasPassed || failure.Verdict == verdict.WA && isBareAnswer(failure.printed) {
		return nil
	}
	if err := w.programToolchainFault(ctx, test, failure.Case); err != nil {
		return err
	}
	return w.toolToolchainFault(ctx, failure.Verdict)
}

// maxBareAnswer is how much of an output isBareAnswer needs.
const maxBareAnswer = 4 << 10

// isBareAnswer reports whether an output is only numbers, yes and no. A runtime's own messages have other words, so
// such an output shows that the program was started, and that nothing was added to it.
func isBareAnswer(output []byte) bool {
	return len(output) < maxBareAnswer && regexp.MustCompile(`(?i)^\s*(?:(?:-?\d[\d.]*|yes|no)\s*)+$`).Match(output)
}

// programToolchainFault returns an error if the trial of the program's language explains its failure.
func (w *Worker) programToolchainFault(ctx context.Context, test Test, failure verdict.Case) error {
	// A caller that stops a program early, or leaves it waiting for input, expects a TLE and takes it for no verdict.
	cutShort := failure.Verdict == verdict.TLE && test.Clock != Clock{} && (test.Clock.CPU < w.job.TimeLimit || test.HoldOpen)
	if test.reviewed != nil || !failure.Verdict.Rejected() || cutShort {
		return nil
	}
	trial := w.runner.trialFor(ctx, w.job.Program, w.job.TimeLimit, w.job.MemoryLimit)
	if !trial.explains(failure, w.job.Interactor != nil) {
		return nil
	}
	return trial.err
}

// toolToolchainFault returns an error if the interactor or the checker cannot be run at all. A checker that rejects
// has shown that it can, since no runtime fails in the words or with the status of a rejection.
func (w *Worker) toolToolchainFault(ctx context.Context, failure verdict.Verdict) error {
	if w.job.Interactor != nil && (failure == verdict.WA || failure == verdict.JE) {
		if err := w.runner.toolTrial(ctx, w.job.Interactor).err; err != nil {
			return fmt.Errorf("cannot run the interactor: %w", err)
		}
	}
	if failure != verdict.JE {
		return nil
	}
	if err := w.checker.ToolchainFault(ctx); err != nil {
		return fmt.Errorf("cannot run the checker: %w", err)
	}
	return nil
}

// ToolchainFault returns an error if t's runtime cannot start, and so ends with a status that may pass for a rejection.
// Call it before believing one, and not from within Share.
func (t *Tool) ToolchainFault(ctx context.Context) error {
	if t.program == nil {
		return nil
	}
	trial := t.runner.toolTrial(ctx, t.program)
	if trial.Verdict == verdict.WA {
		return nil // what a runtime prints does not change an exit status
	}
	return trial.err
}

func (r *Runner) toolTrial(ctx context.Context, tool *build.Program) trialResult {
	return r.trialFor(ctx, tool, toolTime, toolMemory)
}

// trialFor tries the toolchain of program under the given limits, once.
func (r *Runner) trialFor(ctx context.Context, program *build.Program, limit time.Duration, memory int64) trialResult {
	// If ctx ends, the verdict that the trial was to confirm is dropped, so the error is of no use.
	result, _ := r.trials.Get(ctx, trialKey{program.Language, limit, memory}, func() trialResult {
		var trial *build.Trial
		var err error
		r.Share(func() { trial, err = program.Trial(ctx) })
		if err != nil {
			return trialResult{verdict.Case{Verdict: verdict.JE}, err}
		}
		return r.runTrial(ctx, trial, limit, memory)
	})
	return result
}

// Try runs a trial under generous limits, and returns an error if it shows the toolchain to be broken.
func (r *Runner) Try(ctx context.Context, trial *build.Trial) error {
	return r.runTrial(ctx, trial, toolTime, toolMemory).err
}

// runTrial runs a trial, which may be nil, and decides what its end says of the toolchain.
func (r *Runner) runTrial(ctx context.Context, trial *build.Trial, limit time.Duration, memory int64) trialResult {
	if trial == nil {
		return trialResult{}
	}
	terms := Terms{TimeLimit: limit, MemoryLimit: memory, OutputLimit: toolOutput}
	result := r.runTrialProgram(ctx, trial.Program, terms)
	printed := strings.TrimSpace(string(result.Output))
	if result.Verdict == verdict.AC && printed == trial.Output || r.refusedAsInvalid(ctx, trial, terms, result) {
		return trialResult{}
	}
	var err error
	switch result.Verdict {
	case verdict.JE:
		err = errors.New(result.Reason)
	case verdict.TLE, verdict.MLE:
		remedy := "raise the limit"
		if inherited := proc.InheritedCause(); inherited != nil && result.Idle {
			remedy = "it may be that " + inherited.Error()
		}
		err = fmt.Errorf("in language %s, even a trivial program is %s; %s", trial.Program.Language, result.Reason, remedy)
	case verdict.AC:
		result.Verdict, err = verdict.WA, trial.Blame(fmt.Sprintf("it must print %q, but prints %q", trial.Output, printed))
	default:
		err = trial.Blame(cmp.Or(strings.TrimSpace(printed+"\n"+result.Evidence.Stderr), result.Message()))
	}
	return trialResult{result.Case, err}
}

// refusedAsInvalid reports whether result is no more than a sound runtime's refusal of an empty file.
func (r *Runner) refusedAsInvalid(ctx context.Context, trial *build.Trial, terms Terms, result Result) bool {
	switch {
	case trial.Missing == nil:
		return false
	case result.Verdict != verdict.RE:
		return result.Verdict == verdict.JE // the system itself will not start an empty file
	}
	missing := r.runTrialProgram(ctx, trial.Missing, terms)
	return !crashedAlike(result.Case, missing.Case) || !build.Alike(string(result.Output), string(missing.Output))
}

// runTrialProgram gives a program that runs out of time or memory a few more chances, since both vary from run to run.
func (r *Runner) runTrialProgram(ctx context.Context, program *build.Program, terms Terms) (result Result) {
	const chances, keep = 3, 4 << 10
	w := r.NewWorker(Job{Program: program, Terms: terms})
	defer w.Close()
	for range chances {
		result = w.measured(ctx, Test{Keep: keep}, w.execute)
		if !result.Verdict.OutOfTimeOrMemory() || result.Idle {
			break
		}
	}
	return result
}
