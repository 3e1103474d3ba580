package snapshot

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
)

// Source is what to build.
type Source struct {
	// Path is a file or a folder.
	Path string
	// ShownAs is what messages call Path, if that is only a copy. It may be "".
	ShownAs string
	// Alone lets the build see only Path and the toolchain; no link may lead out of it.
	Alone bool
	// NoLibraries keeps the include folders of the language from the build, as an online judge has none of them.
	NoLibraries bool
	// Include lists more folders in which to look for headers.
	Include []string
	// Debug asks for the language's debug build.
	Debug bool
	// Edited has the content that the build gets in place of what is on the disk, by a file's absolute path.
	Edited map[string][]byte
	// Received is set if the source came from another machine.
	Received *Received
	// Failure, if it is set, is why the source could not be read earlier. A build returns it, and does nothing else.
	Failure error
}

// Received is what a build must know of a source that came from another machine. Such a source brings all that it
// needs, and is not trusted: whether or not it is Alone, this machine's files and include folders do not exist for it.
type Received struct {
	// Root is the absolute path of a folder that holds just the source's files, and no link.
	Root string
	// Language is the one that the sender chose.
	Language string
	// IncludeShownAs has what messages call each folder of Include.
	IncludeShownAs []string
	// Withheld is Snapshot.Withheld as the sender had it.
	Withheld []string
}

// Open starts an empty snapshot of src.
func Open(src Source, isCase func(absPath string) bool) (*Snapshot, error) {
	if src.Failure != nil {
		return nil, src.Failure
	}
	paths := append([]string{src.Path}, src.Include...)
	for i, path := range paths {
		abs, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		paths[i] = abs
	}
	s := &Snapshot{Source: src, IsCase: isCase, byOrigin: map[string]*File{}}
	s.Path, s.Include = paths[0], paths[1:]
	if !filepath.IsAbs(src.Path) {
		s.workingDir, _ = os.Getwd()
	}
	if src.Received != nil {
		s.Withheld = slices.Clone(src.Received.Withheld)
	}
	info, err := os.Lstat(s.Path)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if s.Alone {
			return nil, Faultf("%s: is a symbolic link; hand in the file or folder itself", cmp.Or(src.ShownAs, src.Path))
		}
		info, err = os.Stat(s.Path)
	}
	if err != nil {
		return nil, s.unreadable(s.Path, err)
	}
	s.IsDir = info.IsDir()
	err = s.applyScope()
	if src.ShownAs != "" && src.Received == nil {
		s.copyRoot = s.Root
	}
	return s, err
}

// AddInclude adds folders, given by absolute paths, to Include. It must be called before any file is read.
func (s *Snapshot) AddInclude(dirs []string) error {
	if len(dirs) == 0 || s.NoLibraries || s.Received != nil {
		return nil
	}
	for _, dir := range dirs {
		if !fspath.IsDir(dir) {
			return fmt.Errorf("there is no folder %s", dir)
		}
	}
	s.Include, s.allowed = slices.Concat(s.Include, dirs), nil
	return s.applyScope()
}

// applyScope works out Root and the paths under which files may be read.
func (s *Snapshot) applyScope() error {
	allowed := append([]string{s.Path}, s.Include...)
	s.Root = s.Path
	if !s.IsDir {
		s.Root = filepath.Dir(s.Path)
	}
	switch {
	case s.Alone:
	case s.Received != nil:
		allowed, s.Root = append(allowed, s.Received.Root), s.Received.Root
	default:
		// The inner folders are allowed in their own right, since one may be a dot folder of the outermost.
		allowed = append(allowed, projectFolders(s.Root)...)
		s.Root = allowed[len(allowed)-1]
	}
	s.Root = fspath.Enclosing(s.Root, s.Include)
	for _, path := range slices.Compact(allowed) {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			s.allowed = append(s.allowed, resolved)
		} else if path == s.Path {
			return s.unreadable(path, err)
		}
	}
	return nil
}

// projectFolders returns dir and the nearest Go module, go.work, workspace and git repository around it, outermost last.
func projectFolders(dir string) []string {
	home, _ := os.UserHomeDir()
	folders, markers := []string{dir}, []string{"go.mod", "go.work", "problems", ".git"}
	for ; len(markers) > 0 && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		markers = slices.DeleteFunc(markers, func(marker string) bool {
			isHome := dir == home && (marker == ".git" || marker == "go.work") // a home folder is not a project
			if _, err := os.Lstat(filepath.Join(dir, marker)); err != nil || isHome {
				return false
			}
			folders = append(folders, dir)
			return true
		})
	}
	return folders
}

// IsForeign reports whether the source was received, and path is no part of what came with it.
// The build must not even learn whether there is such a file.
func (s *Snapshot) IsForeign(path string) bool {
	return s.Received != nil && !fspath.Within(path, s.Received.Root)
}

// CaseRefusal is the Refusal of a case file.
const CaseRefusal = "a case file, which no build may read"

// Refusal says why the build may not have the file or folder at path, or is empty if it may.
func (s *Snapshot) Refusal(path string) string {
	if s.IsForeign(path) {
		return "outside what was sent to this machine"
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		if _, err := os.Lstat(path); err == nil {
			return "a symbolic link that leads nowhere"
		}
		return "" // the file is missing, which the attempt to read it will report
	}
	if s.IsCase != nil && (s.IsCase(path) || resolved != path && s.IsCase(resolved)) {
		return CaseRefusal
	}
	reason := "outside the source's folder, module, workspace and repository, which are all that a build may read; " +
		"add its folder to include in problems/languages.toml, or build the program yourself and give it to -c"
	if s.Alone {
		reason = "outside the submission, which is all that its build may read"
	}
	for _, dir := range s.allowed {
		if !fspath.Within(path, s.Root) || !fspath.Within(resolved, dir) {
			continue
		}
		if s.Alone || s.Received != nil || !strings.Contains(resolved[len(dir):], string(filepath.Separator)+".") {
			return ""
		}
		reason = "a dotfile or inside a dot folder, which no build may read"
	}
	return reason
}
