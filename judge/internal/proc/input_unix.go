//go:build unix && !linux

package proc

import (
	"errors"
	"io"
	"os"
)

// NewInput copies r to a nameless, read-only file that a program can read, seek or map. The caller closes it.
func NewInput(r io.Reader) (*os.File, error) {
	w, err := os.CreateTemp("", "judge-input-")
	if err != nil {
		return nil, err
	}
	defer w.Close()
	f, err := os.Open(w.Name())
	err = errors.Join(err, os.Remove(w.Name()))
	if err == nil {
		_, err = io.Copy(w, r)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}
