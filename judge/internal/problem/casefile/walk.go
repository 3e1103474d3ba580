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

// listFiles returns the files under root, relative to it and with slashes. It follows links.
func listFiles(root string) ([]string, error) {
	var files []string
	var visit func(folder string, depth int) error
	visit = func(folder string, depth int) error {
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
			name := path.Join(folder, entry.Name())
			descend, err := isFolder(dir, entry)
			if descend {
				err = visit(name, depth+1)
			} else {
				files = append(files, name)
			}
			if err != nil {
				return err
			}
		}
		if len(files) > maxFiles {
			return fmt.Errorf("%s holds more than %d files; name a folder that holds only cases", root, maxFiles)
		}
		return nil
	}
	err := visit("", 0)
	return files, err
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
