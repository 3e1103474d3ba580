package runner

import (
	"context"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

// checkByInteractor runs the program against the interactor, and decides which of them is at fault.
func (w *Worker) checkByInteractor(ctx context.Context, test Test) (Result, error) {
	i, err := w.runInteraction(ctx, test)
	if err == nil && i.program.Idle && !i.interactor.timedOut && i.interactor.CPU > i.program.Wall/4 {
		// The program may have been waiting for a busy interactor, so it gets more time to wait.
		test.Clock.Wall += toolTime
		i, err = w.runInteraction(ctx, test)
	}
	switch {
	case err != nil:
		return i.program, err
	case i.decidedFirst:
		i.program.Idle = false
		return i.decision.applyTo(i.program), nil
	case i.program.Idle:
		return i.idleResult(), nil
	case i.program.Verdict != verdict.AC:
		return i.program, nil
	case i.decision.verdict != verdict.AC:
		return i.decision.applyTo(i.program).withThreadCrash(), nil
	case w.job.Checker == nil:
		return i.program, nil
	}
	return w.checkTranscript(ctx, test, i.files, i.program)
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

// checkTranscript gives the checker what a testlib interactor wrote for it.
func (w *Worker) checkTranscript(ctx context.Context, test Test, written protocol.Files, result Result) (Result, error) {
	files, err := w.checker.writeFiles(test, w.job.Check.Verbatim())
	if err != nil {
		return result, err
	}
	var transcript casefile.Data
	if isPlainFile(written.Output) {
		transcript = casefile.File(written.Output)
	}
	if err := transcript.Save(files.Output, true); err != nil {
		return result, err
	}
	return w.askChecker(ctx, files, result)
}
