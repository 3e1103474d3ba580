package runner

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

// lastWords is how long an interactor may still take to end once the submission has crashed.
// It may answer "wrong" a moment before it exits, and the submission crash on reading that.
const lastWords = 200 * time.Millisecond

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

// hangUp lets the other side see that this one has ended. Until then the judge
// holds both pipes open, so the order of events is never in doubt, and it goes
// on reading so that nobody dies of a closed pipe.
func (s *side) hangUp() {
	s.stdout.Close()
	go io.Copy(io.Discard, s.stdin) //nolint:errcheck // ends when the pipe is closed
}

// finish waits for the side to end, and stops it first if what it does no longer matters.
func (s *side) finish(matters bool, other *side) {
	if matters {
		other.hangUp()
	} else {
		s.stop()
	}
	if <-s.done; !matters {
		s.err = nil
	}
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

// A conversation is how the two sides of an interaction ended.
type conversation struct {
	files     protocol.Files
	program   Result
	jury      ToolRun
	word      ruling // the jury's
	overruled bool   // the jury ended first, and did not accept
}

// converse runs the program and the interactor, each on the other's output.
func (w *Worker) converse(ctx context.Context, test Test) (c conversation, err error) {
	if c.files, err = w.interactor.layOut(test, w.job.Verbatim()); err != nil {
		return c, err
	}
	program, jury, disconnect, err := connect()
	defer disconnect()
	if err != nil {
		return c, err
	}
	program.start(ctx, func(ctx context.Context) error {
		outcome, err := w.spawn(ctx, proc.Command{Stdin: program.stdin, Stdout: program.stdout}, test.Clock)
		c.program = w.conduct(outcome, test.Clock)
		return err
	})
	jury.start(ctx, func(ctx context.Context) (err error) {
		command := w.interactor.command(w.job.Protocol.Args(c.files, w.job.CheckerArgs))
		command.Stdin, command.Stdout = jury.stdin, jury.stdout
		command.Limits.CPU += test.Clock.CPU
		command.Limits.Wall += test.Clock.Wall
		c.jury, err = w.interactor.run(ctx, command)
		c.word = w.ruling("interactor", w.job.Interactor, c.jury, c.files)
		return err
	})

	juryFirst := true
	select {
	case <-jury.done:
	case <-program.done:
		juryFirst = c.program.Verdict == verdict.RE && jury.endsWithin(lastWords)
	}
	if juryFirst {
		c.overruled = c.word.verdict != verdict.AC
		program.finish(jury.err == nil && !c.overruled, jury)
	} else {
		jury.finish(program.err == nil && (c.program.Verdict == verdict.AC || c.program.Idle), program)
	}
	return c, errors.Join(jury.err, program.err)
}
