package proc

import (
	"io"
	"os"
)

// fill copies r to f and rewinds it.
func fill(f *os.File, r io.Reader) error {
	if _, err := io.Copy(f, r); err != nil {
		return err
	}
	_, err := f.Seek(0, io.SeekStart)
	return err
}
