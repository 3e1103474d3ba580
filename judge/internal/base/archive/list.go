package archive

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"cpjudge/judge/internal/base/fspath"
)

var (
	errLink      = errors.New("it is a symbolic link")
	errIrregular = errors.New("it is not an ordinary file")
	errEncrypted = errors.New("it is encrypted")
	errLeadsOut  = errors.New("its name leads out of the archive")
	errTwice     = errors.New("the zip has two files of this name")
)

// Entry is a file or a folder, inside a folder or a zip.
type Entry struct {
	Name  string // its path, with slashes
	IsDir bool
	// Fault says why the entry cannot be read, in words that begin with "it" or with the system's own.
	// The Name of such an entry may lead anywhere.
	Fault error

	path   string    // on disk, or ""
	zipped *zip.File // or nil
}

// Read returns the start of a file, up to limit bytes. Its error names no path.
func (e Entry) Read(limit int64) ([]byte, error) {
	content, err := e.open()
	if err != nil {
		return nil, fspath.Cause(err)
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, limit))
	return data, fspath.Cause(err)
}

func (e Entry) open() (io.ReadCloser, error) {
	switch {
	case e.Fault != nil:
		return nil, e.Fault
	case e.zipped != nil:
		return e.zipped.Open()
	}
	return os.Open(e.path)
}

// Listing is all that a folder or a zip holds. Its entries can be read until it is closed.
type Listing struct {
	Entries []Entry
	IsZip   bool
	Close   func()
}

// List reads the names in a folder or a zip, and follows no link in it. It does not go into the folders on disk that
// skip picks by name. Since it unpacks nothing, it limits only the number of a zip's entries.
func List(source string, skip func(name string) bool) (Listing, error) {
	reader, err := openZip(source)
	switch {
	case err != nil:
		return Listing{}, err
	case reader == nil:
		entries, err := listFolder(source, "", skip)
		if err != nil {
			err = fmt.Errorf("cannot read %s: %w; check its permissions", source, err)
		}
		return Listing{Entries: entries, Close: func() {}}, err
	case len(reader.File) > maxEntries:
		reader.Close()
		return Listing{}, fmt.Errorf("%s is refused: %w", source, checkEntries(reader.File))
	}
	return Listing{Entries: listZip(reader.File), IsZip: true, Close: func() { reader.Close() }}, nil
}

func listFolder(dir, prefix string, skip func(name string) bool) ([]Entry, error) {
	children, err := os.ReadDir(dir)
	var entries []Entry
	for _, child := range children {
		entry := Entry{Name: prefix + child.Name(), IsDir: child.IsDir(), Fault: faultOf(child.Type()), path: filepath.Join(dir, child.Name())}
		var inside []Entry
		if entry.IsDir && !skip(child.Name()) {
			inside, entry.Fault = listFolder(entry.path, entry.Name+"/", skip)
		}
		entries = append(append(entries, entry), inside...)
	}
	return entries, fspath.Cause(err)
}

func faultOf(mode fs.FileMode) error {
	switch {
	case mode&fs.ModeSymlink != 0:
		return errLink
	case !mode.IsRegular() && !mode.IsDir():
		return errIrregular
	}
	return nil
}

func listZip(files []*zip.File) []Entry {
	const encrypted = 1 // a bit of the flags
	entries := make([]Entry, 0, len(files))
	indexOf := make(map[string]int, len(files))
	for _, file := range files {
		name := strings.TrimPrefix(strings.ReplaceAll(decodedName(file), `\`, "/"), "./")
		entry := Entry{Name: path.Clean(name), IsDir: strings.HasSuffix(name, "/") || file.Mode().IsDir(), zipped: file}
		switch {
		case path.IsAbs(name) || slices.Contains(strings.Split(name, "/"), ".."):
			entry.Name, entry.Fault = name, errLeadsOut
		case entry.IsDir:
		case file.Flags&encrypted != 0:
			entry.Fault = errEncrypted
		case file.Mode()&fs.ModeSymlink != 0:
			entry.Fault = errLink
		}
		if i, seen := indexOf[entry.Name]; !seen {
			indexOf[entry.Name], entries = len(entries), append(entries, entry)
		} else if first := entries[i].zipped; first.CRC32 != file.CRC32 || first.UncompressedSize64 != file.UncompressedSize64 {
			entries[i].Fault = errTwice
		}
	}
	return entries
}

// decodedName returns an entry's name in UTF-8. If it is not written so, it is in a field that Info-ZIP and WinRAR add,
// or else in the zip format's own code page.
func decodedName(file *zip.File) string {
	const unicodePath, headerSize, checkSize = 0x7075, 4, 5
	if utf8.ValidString(file.Name) {
		return file.Name
	}
	for extra := file.Extra; len(extra) >= headerSize; {
		end := min(len(extra), headerSize+int(binary.LittleEndian.Uint16(extra[2:])))
		tag, field := binary.LittleEndian.Uint16(extra), extra[headerSize:end]
		if tag == unicodePath && len(field) > checkSize && binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name)) {
			return string(field[checkSize:])
		}
		extra = extra[end:]
	}
	name, _ := charmap.CodePage437.NewDecoder().String(file.Name) // every byte has a meaning
	return name
}
