package runner

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	// rejectionGrace is how long an interactor may still take to exit after the submission has crashed.
	// It may print "wrong" just before it exits, and the submission may crash on reading that: a WA, not an RE.
	rejectionGrace = 200 * time.Millisecond
	// exitGrace takes its place once the submission has seen the interactor close its stdout. On a busy
	// machine that may be the first sign of the interactor's exit, and the submission may fail because of it.
	exitGrace = 2 * time.Second
	// closeCheckInterval is how often the judge looks whether a side has closed its stdout.
	closeCheckInterval = 10 * time.Millisecond
)

// An interaction records how a program and its interactor ended.
type interaction struct {
	files      protocol.Files
	program    Result
	interactor ToolRun
	decision   toolVerdict // the interactor's
	// decidedFirst means that the interactor rejected or failed while the program was still running.
	decidedFirst bool
}

// runInteraction runs the program and the interactor, each on the other's output.
func (w *Worker) runInteraction(ctx context.Context, test Test) (i interaction, err error) {
	i.files, err = w.interactor.writeFiles(test, w.job.Check.Verbatim())
	if err != nil {
		return i, err
	}
	program, interactor, disconnect, err := connect(test.recorder)
	defer disconnect()
	if err != nil {
		return i, err
	}
	program.start(ctx, func(ctx context.Context, streams proc.Command) error {
		streams.Stderr = test.Stderr
		outcome, err := w.spawn(ctx, streams, test.Clock)
		i.program = w.classifyExit(outcome, test.Clock)
		return err
	})
	interactor.start(ctx, func(ctx context.Context, streams proc.Command) (err error) {
		role := w.interactorRole()
		command := role.command(role.newCall(i.files))
		command.Stdin, command.Stdout, command.HandedOver = streams.Stdin, streams.Stdout, streams.HandedOver
		command.Limits.CPU += test.Clock.CPU
		command.Limits.Wall += test.Clock.Wall
		i.interactor, err = role.execute(ctx, command)
		i.decision = role.readVerdict(i.interactor, i.files)
		return err
	})
	if i.awaitFirstEnd(program, interactor) == interactor {
		i.settleProgram(program, interactor, test.Clock)
	} else if program.err == nil && (i.program.Verdict == verdict.AC || i.program.Idle) {
		interactor.finishAfter(program)
	} else {
		interactor.abandon()
	}
	return i, errors.Join(interactor.err, program.err)
}

// awaitFirstEnd returns the side that counts as having ended first. Until then, it lets each side see the other close its stdout.
func (i *interaction) awaitFirstEnd(program, interactor *side) *side {
	ticker := time.NewTicker(closeCheckInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			// An exit closes stdout too. The delays let the judge learn of the exit first.
			interactor.stdout.passOnClose(closeCheckInterval)
			program.stdout.passOnClose(rejectionGrace)
		case <-interactor.done:
			return interactor
		case <-program.done:
			failed := i.program.Verdict != verdict.AC && !i.program.Idle
			if failed && interactor.stdout.ended && interactor.endsWithin(exitGrace) ||
				i.program.Verdict == verdict.RE && interactor.endsWithin(rejectionGrace) {
				return interactor
			}
			return program
		}
	}
}

// settleProgram ends the program, after the interactor has ended first.
func (i *interaction) settleProgram(program, interactor *side, clock Clock) {
	switch {
	case interactor.err == nil && i.decision.verdict == verdict.AC:
		program.finishAfter(interactor)
	case interactor.err == nil && i.decision.verdict == verdict.JE && program.stdout.ended:
		// The program may have broken the interactor by closing its stdout early, and that must not hide a failure
		// of its own. But once it sees the interactor's end, only idling cannot be the interactor's doing.
		endedUnaware := !interactor.stdout.ended && program.endsWithin(clock.Wall/2)
		program.finishAfter(interactor)
		i.decidedFirst = !endedUnaware && !i.program.Idle
	default:
		program.abandon()
		i.decidedFirst = true
	}
}

// interact runs the program against the interactor, and decides which of them is at fault.
// It also returns the transcript: what the interactor wrote for the checker, if there is one.
func (w *Worker) interact(ctx context.Context, test Test) (result Result, transcript casefile.Data, err error) {
	i, err := w.runInteraction(ctx, test)
	if err == nil && i.program.Idle && !i.interactor.timedOut && i.interactor.CPU > i.program.Wall/4 {
		// The program may have been waiting for a busy interactor, so it gets more time to wait.
		test.Clock.Wall += w.job.ToolTimeLimit()
		test.recorder.restart()
		i, err = w.runInteraction(ctx, test)
	}
	if err != nil {
		return i.program, transcript, err
	}
	result = i.result()
	if w.job.Checker != nil && isPlainFile(i.files.Output) {
		transcript = casefile.File(i.files.Output)
		result.Output, err = deliver(transcript, test)
	}
	return result, transcript, err
}

// deliver gives a transcript to test.Stdout, and returns as much of it as the test keeps.
func deliver(transcript casefile.Data, test Test) ([]byte, error) {
	if test.Keep == 0 && test.Stdout == nil {
		return nil, nil
	}
	file, err := transcript.Open(true)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	kept := prefixBuffer{room: test.Keep}
	_, err = io.Copy(io.MultiWriter(&kept, cmp.Or(test.Stdout, io.Discard)), file)
	return kept.data, err
}

// result is the verdict on the interaction itself, before any checker is asked.
func (i interaction) result() Result {
	switch {
	case i.decidedFirst:
		i.program.Idle = false
		return i.decision.applyTo(i.program)
	case i.program.Idle:
		return i.idleResult()
	case i.program.Verdict == verdict.AC && i.decision.verdict != verdict.AC:
		return i.decision.applyTo(i.program).withThreadCrash()
	}
	return i.program
}

// idleResult judges a program that waited until the wall-clock limit: JE if the interactor kept it waiting, else TLE.
func (i interaction) idleResult() Result {
	switch {
	case i.interactor.timedOut:
		return i.decision.applyTo(i.program)
	case i.interactor.CPU > i.program.Wall/2:
		tooSlow := toolVerdict{verdict: verdict.JE, reason: "the interactor is so slow that the submission ran out of time waiting for it"}
		return tooSlow.applyTo(i.program)
	}
	i.program.Reason = "idle until the wall-clock limit: it and the interactor may each be waiting for the other; flush the output after each line"
	return i.program
}

// checkByInteractor runs the interaction, and has the checker judge its transcript if there is a checker.
func (w *Worker) checkByInteractor(ctx context.Context, test Test) (Result, error) {
	result, transcript, err := w.interact(ctx, test)
	if err != nil || result.Verdict != verdict.AC || w.job.Checker == nil {
		return result, err
	}
	files, err := w.checker.writeFiles(test, w.job.Check.Verbatim())
	if err != nil {
		return result, err
	}
	if err := transcript.Save(files.Output, true); err != nil {
		return result, err
	}
	return w.askChecker(ctx, test, files, result)
}

// Answer runs the program to learn its answer to an input, which it delivers as the test's output. That is what
// the program prints or, in an interaction, what the interactor writes for the checker. The checker is not asked.
func (w *Worker) Answer(ctx context.Context, test Test) Result {
	if w.job.Interactor == nil {
		return w.Execute(ctx, test)
	}
	return w.timed(ctx, test, func(ctx context.Context, test Test) (Result, error) {
		result, _, err := w.interact(ctx, test)
		return result, err
	})
}
