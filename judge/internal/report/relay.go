package report

import (
	"bytes"
	"cmp"
	"io"
	"os"

	"golang.org/x/term"

	"cpjudge/judge/internal/base/text"
)

const maxRelayedLine = 64 << 10

// Relay passes a program's output on. It escapes control characters for a terminal, but not for a pipe or a file.
type Relay struct {
	out      io.Writer
	terminal bool
	rewrite  func(string) string
	partial  []byte // a line not yet ended
	err      error  // of the first write that failed
}

// NewRelay returns a Relay to out. If rewrite is not nil, whole lines go through it.
func NewRelay(out *os.File, rewrite func(string) string) *Relay {
	return &Relay{out: out, terminal: term.IsTerminal(int(out.Fd())), rewrite: rewrite}
}

func (r *Relay) Write(p []byte) (int, error) {
	if !r.terminal && r.rewrite == nil {
		n, err := r.out.Write(p)
		r.err = cmp.Or(r.err, err)
		return n, err
	}
	r.partial = append(r.partial, p...)
	end := bytes.LastIndexByte(r.partial, '\n') + 1
	if len(r.partial)-end > maxRelayedLine {
		end = len(r.partial)
	}
	lines := string(r.partial[:end])
	r.partial = append(r.partial[:0], r.partial[end:]...)
	return len(p), r.pass(lines)
}

// Close ends a last line that the program left open, so that what follows starts on its own.
// It fails if any of the output was lost.
func (r *Relay) Close() error {
	if len(r.partial) == 0 {
		return r.err
	}
	return r.pass(string(r.partial) + "\n")
}

func (r *Relay) pass(lines string) error {
	if r.rewrite != nil {
		lines = r.rewrite(lines)
	}
	if r.terminal {
		lines = text.EscapeLines(lines)
	}
	_, err := io.WriteString(r.out, lines)
	r.err = cmp.Or(r.err, err)
	return r.err
}
