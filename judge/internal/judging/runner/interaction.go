package runner

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

// rejectionGrace is how long an interactor may still take to exit after the submission has crashed.
// It may print "wrong" just before it exits, and the submission may crash on reading that: a WA, not an RE.
const rejectionGrace = 200 * time.Millisecond

// A side is one of the two programs in an interaction.
type side struct {
	stdin, stdout *os.File
	stop          func()
	done          chan struct{}
	err           error
}

// start runs the side in the background.
func (s *side) start(ctx context.Context, run func(context.Context) error) {
	ctx, s.stop = context.WithCancel(ctx)
	s.done = make(chan struct{})
	go func() {
		defer close(s.done)
		defer s.stop()
		s.err = run(ctx)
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

// finishAfter lets the side run to its end, once the other side has ended.
//
// The judge holds both pipes open, so a side learns that the other has ended only here.
// That leaves no doubt about which of them ended first.
func (s *side) finishAfter(other *side) {
	other.stdout.Close()
	// Reading on keeps the side from being killed for writing to a closed pipe.
	go io.Copy(io.Discard, other.stdin) //nolint:errcheck // ends when the pipe is closed
	<-s.done
}

// abandon stops a side whose result no longer matters.
func (s *side) abandon() {
	s.stop()
	<-s.done
	s.err = nil
}

// connect returns two sides, each of which reads what the other writes.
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
	program, interactor, disconnect, err := connect()
	defer disconnect()
	if err != nil {
		return i, err
	}
	program.start(ctx, func(ctx context.Context) error {
		outcome, err := w.spawn(ctx, proc.Command{Stdin: program.stdin, Stdout: program.stdout}, test.Clock)
		i.program = w.classifyExit(outcome, test.Clock)
		return err
	})
	interactor.start(ctx, func(ctx context.Context) (err error) {
		command := w.interactor.command(w.job.Protocol.Args(i.files, w.job.CheckerArgs))
		command.Stdin, command.Stdout = interactor.stdin, interactor.stdout
		command.Limits.CPU += test.Clock.CPU
		command.Limits.Wall += test.Clock.Wall
		i.interactor, err = w.interactor.execute(ctx, command)
		i.decision = w.readVerdict("interactor", w.job.Interactor, i.interactor, i.files)
		return err
	})

	interactorFirst := true
	select {
	case <-interactor.done:
	case <-program.done:
		interactorFirst = i.program.Verdict == verdict.RE && interactor.endsWithin(rejectionGrace)
	}
	i.decidedFirst = interactorFirst && i.decision.verdict != verdict.AC
	switch {
	case interactorFirst && interactor.err == nil && !i.decidedFirst:
		program.finishAfter(interactor)
	case interactorFirst:
		program.abandon()
	case program.err == nil && (i.program.Verdict == verdict.AC || i.program.Idle):
		interactor.finishAfter(program)
	default:
		interactor.abandon()
	}
	return i, errors.Join(interactor.err, program.err)
}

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
