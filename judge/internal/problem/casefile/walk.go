package casefile

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"cpjudge/judge/internal/base/fspath"
)

const (
	maxDepth = 32 // also ends a loop of symbolic links
	maxFiles = 1_000_000
)

// listFiles returns the names that Walk finds.
func listFiles(root string) ([]string, error) {
	var files []string
	err := Walk(root, func(name string, _ bool) { files = append(files, name) })
	return files, err
}

// Walk calls found for each file under root, with its slash-separated path from there.
// It follows symbolic links, and tells found whether that path has one.
func Walk(root string, found func(name string, throughLink bool)) error {
	count := 0
	var visit func(folder string, depth int, throughLink bool) error
	visit = func(folder string, depth int, throughLink bool) error {
		dir := filepath.Join(root, filepath.FromSlash(folder))
		if depth > maxDepth {
			return fmt.Errorf("%s: folders nest more than %d deep; remove the link that loops, or flatten them", dir, maxDepth)
		}
		entries, err := os.ReadDir(dir)
		if err != nil {
			return unreadable(dir, err)
		}
		for _, entry := range entries {
			if fspath.Ignored(entry.Name()) {
				continue
			}
			name, linked := path.Join(folder, entry.Name()), throughLink || entry.Type()&fs.ModeSymlink != 0
			descend, err := isFolder(dir, entry)
			if descend {
				err = visit(name, depth+1, linked)
			} else {
				count++
				found(name, linked)
			}
			if err != nil {
				return err
			}
		}
		if count > maxFiles {
			return fmt.Errorf("%s holds more than %d files; name a folder that holds only cases", root, maxFiles)
		}
		return nil
	}
	return visit("", 0, false)
}

// isFolder reports whether entry is a folder or a link to one. A broken link whose name has no extension is an error:
// it may have led to a folder of cases, which would otherwise be left out without notice.
func isFolder(dir string, entry fs.DirEntry) (bool, error) {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir(), nil
	}
	link := filepath.Join(dir, entry.Name())
	info, err := os.Stat(link)
	if err != nil && filepath.Ext(link) == "" {
		return false, fmt.Errorf("cannot follow the link %s: %w; mend it or remove it", link, fspath.Cause(err))
	}
	return err == nil && info.IsDir(), nil
}
