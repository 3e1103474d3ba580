package runner

import (
	"context"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

// interact judges the program by its conversation with the interactor.
func (w *Worker) interact(ctx context.Context, test Test) (Result, error) {
	c, err := w.converse(ctx, test)
	if err == nil && c.program.Idle && !c.jury.hung && c.jury.CPU > c.program.Wall/4 {
		// The interactor's work is not the program's idleness.
		test.Clock.Wall += toolTime
		c, err = w.converse(ctx, test)
	}
	switch {
	case err != nil:
		return c.program, err
	case c.overruled:
		c.program.Idle = false
		return c.word.applyTo(c.program), nil
	case c.program.Idle:
		return c.blameForSilence(), nil
	case c.program.Verdict != verdict.AC:
		return c.program, nil
	case c.word.verdict != verdict.AC:
		return c.word.applyTo(c.program).blameLostThread(), nil
	case w.job.Checker == nil:
		return c.program, nil
	}
	return w.checkTranscript(ctx, test, c.files, c.program)
}

// blameForSilence decides who kept an idle program waiting.
func (c conversation) blameForSilence() Result {
	switch {
	case c.jury.hung:
		return c.word.applyTo(c.program)
	case c.jury.CPU > c.program.Wall/2:
		return ruling{verdict: verdict.JE, reason: "the interactor is so slow that the submission ran out of time waiting for it"}.applyTo(c.program)
	}
	c.program.Reason = "idle until the wall-clock limit: it and the interactor may each be waiting for the other; flush the output after each line"
	return c.program
}

// checkTranscript gives the checker what a testlib interactor wrote for it.
func (w *Worker) checkTranscript(ctx context.Context, test Test, written protocol.Files, result Result) (Result, error) {
	files, err := w.checker.layOut(test, w.job.Verbatim())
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
