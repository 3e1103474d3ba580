package runner

import (
	"context"
	"errors"
	"io"
	"os"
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

// connect returns two sides, each of which reads what the other writes.
func connect() (a, b *side, disconnect func(), err error) {
	toA, err1 := newPipe()
	toB, err2 := newPipe()
	disconnect = func() {
		toA.close()
		toB.close()
	}
	return &side{stdin: toA, stdout: toB}, &side{stdin: toB, stdout: toA}, disconnect, errors.Join(err1, err2)
}

// start runs the side in the background. run gets a command in which only the standard streams are set.
func (s *side) start(ctx context.Context, run func(context.Context, proc.Command) error) {
	ctx, s.stop = context.WithCancel(ctx)
	s.done = make(chan struct{})
	streams := proc.Command{Stdin: s.stdin.read, Stdout: s.stdout.write}
	if lent := s.stdout.lent; lent != nil {
		streams.Stdout, streams.HandedOver = lent, func() { lent.Close() }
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

// A pipe leads straight from one side to the other. The judge holds both of its ends open, so the reader
// sees the end of its input only when the judge chooses. That leaves no doubt about which side ended first.
type pipe struct {
	read, write *os.File
	// lent is a second write end, for the writer, and the judge can tell when it has been closed.
	// Where the system cannot provide one it is nil, and the writer shares the judge's.
	lent *os.File

	closedAt time.Time // when the writer was first seen to have closed its end
	ended    bool      // the judge has closed its own write end
}

// newPipe returns a pipe that can be closed, even with an error.
func newPipe() (*pipe, error) {
	read, write, err := os.Pipe()
	if err != nil {
		return &pipe{}, err
	}
	return &pipe{read: read, write: write, lent: lendWriteEnd(write)}, nil
}

// passOnClose ends the pipe if the writer closed its end at least delay ago. It must be called again and again.
func (p *pipe) passOnClose(delay time.Duration) {
	switch {
	case p.lent == nil || p.ended:
	case p.closedAt.IsZero():
		if isLentEndClosed(p.write) {
			p.closedAt = time.Now()
		}
	case time.Since(p.closedAt) >= delay:
		p.end()
	}
}

// end lets the reader see the end of its input.
func (p *pipe) end() {
	p.write.Close()
	p.lent.Close() // harmless if it is nil or closed
	p.ended = true
}

func (p *pipe) close() {
	p.end()
	p.read.Close()
}
