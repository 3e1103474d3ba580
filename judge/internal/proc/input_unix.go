//go:build unix && !linux

package proc

import (
	"errors"
	"io"
	"os"
)

// NewInput copies r to a seekable, mappable, read-only file that has no name,
// positioned at its start. The caller closes it.
func NewInput(r io.Reader) (*os.File, error) {
	w, err := os.CreateTemp("", "judge-input-")
	if err != nil {
		return nil, err
	}
	defer w.Close()
	f, err := os.Open(w.Name())
	if err = errors.Join(err, os.Remove(w.Name()), fill(w, r)); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}
