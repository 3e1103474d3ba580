package proc

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// NewInput copies r to a read-only file that a program can read, seek or map. Closing the file deletes it.
func NewInput(r io.Reader) (*os.File, error) {
	w, err := os.CreateTemp("", "judge-input-")
	if err != nil {
		return nil, err
	}
	var f *os.File
	_, err = io.Copy(w, r)
	err = errors.Join(err, w.Close())
	if err == nil {
		f, err = os.OpenFile(w.Name(), os.O_RDONLY|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0)
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(w.Name()))
	}
	return f, nil
}
