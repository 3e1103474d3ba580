package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/problem/casefile"
)

// HiddenFiles tells which files hold hidden data. A file does if any of its names lies in a folder named hidden or
// secret. The exception is a symbolic link from such a folder to a visible case of the same problem: that is how a group
// borrows a sample, and the sample stays visible.
//
// The names that a path leads through are found by following it. Other names of the same file can be found only by a
// search of the hidden folders. That is made once, and only for a file that may have such names: one that has several
// hard links, or that lies outside the problem's own cases. A HiddenFiles serves one goroutine.
type HiddenFiles struct {
	start    string            // where relative paths start, with its links resolved
	own      string            // the problem's own folder in cases/; "" if it has none
	folders  map[string]folder // those that have been looked at
	searches []hiddenSearch
}

// A hiddenSearch finds, once, the files that have a name in a hidden folder: those that lie there, and those
// that a symbolic link leads to.
type hiddenSearch struct{ stored, linked func() map[fspath.ID]bool }

func newHiddenSearch(dirs func() []string) hiddenSearch {
	search := func(linked bool) func() map[fspath.ID]bool {
		return sync.OnceValue(func() map[fspath.ID]bool { return searchHidden(dirs(), linked) })
	}
	return hiddenSearch{stored: search(false), linked: search(true)}
}

type folder struct {
	real   string // the path with its links resolved
	hidden bool
}

// HiddenFiles returns what is hidden in the problem's cases, and anywhere in its workspace.
func (p *Problem) HiddenFiles() *HiddenFiles { return p.hiddenFiles(".", p.CasesDir) }

// FindCases returns the cases in any folder. Those that have a hidden input or answer are hidden, whatever their names.
func (p *Problem) FindCases(dir string) (casefile.Set, error) {
	set, err := casefile.Find(dir)
	files := p.hiddenFiles(dir, p.CasesDir, dir)
	has := func(path string) bool {
		relative, err := filepath.Rel(dir, path)
		return path != "" && err == nil && files.hasFile(filepath.Join(files.start, relative))
	}
	set.Hide(func(c casefile.Case) bool { return has(c.Input) || has(c.Answer) })
	return set, err
}

// hiddenFiles searches the given folders of cases besides those of the workspace.
func (p *Problem) hiddenFiles(start string, searched ...string) *HiddenFiles {
	searched = slices.Compact(searched)
	h := &HiddenFiles{start: realPath(start), folders: map[string]folder{}}
	h.searches = []hiddenSearch{newHiddenSearch(func() []string { return searched })}
	if p.workspace == nil {
		return h
	}
	h.searches = append(h.searches, p.workspace.hidden)
	if p.Dir != "" {
		h.own = filepath.Join(realPath(p.workspace.CasesDir()), p.Name)
	}
	return h
}

// Has reports whether the file or folder that the user named is hidden. For "-" that is the file behind stdin, if any.
func (h *HiddenFiles) Has(path string) bool {
	if path == "-" {
		path = "/dev/stdin"
	}
	if fspath.IsDir(path) {
		return isHiddenAsWritten(path) || h.folder(fspath.From(h.start, path)).hidden
	}
	return path != "" && (isHiddenAsWritten(filepath.Dir(path)) || h.hasFile(fspath.From(h.start, path)))
}

// hasFile takes an absolute path.
func (h *HiddenFiles) hasFile(path string) bool {
	file, isFile := fspath.Identify(path)
	if !isFile {
		return false // such as an empty answer that is a link to /dev/null
	}
	for range fspath.MaxLinks {
		dir := h.folder(filepath.Dir(path))
		if dir.hidden {
			return true
		}
		path = filepath.Join(dir.real, filepath.Base(path))
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = fspath.From(dir.real, target)
	}
	outside := !liesAmongCases(path, h.own)
	return slices.ContainsFunc(h.searches, func(s hiddenSearch) bool {
		return file.Shared && s.stored()[file.ID] || outside && s.linked()[file.ID]
	})
}

// folder follows the absolute path of a folder.
func (h *HiddenFiles) folder(dir string) folder {
	f, known := h.folders[dir]
	if known {
		return f
	}
	for spelling := range fspath.Spellings(dir) {
		written, _ := filepath.Rel(h.start, spelling)
		f = folder{real: spelling, hidden: f.hidden || isHiddenFolder(spelling, written)}
	}
	h.folders[dir] = f
	return f
}

func isHiddenAsWritten(dir string) bool {
	absolute, _ := filepath.Abs(dir)
	return isHiddenFolder(absolute, dir)
}

// isHiddenFolder goes by names alone. In a workspace only the folders below its root count, so that it may itself lie
// in a folder named secret. Elsewhere, the folder's own name counts, and those in the path as it is written.
func isHiddenFolder(absolute, written string) bool {
	folders := append(strings.Split(filepath.Clean(written), string(filepath.Separator)), filepath.Base(absolute))
	if !slices.ContainsFunc(slices.Concat(folders, strings.Split(absolute, string(filepath.Separator))), casefile.IsHiddenFolder) {
		return false // there is no need to look for a workspace
	}
	if w, err := nearest(absolute); err == nil {
		_, folders = locate(w.Root, absolute)
	}
	return slices.ContainsFunc(folders, casefile.IsHiddenFolder)
}

// searchHidden identifies the files in the hidden folders under dirs: either
// those that are reached through a symbolic link, or those that are not.
func searchHidden(dirs []string, linked bool) map[fspath.ID]bool {
	found := map[fspath.ID]bool{}
	for _, dir := range dirs {
		realDir := sync.OnceValue(func() string { return realPath(dir) })
		// A folder that cannot be read is an error only for the commands that judge its cases.
		_ = casefile.Walk(dir, func(name string, throughLink bool) {
			if hidden, _ := casefile.HiddenGroup(name); !hidden || throughLink != linked {
				return
			}
			path := filepath.Join(dir, filepath.FromSlash(name))
			if file, ok := fspath.Identify(path); ok && (!linked || !liesAmongCases(realPath(path), realDir())) {
				found[file.ID] = true
			}
		})
	}
	return found
}

// liesAmongCases reports whether a search of dir finds the file at path without following a link. Both must be resolved.
func liesAmongCases(path, dir string) bool {
	return fspath.Within(path, dir) && !slices.ContainsFunc(strings.Split(path[len(dir):], string(filepath.Separator)), fspath.Ignored)
}

func realPath(path string) string {
	absolute, _ := filepath.Abs(path)
	return fspath.Resolve(absolute)
}
