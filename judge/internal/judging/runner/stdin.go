package runner

import (
	"io"
	"os"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
)

// maxReadAhead is the largest input that is copied in advance. The copying holds up the
// reading of the running program's output, so it must be brief.
const maxReadAhead = 64 << 10

// readAhead copies a small input while the judge would otherwise only wait for a program.
func (w *Worker) readAhead(path string) {
	if input := casefile.File(path); path != "" && input.Size() <= maxReadAhead {
		w.ahead.Close()
		w.aheadPath = path
		w.ahead, _ = copyOf(input, w.job.Check.Verbatim()) // its own test will report any error
	}
}

// stdin gives the program a copy of its input, so that it never holds the case file itself.
func (w *Worker) stdin(test Test) (stdin *os.File, release func(), err error) {
	switch {
	case test.Typed != nil:
		return typedInput(test.Typed)
	case test.HoldOpen:
		return w.neverEndingInput(test.Input)
	case w.ahead != nil && w.aheadPath == test.Input.Path:
		stdin, w.ahead = w.ahead, nil
	default:
		stdin, err = copyOf(test.Input, w.job.Check.Verbatim())
	}
	return stdin, func() { stdin.Close() }, err
}

// copyOf returns a temporary file with the content of data, to serve as a standard input.
func copyOf(data casefile.Data, verbatim bool) (*os.File, error) {
	input, err := data.Open(verbatim)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	return proc.NewInput(input)
}

// neverEndingInput feeds data through a pipe that stays open, so that reading past the end blocks.
func (w *Worker) neverEndingInput(data casefile.Data) (stdin *os.File, release func(), err error) {
	input, err := data.Open(w.job.Check.Verbatim())
	if err != nil {
		return nil, nil, err
	}
	stdin, feed, err := os.Pipe()
	if err != nil {
		input.Close()
		return nil, nil, err
	}
	go func() {
		defer input.Close()
		_, _ = io.Copy(feed, input) // fails when the program leaves some unread
	}()
	return stdin, func() { stdin.Close(); feed.Close() }, nil
}

// typedInput feeds the program through a pipe, so that it never holds the user's terminal.
func typedInput(typed io.Reader) (stdin *os.File, release func(), err error) {
	stdin, feed, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	go func() {
		defer feed.Close()
		_, _ = io.Copy(feed, typed) // fails when the program has ended
	}()
	return stdin, func() { stdin.Close() }, nil
}
