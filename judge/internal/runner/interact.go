package runner

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/protocol"
	"cpjudge/judge/internal/verdict"
)

// lastWords is how long one side may still take to end by itself once the other has.
// An interactor may answer "wrong" a moment before it exits, and the submission crash on reading that.
const lastWords = 200 * time.Millisecond

// A side is one of the two programs in an interaction.
type side struct {
	stdin, stdout *os.File
	done          chan struct{}
	err           error
}

// start runs the side in the background.
func (s *side) start(run func() error) {
	s.done = make(chan struct{})
	go func() {
		defer close(s.done)
		s.err = run()
	}()
}

// endsWithin waits for the side to end, for at most d.
func (s *side) endsWithin(d time.Duration) bool {
	select {
	case <-s.done:
		return true
	case <-time.After(d):
		return false
	}
}

// hangUp lets the other side see that this one has ended. Until then the judge
// holds both pipes open, so the order of events is never in doubt, and it goes
// on reading so that nobody dies of a closed pipe.
func (s *side) hangUp() {
	s.stdout.Close()
	go io.Copy(io.Discard, s.stdin) //nolint:errcheck // ends when the pipe is closed
}

func connect() (a, b *side, disconnect func(), err error) {
	a, b = &side{}, &side{}
	var err1, err2 error
	a.stdin, b.stdout, err1 = os.Pipe()
	b.stdin, a.stdout, err2 = os.Pipe()
	disconnect = func() {
		for _, end := range []*os.File{a.stdout, b.stdout, a.stdin, b.stdin} {
			end.Close()
		}
	}
	return a, b, disconnect, errors.Join(err1, err2)
}

// interact runs the program in conversation with the interactor.
func (w *Worker) interact(ctx context.Context, test Test) (Result, error) {
	files, err := w.interactor.layOut(test, w.job.Verbatim())
	if err != nil {
		return Result{}, err
	}
	program, jury, disconnect, err := connect()
	defer disconnect()
	if err != nil {
		return Result{}, err
	}

	programCtx, stopProgram := context.WithCancel(ctx)
	defer stopProgram()
	var result Result
	program.start(func() error {
		outcome, err := w.spawn(programCtx, proc.Command{Stdin: program.stdin, Stdout: program.stdout}, test.Clock)
		result = w.conduct(outcome, test.Clock)
		return err
	})
	var run ToolRun
	jury.start(func() (err error) {
		command := w.interactor.command(w.job.Protocol.Args(files, w.job.CheckerArgs))
		command.Stdin, command.Stdout = jury.stdin, jury.stdout
		command.Limits.CPU += test.Clock.CPU
		command.Limits.Wall += test.Clock.Wall
		run, err = w.interactor.run(ctx, command)
		return err
	})

	juryFirst := false
	select {
	case <-jury.done:
		juryFirst = true
	case <-program.done:
		juryFirst = result.Verdict == verdict.RE && jury.endsWithin(lastWords)
	}
	if !juryFirst {
		program.hangUp()
		<-jury.done
	}
	word := w.ruling("interactor", run, files)
	overruled := juryFirst && (jury.err != nil || word.verdict != verdict.AC)
	jury.hangUp()
	if overruled && !program.endsWithin(lastWords) {
		stopProgram()
	}
	<-program.done

	switch {
	case jury.err != nil:
		return result, jury.err
	case overruled:
		result.Idle = false
		return word.applyTo(result), nil
	case program.err != nil:
		return result, program.err
	case result.Idle:
		return blameForSilence(result, run, word), nil
	case result.Verdict != verdict.AC:
		return result, nil
	case word.verdict != verdict.AC || w.job.Checker == nil:
		return word.applyTo(result), nil
	}
	return w.checkTranscript(ctx, test, files, result)
}

// blameForSilence decides who kept an idle program waiting.
func blameForSilence(result Result, run ToolRun, word ruling) Result {
	switch {
	case run.Fault != "":
		return word.applyTo(result)
	case run.CPU > result.Wall/2:
		return ruling{verdict: verdict.JE, reason: "the interactor is so slow that the submission ran out of time waiting for it"}.applyTo(result)
	}
	result.Reason = "idle until the wall-clock limit: it and the interactor may each be waiting for the other; flush the output after each line"
	return result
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
