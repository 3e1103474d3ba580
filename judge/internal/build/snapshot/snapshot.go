// Package snapshot holds in memory the files that one build may see.
//
// Each file is read once. What is hashed is therefore what is compiled,
// whatever happens to the user's files meanwhile.
package snapshot

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/text"
)

// The limits on one submission.
const (
	MaxFileSize  = 4 << 20
	maxTotalSize = 16 << 20
	maxFiles     = 2000
)

// Fault is something wrong with a submission, as opposed to the judge or the machine.
type Fault struct{ Message string }

func (f *Fault) Error() string { return f.Message }

// Faultf returns a Fault with a formatted message.
func Faultf(format string, args ...any) error { return &Fault{fmt.Sprintf(format, args...)} }

// File is one file of a build.
type File struct {
	// Name is where the compiler finds it: a relative path, which mirrors Origin's from Root.
	Name string
	// Origin is the absolute path that it was read from; empty if the judge wrote it.
	Origin string
	Data   []byte
}

// Clean drops a byte-order mark, decodes UTF-16 and turns CRLF into LF.
func (f *File) Clean() { f.Data = text.CleanBytes(f.Data) }

// Snapshot is a source and the files gathered for it so far.
type Snapshot struct {
	Scope
	// Path is the source's absolute path, and IsDir whether it is a folder.
	Path  string
	IsDir bool
	// Root is a folder above every file that may be added.
	Root  string
	Files []*File
	// Withheld has a sentence for each file that Find was not allowed to give.
	Withheld []string

	bounds   []string // real paths under which files may be read
	shownTo  string   // the folder that messages are relative to, if any
	byOrigin map[string]*File
	size     int
}

// Open starts an empty snapshot of the file or folder at path.
func Open(path string, scope Scope) (*Snapshot, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{Scope: scope, Path: abs, byOrigin: map[string]*File{}}
	if !filepath.IsAbs(path) {
		s.shownTo, _ = os.Getwd()
	}
	info, err := os.Lstat(abs)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if scope.Alone {
			return nil, Faultf("%s: is a symbolic link; hand in the file or folder itself", path)
		}
		info, err = os.Stat(abs)
	}
	if err != nil {
		return nil, s.unreadable(abs, err)
	}
	s.IsDir = info.IsDir()
	return s, s.setBounds()
}

// Dir is the source if it is a folder, and else the folder that holds it.
func (s *Snapshot) Dir() string {
	if s.IsDir {
		return s.Path
	}
	return filepath.Dir(s.Path)
}

// Name returns the place of path, which is under Root, in the compiler's view.
func (s *Snapshot) Name(path string) string {
	name, _ := filepath.Rel(s.Root, path)
	return name
}

// Show spells path as the user spelled the source: relative or absolute.
func (s *Snapshot) Show(path string) string {
	if relative, err := filepath.Rel(s.shownTo, path); s.shownTo != "" && err == nil {
		return relative
	}
	return path
}

// Has reports whether the file at path has been added.
func (s *Snapshot) Has(path string) bool { return s.byOrigin[path] != nil }

// Read returns a file that the build needs, without adding it.
func (s *Snapshot) Read(path string) (*File, error) {
	if file := s.byOrigin[path]; file != nil {
		return file, nil
	}
	if reason := s.Refusal(path); reason != "" {
		return nil, Faultf("%s: %s", s.Show(path), reason)
	}
	return s.load(path)
}

// Find is Read for a file that the build can do without: it is nil if missing or out of bounds.
func (s *Snapshot) Find(path string) (*File, error) {
	if file := s.byOrigin[path]; file != nil {
		return file, nil
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return nil, nil
	}
	if reason := s.Refusal(path); reason != "" {
		s.Withheld = append(s.Withheld, s.Show(path)+": "+reason)
		return nil, nil
	}
	return s.load(path)
}

// Add makes a file from Read or Find part of the build.
func (s *Snapshot) Add(file *File) error {
	if s.Has(file.Origin) {
		return nil
	}
	if s.size += len(file.Data); s.size > maxTotalSize || len(s.Files) >= maxFiles {
		return Faultf("%s: too large; the limit is %d files and %d MiB in all", s.Show(s.Path), maxFiles, maxTotalSize>>20)
	}
	s.byOrigin[file.Origin] = file
	s.Files = append(s.Files, file)
	return nil
}

// Take reads a file that the build needs and adds it.
func (s *Snapshot) Take(path string) (*File, error) {
	file, err := s.Read(path)
	if err != nil {
		return nil, err
	}
	return file, s.Add(file)
}

// Generate adds a file that the judge wrote. It replaces one of the same name when staged.
func (s *Snapshot) Generate(name string, data []byte) *File {
	file := &File{Name: name, Data: data}
	s.Files = append(s.Files, file)
	return file
}

// Stage writes the files under dir.
func (s *Snapshot) Stage(dir string) error {
	for _, file := range s.Files {
		path := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		// Executable, for a language whose command is the script itself.
		if err := os.WriteFile(path, file.Data, 0o755); err != nil {
			return err
		}
	}
	return nil
}

func (s *Snapshot) load(path string) (*File, error) {
	// Opening a named pipe would block, so look first.
	info, err := os.Stat(path)
	if err != nil {
		return nil, s.unreadable(path, err)
	}
	if !info.Mode().IsRegular() {
		return nil, Faultf("%s: not an ordinary file", s.Show(path))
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
		return nil, Faultf("%s: larger than %d MiB, the limit for a source file", s.Show(path), MaxFileSize>>20)
	}
	return &File{Name: s.Name(path), Origin: path, Data: data}, nil
}

func (s *Snapshot) unreadable(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w", s.Show(path), fspath.Cause(err))
}
