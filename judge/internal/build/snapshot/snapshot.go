// Package snapshot holds in memory the files that one build may see.
//
// Each file is read once. So the bytes that are hashed for the cache are the bytes that are compiled,
// even if the user saves a file during the build.
package snapshot

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/text"
)

// The limits on one submission.
const (
	MaxFileSize  = 4 << 20
	maxTotalSize = 16 << 20
	maxFiles     = 2000
	maxConsulted = 1000
	maxEntries   = 20000 // files and folders in a folder
	maxDepth     = 32    // of folders within folders
	maxNameBytes = 800   // so that all the files' paths fit on one command line
)

// GeneratedPrefix starts the name of a file that the judge wrote. A folder of such a name could be in its way.
const GeneratedPrefix = "judge-generated-"

// Fault is something wrong with a submission, as opposed to the judge or the machine.
type Fault struct {
	Message string
	// Tentative is set if another toolchain might not find the fault, since it would pick other files.
	Tentative bool
}

func (f *Fault) Error() string { return f.Message }

// Faultf returns a Fault with a formatted message.
func Faultf(format string, args ...any) error { return &Fault{Message: fmt.Sprintf(format, args...)} }

// File is one file of a build.
type File struct {
	// Name is the relative path at which the compiler finds the file. At first it is Origin, relative to Root.
	Name string
	// Origin is the absolute path that the file was read from. It is empty if the judge generated the file.
	Origin string
	Data   []byte
}

// Clean drops a byte-order mark, decodes UTF-16 and turns CRLF into LF.
func (f *File) Clean() { f.Data = text.CleanBytes(f.Data) }

// Snapshot is a source and the files gathered for it so far.
type Snapshot struct {
	Source // with absolute paths
	IsDir  bool
	// IsCase reports whether a file is a test case, which no build may have. It may be nil.
	IsCase func(absPath string) bool
	// Root is a folder above every file that may be added.
	Root  string
	Files []*File
	// Elsewhere has the paths of the user's files that decide the build, but that the compiler is not given.
	Elsewhere []string
	// Consulted has the paths of more files and folders, without which a copy of the source might be built differently.
	Consulted []string
	// Withheld has a sentence for each file that ReadOptional found but that the build may not have.
	Withheld []string

	allowed    []string // the real paths under which files may be read
	copyRoot   string   // the folder of a temporary copy that was made on this machine, or ""
	workingDir string   // what paths in messages are relative to; empty if they are absolute
	byOrigin   map[string]*File
	size       int   // of all the added files, in bytes
	consulted  int64 // the same for the files that Consult has added
}

// Name returns path relative to Root, which is where the compiler finds it. Where include folders put Root above a
// temporary copy, the copy's folder gets a fixed name, so that the build does not depend on where it happens to lie.
func (s *Snapshot) Name(path string) string {
	if s.copyRoot != "" && s.copyRoot != s.Root && fspath.Within(path, s.copyRoot) {
		name, _ := filepath.Rel(s.copyRoot, path)
		return filepath.Join("judge-copy", name)
	}
	name, _ := filepath.Rel(s.Root, path)
	return name
}

// Has reports whether the file at path has been added.
func (s *Snapshot) Has(path string) bool { return s.byOrigin[path] != nil }

// Read returns a file that the build needs, without adding it.
func (s *Snapshot) Read(path string) (*File, error) {
	if file := s.byOrigin[path]; file != nil {
		return file, nil
	}
	if reason := s.Refusal(path); reason != "" {
		return nil, Faultf("%s: %s", s.DisplayPath(path), reason)
	}
	return s.Load(path)
}

// ReadOptional is like Read, but returns nil and no error if the file is missing or the build may not have it.
func (s *Snapshot) ReadOptional(path string) (*File, error) {
	if file := s.byOrigin[path]; file != nil {
		return file, nil
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() || s.IsForeign(path) {
		return nil, nil
	}
	if reason := s.Refusal(path); reason != "" {
		s.Withheld = append(s.Withheld, s.DisplayPath(path)+": "+reason)
		return nil, nil
	}
	return s.Load(path)
}

// Consult adds a file or folder to Consulted, if the build could have it, and it is within the limits.
// It reports whether a copy of the source will have it.
func (s *Snapshot) Consult(path string) bool {
	if s.Has(path) {
		return true
	}
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() || s.Refusal(path) != "" {
		return false
	}
	if info.Size() > MaxFileSize || s.consulted+info.Size() > maxTotalSize || len(s.Consulted) >= maxConsulted {
		return false
	}
	s.Consulted, s.consulted = append(s.Consulted, path), s.consulted+info.Size()
	return true
}

// Add makes a file from Read or ReadOptional part of the build.
func (s *Snapshot) Add(file *File) error {
	if s.Has(file.Origin) {
		return nil
	}
	s.size += len(file.Data)
	switch {
	case s.size > maxTotalSize || len(s.Files) >= maxFiles:
		return Faultf("%s: too large; the limit is %d files and %d MiB in all", s.DisplayPath(s.Path), maxFiles, maxTotalSize>>20)
	case len(file.Name) > maxNameBytes:
		return Faultf("%s: has a path of more than %d bytes, the limit: %s", s.DisplayPath(s.Path), maxNameBytes, file.Name)
	case strings.Contains(filepath.Dir(file.Name), GeneratedPrefix):
		return Faultf("%s: names with %s are the judge's own; rename the folder", s.DisplayPath(file.Origin), GeneratedPrefix)
	}
	s.byOrigin[file.Origin] = file
	s.Files = append(s.Files, file)
	return nil
}

// ReadAndAdd reads a file that the build needs and adds it.
func (s *Snapshot) ReadAndAdd(path string) (*File, error) {
	file, err := s.Read(path)
	if err != nil {
		return nil, err
	}
	return file, s.Add(file)
}

// Generate adds a file that the judge wrote. The compiler sees it in place of any earlier file of that name.
func (s *Snapshot) Generate(name string, data []byte) *File {
	file := &File{Name: name, Data: data}
	s.Files = append(s.Files, file)
	return file
}

// Load returns a file, as edited if it is, without asking whether the build may have it.
func (s *Snapshot) Load(path string) (*File, error) {
	if data, ok := s.Edited[path]; ok {
		return &File{Name: s.Name(path), Origin: path, Data: slices.Clone(data)}, nil
	}
	// Opening a named pipe would block, so check the file's type first.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, Faultf("%s: not an ordinary file", s.DisplayPath(path))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, s.unreadable(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
	if err != nil {
		return nil, s.unreadable(path, err)
	}
	if len(data) > MaxFileSize {
		return nil, Faultf("%s: larger than %d MiB, the limit for a source file", s.DisplayPath(path), MaxFileSize>>20)
	}
	return &File{Name: s.Name(path), Origin: path, Data: data}, nil
}

func (s *Snapshot) unreadable(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w", s.DisplayPath(path), fspath.Cause(err))
}

// List returns the entries of dir, sorted by name.
func (s *Snapshot) List(dir string) ([]fs.DirEntry, error) {
	if s.IsForeign(dir) {
		return nil, s.unreadable(dir, fs.ErrNotExist)
	}
	// Opening "dir/." fails at once if dir is a named pipe, where opening "dir" would block.
	folder, err := os.Open(dir + string(filepath.Separator) + ".")
	if err != nil {
		return nil, s.unreadable(dir, err)
	}
	defer folder.Close()
	entries, err := folder.ReadDir(maxEntries + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, s.unreadable(dir, err)
	}
	if len(entries) > maxEntries {
		return nil, s.tooManyEntries(dir)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

// Walk returns the files under dir, shallowest first. It leaves out the files and folders for which skip returns true,
// and does not follow links to folders.
func (s *Snapshot) Walk(dir string, skip func(path string) bool) ([]string, error) {
	var files []string
	for folders, seen := []string{dir}, 0; len(folders) > 0; folders = folders[1:] {
		if strings.Count(folders[0][len(dir):], string(filepath.Separator)) > maxDepth {
			return nil, Faultf("%s: folders nest more than %d deep, the limit", s.DisplayPath(dir), maxDepth)
		}
		entries, err := s.List(folders[0])
		if err != nil {
			return nil, err
		}
		seen += len(entries)
		if seen > maxEntries {
			return nil, s.tooManyEntries(dir)
		}
		for _, entry := range entries {
			switch path := filepath.Join(folders[0], entry.Name()); {
			case skip(path):
			case entry.IsDir():
				folders = append(folders, path)
			default:
				files = append(files, path)
			}
		}
	}
	return files, nil
}

func (s *Snapshot) tooManyEntries(dir string) error {
	return Faultf("%s: holds more than %d files and folders, the limit", s.DisplayPath(dir), maxEntries)
}
