package runner

import (
	"io"
	"os"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
)

// maxReadAhead keeps reading ahead so brief that the running program never waits for it.
const maxReadAhead = 64 << 10

// readyInput is the copy of an input file that no program has had yet.
type readyInput struct {
	path string
	file *os.File
}

func (r *readyInput) discard() {
	if r.file != nil {
		r.file.Close()
	}
	*r = readyInput{}
}

// readAhead copies a small input while the judge would otherwise only wait for a program.
func (w *Worker) readAhead(path string) {
	if input := casefile.File(path); path != "" && input.Size() <= maxReadAhead {
		w.ahead.discard()
		if file, err := w.copyOf(input); err == nil { // its own test will meet the error again
			w.ahead = readyInput{path, file}
		}
	}
}

// stdin gives the program a copy of its input, so that it never holds the case file itself.
func (w *Worker) stdin(test Test) (stdin *os.File, release func(), err error) {
	switch {
	case test.HoldOpen:
		return w.heldOpen(test.Input)
	case w.ahead.file != nil && w.ahead.path == test.Input.Path:
		stdin, w.ahead = w.ahead.file, readyInput{}
	default:
		stdin, err = w.copyOf(test.Input)
	}
	return stdin, func() { stdin.Close() }, err
}

func (w *Worker) copyOf(data casefile.Data) (*os.File, error) {
	input, err := data.Open(w.job.Verbatim())
	if err != nil {
		return nil, err
	}
	defer input.Close()
	return proc.NewInput(input)
}

func (w *Worker) heldOpen(data casefile.Data) (stdin *os.File, release func(), err error) {
	input, err := data.Open(w.job.Verbatim())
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
