package runner

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/rules/verdict"
)

// To record a dialogue, the judge must pass each line on itself, which is slower than a straight pipe.
// So a case's verdict and time never come from a recorded run.

// AddDialogue runs a failed test of an interactive problem again, and adds the end of the dialogue to its evidence.
// A program or an interactor that draws random numbers may end otherwise the second time, and the dialogue then says so.
func (r *Runner) AddDialogue(ctx context.Context, job Job, test Test, failure *verdict.Case) {
	if job.Interactor == nil {
		return
	}
	w := r.NewWorker(job)
	defer w.Close()
	test.recorder, test.Clock = &recorder{}, ClockFor(job.TimeLimit)
	if failure.Verdict != verdict.TLE {
		test.Clock = ClockFor(2 * job.TimeLimit) // the recording must not be what stops it
	}
	again := w.Judge(ctx, test)
	// The evidence of a counterexample may or may not include the reason.
	sameWords := failure.Message() == again.Message() || failure.Message() == again.Evidence.Message
	dialogue := test.recorder.close()
	if again.Idle && test.recorder.bytes > 0 {
		dialogue.Lines += "(nothing more was sent)\n"
	}
	switch {
	case again.Verdict == verdict.Skip:
		return
	case again.Verdict != failure.Verdict: // its lines would mislead
		dialogue = verdict.Dialogue{Lines: fmt.Sprintf("(none: a second run, made to record it, gave %s)\n", again.Verdict)}
	case !sameWords:
		dialogue.Lines += fmt.Sprintf("(of a second run: %s)\n", text.Excerpt(cmp.Or(again.Message(), string(again.Verdict)), 1, keptWidth))
	}
	failure.Evidence.Dialogue = dialogue
}

// AddDialogueTo is AddDialogue for a counterexample, which was cut from the named case or else from none.
func (r *Runner) AddDialogueTo(ctx context.Context, job Job, caseName string, c *verdict.Counterexample) {
	failure := verdict.Case{Verdict: c.Verdict, Evidence: c.Evidence}
	r.AddDialogue(ctx, job, TestOf(c, caseName), &failure)
	c.Evidence = failure.Evidence
}

// briefDialogue is how many bytes can be recorded without a change to the time, or to when a pipe is full.
const briefDialogue = 4 << 10

// JudgesDialogue reports whether the AC of Converse is a full verdict, for the named case or else for an input that is none.
// A checker may need the case's expected file or its group, so it is not asked about any other input.
func (j Job) JudgesDialogue(caseName string) bool {
	return j.Interactor != nil && (j.Checker == nil || caseName != "")
}

// Converse runs the program against the interactor, and writes all of the dialogue to lines as it goes on.
// After a long dialogue, the result is that of a second run.
func (w *Worker) Converse(ctx context.Context, test Test, lines io.Writer) Result {
	try := w.Judge
	if !w.job.JudgesDialogue(test.Case) {
		try = w.Answer
	}
	recorded := test
	recorded.recorder, recorded.Clock = &recorder{live: lines}, ClockFor(w.job.TimeLimit)
	shown := try(ctx, recorded)
	recorded.recorder.close()
	if recorded.recorder.bytes <= briefDialogue {
		return shown
	}
	test.Stderr = nil // it has been shown once
	result := try(ctx, test)
	if result.Verdict != shown.Verdict || result.Message() != shown.Message() {
		result.Note = "this verdict is of a second run, which was not slowed by showing the dialogue; the one above ended otherwise, with " + string(shown.Verdict)
	}
	return result
}
