package runner

import (
	"context"
	"errors"
	"io"
	"time"

	"cpjudge/judge/internal/proc"
)

// A side is one of the two programs in an interaction.
type side struct {
	stdin, stdout *pipe
	stop          func()
	done          chan struct{}
	err           error
}

// lastWordsTimeout bounds the wait for the end of a recording, since a process that escaped may hold a pipe open.
const lastWordsTimeout = time.Second

// connect returns two sides, each of which reads what the other writes. If r is not nil, it hears them.
func connect(r *recorder) (program, interactor *side, disconnect func(), err error) {
	toProgram, err1 := newPipe()
	toInteractor, err2 := newPipe()
	err = errors.Join(err1, err2)
	var taps []<-chan struct{}
	for by, p := range map[speaker]*pipe{byInteractor: toProgram, byProgram: toInteractor} {
		if r != nil && err == nil {
			var done <-chan struct{}
			done, err = p.tap(func(sent []byte) { r.hear(by, sent) })
			taps = append(taps, done)
		}
	}
	disconnect = func() {
		toProgram.close()
		toInteractor.close()
		for _, done := range taps {
			select {
			case <-done:
			case <-time.After(lastWordsTimeout):
			}
		}
	}
	return &side{stdin: toProgram, stdout: toInteractor}, &side{stdin: toInteractor, stdout: toProgram}, disconnect, err
}

// start runs the side in the background. run gets a command in which only the standard streams are set.
func (s *side) start(ctx context.Context, run func(context.Context, proc.Command) error) {
	ctx, s.stop = context.WithCancel(ctx)
	s.done = make(chan struct{})
	streams := proc.Command{Stdin: s.stdin.read, Stdout: s.stdout.write}
	if s.stdout.held != nil {
		streams.HandedOver = func() { s.stdout.write.Close() }
	}
	go func() {
		defer close(s.done)
		defer s.stop()
		s.err = run(ctx, streams)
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
func (s *side) finishAfter(other *side) {
	other.stdout.end()
	// Reading on keeps the side from being killed for writing to a closed pipe.
	go io.Copy(io.Discard, other.stdin.read) //nolint:errcheck // ends when the pipe is closed
	<-s.done
}

// abandon stops a side whose result no longer matters.
func (s *side) abandon() {
	s.stop()
	<-s.done
	s.err = nil
}
