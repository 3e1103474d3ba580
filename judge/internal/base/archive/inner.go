package archive

import (
	"archive/zip"
	"errors"
	"io"
	"os"

	"cpjudge/judge/internal/base/fspath"
)

// InnerZips lists zips that are themselves entries of a listing. Together they have the limits of one zip.
type InnerZips struct {
	Temp string // the folder for copies, since a zip cannot be read while it is compressed

	used   usage
	copied int64
	files  []*os.File
	copies []string
}

// List returns the entries of a zip, which can be read until Close. Its error is like an Entry's Fault.
func (z *InnerZips) List(entry Entry) ([]Entry, error) {
	file, err := z.onDisk(entry)
	if err != nil {
		return nil, fspath.Cause(err)
	}
	info, err := file.Stat()
	if err != nil {
		return nil, fspath.Cause(err)
	}
	reader, err := zip.NewReader(file, info.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is damaged, or is no zip")
	}
	if err := z.used.add(reader.File); err != nil {
		return nil, err
	}
	return listZip(reader.File), nil
}

func (z *InnerZips) onDisk(entry Entry) (*os.File, error) {
	content, err := entry.open()
	if err != nil {
		return nil, err
	}
	if file, ok := content.(*os.File); ok {
		z.files = append(z.files, file)
		return file, nil
	}
	defer content.Close()
	if entry.zipped.UncompressedSize64 > uint64(maxUnpacked-z.copied) {
		return nil, errTooLarge
	}
	file, err := os.CreateTemp(z.Temp, "zip-")
	if err != nil {
		return nil, err
	}
	z.files, z.copies = append(z.files, file), append(z.copies, file.Name())
	size, err := io.Copy(file, content)
	z.copied += size
	return file, err
}

// Close closes the zips, and removes their copies.
func (z *InnerZips) Close() {
	for _, file := range z.files {
		file.Close()
	}
	for _, path := range z.copies {
		os.Remove(path)
	}
}
