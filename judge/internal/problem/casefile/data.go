package casefile

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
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

// Stdin is the path that stands for the standard input.
const Stdin = "-"

// IsStream reports whether d names something that can be read only once: Stdin, a pipe or a device.
// Open refuses those, so their content must be copied first.
func (d Data) IsStream() bool {
	info, err := os.Stat(d.Path)
	return d.Path == Stdin || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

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

// CheckReadable returns the error that Open would give.
func (d Data) CheckReadable() error {
	return d.Scan(true, func(io.Reader) error { return nil })
}

// Scan calls read with what Open would give. A failure to read the content is worded as one to open it is.
func (d Data) Scan(verbatim bool, read func(io.Reader) error) error {
	source, err := d.Open(verbatim)
	if err != nil {
		return err
	}
	defer source.Close()
	err = read(source)
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == d.Path {
		return unreadable(d.Path, err)
	}
	return err
}

// Read returns all that Open would give.
func (d Data) Read(verbatim bool) ([]byte, error) {
	content := bytes.NewBuffer(make([]byte, 0, d.Size()+bytes.MinRead))
	err := d.Scan(verbatim, func(source io.Reader) error {
		_, err := content.ReadFrom(source)
		return err
	})
	if err != nil {
		return nil, err
	}
	return content.Bytes(), nil
}

// Digest identifies what Read would give, without holding that in memory. It is 32 hexadecimal digits.
func (d Data) Digest(verbatim bool) (string, error) {
	hash := sha256.New()
	err := d.Scan(verbatim, func(source io.Reader) error {
		_, err := io.Copy(hash, source)
		return err
	})
	return fmt.Sprintf("%.16x", hash.Sum(nil)), err
}

// sameContent reports whether Read would give the same for a and b.
func sameContent(a, b Data, verbatim bool) (bool, error) {
	first, err := a.Digest(verbatim)
	if err != nil {
		return false, err
	}
	second, err := b.Digest(verbatim)
	return err == nil && first == second, err
}

// Save copies the content to a file at path. The write is neither atomic nor synced, so it is for a temporary folder.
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
