package casefile

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"cpjudge/judge/internal/base/text"
)

// Data is an input or an answer: a file, or bytes in memory. The zero Data is missing.
type Data struct {
	Path  string
	Bytes []byte // used when Path is ""
}

// File returns the Data in the file at path. If path is "", the Data is missing.
func File(path string) Data { return Data{Path: path} }

// Bytes returns b as Data. A nil b gives empty data, not missing data.
func Bytes(b []byte) Data {
	if b == nil {
		b = []byte{}
	}
	return Data{Bytes: b}
}

// Missing reports whether there is no data at all, as opposed to empty data.
func (d Data) Missing() bool { return d.Path == "" && d.Bytes == nil }

// Open returns the content, passed through text.Clean unless verbatim is set. Missing data reads as empty.
func (d Data) Open(verbatim bool) (io.ReadCloser, error) {
	source := io.NopCloser(bytes.NewReader(d.Bytes))
	if d.Path != "" {
		file, err := openRegular(d.Path)
		if err != nil {
			return nil, unreadable(d.Path, err)
		}
		source = file
	}
	if verbatim {
		return source, nil
	}
	return struct {
		io.Reader
		io.Closer
	}{text.Clean(source), source}, nil
}

// Read returns all that Open would give.
func (d Data) Read(verbatim bool) ([]byte, error) {
	source, err := d.Open(verbatim)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	content := bytes.NewBuffer(make([]byte, 0, d.Size()+bytes.MinRead))
	if _, err := content.ReadFrom(source); err != nil {
		return nil, unreadable(d.Path, err)
	}
	return content.Bytes(), nil
}

// Save copies the content to a file at path. The write is not atomic, so nobody else may be reading that folder.
func (d Data) Save(path string, verbatim bool) error {
	source, err := d.Open(verbatim)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return unwritable(path, err)
	}
	file, err := os.Create(path)
	if err != nil {
		return unwritable(path, err)
	}
	_, err = io.Copy(file, source)
	if err := errors.Join(err, file.Close()); err != nil {
		return unwritable(path, err)
	}
	return nil
}

// Size is the number of bytes stored, or 0 for a file that cannot be read.
func (d Data) Size() int64 {
	if d.Path == "" {
		return int64(len(d.Bytes))
	}
	info, err := os.Stat(d.Path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// openRegular refuses pipes and devices, which could keep the judge waiting for ever.
func openRegular(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("not a regular file")
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}
