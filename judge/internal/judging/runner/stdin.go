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

// preparedInput is a copy of an input file, made in advance for the next test.
type preparedInput struct {
	path string
	file *os.File
}

func (r *preparedInput) discard() {
	if r.file != nil {
		r.file.Close()
	}
	*r = preparedInput{}
}

// readAhead copies a small input while the judge would otherwise only wait for a program.
func (w *Worker) readAhead(path string) {
	if input := casefile.File(path); path != "" && input.Size() <= maxReadAhead {
		w.prepared.discard()
		if file, err := w.copyOf(input); err == nil { // if not, its own test will report the error
			w.prepared = preparedInput{path, file}
		}
	}
}

// stdin gives the program a copy of its input, so that it never holds the case file itself.
func (w *Worker) stdin(test Test) (stdin *os.File, release func(), err error) {
	switch {
	case test.HoldOpen:
		return w.neverEndingInput(test.Input)
	case w.prepared.file != nil && w.prepared.path == test.Input.Path:
		stdin, w.prepared = w.prepared.file, preparedInput{}
	default:
		stdin, err = w.copyOf(test.Input)
	}
	return stdin, func() { stdin.Close() }, err
}

func (w *Worker) copyOf(data casefile.Data) (*os.File, error) {
	input, err := data.Open(w.job.Check.Verbatim())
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
