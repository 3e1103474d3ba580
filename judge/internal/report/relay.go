package report

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/term"

	"cpjudge/judge/internal/base/text"
)

const (
	maxRelayedLine = 64 << 10
	// promptDelay is how long the rest of a line is waited for, before a terminal is shown its start.
	promptDelay = 20 * time.Millisecond
)

// Relay passes a program's output on. It escapes control characters for a terminal, but not for a pipe or a file.
// It is safe for concurrent use.
type Relay struct {
	out      io.Writer
	terminal bool
	rewrite  func(string) string

	mu      sync.Mutex
	partial []byte      // the part of a line that has not been passed on
	midLine bool        // what has been passed on does not end with a newline
	prompt  *time.Timer // calls passPrompt; nil until it is needed
	err     error       // of the first write that failed
}

// NewRelay returns a Relay to out. If rewrite is not nil, whole lines go through it.
func NewRelay(out *os.File, rewrite func(string) string) *Relay {
	return &Relay{out: out, terminal: term.IsTerminal(int(out.Fd())), rewrite: rewrite}
}

func (r *Relay) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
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
	r.pass(end)
	if r.terminal && len(r.partial) > 0 && r.prompt == nil {
		r.prompt = time.AfterFunc(promptDelay, r.passPrompt)
	}
	return len(p), r.err
}

// passPrompt shows a line that has not ended, except for a last character that is not complete.
func (r *Relay) passPrompt() {
	r.mu.Lock()
	defer r.mu.Unlock()
	end := 0
	for utf8.FullRune(r.partial[end:]) {
		_, size := utf8.DecodeRune(r.partial[end:])
		end += size
	}
	r.pass(end)
	r.prompt = nil
}

// Close ends a last line that the program left open, so that what follows starts on its own.
// It fails if any of the output was lost.
func (r *Relay) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.partial) > 0 || r.midLine {
		r.partial = append(r.partial, '\n')
		r.pass(len(r.partial))
	}
	return r.err
}

// pass writes the first n bytes of r.partial.
func (r *Relay) pass(n int) {
	if n == 0 {
		return
	}
	lines := string(r.partial[:n])
	r.partial, r.midLine = append(r.partial[:0], r.partial[n:]...), !strings.HasSuffix(lines, "\n")
	if r.rewrite != nil {
		lines = r.rewrite(lines)
	}
	if r.terminal {
		lines = text.EscapeLines(lines)
	}
	_, err := io.WriteString(r.out, lines)
	r.err = cmp.Or(r.err, err)
}
