package casefile

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	maxDepth = 32 // also ends a loop of symbolic links
	maxFiles = 1_000_000
)

// Ignored reports whether a file or folder is the litter of an editor, a file manager or the judge.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		name == "__MACOSX" || strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini")
}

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
			if Ignored(entry.Name()) {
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

// isFolder fails for a broken link that is named like a folder: passing over it would drop its cases unseen.
func isFolder(dir string, entry fs.DirEntry) (bool, error) {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir(), nil
	}
	link := filepath.Join(dir, entry.Name())
	info, err := os.Stat(link)
	if err != nil && filepath.Ext(link) == "" {
		return false, fmt.Errorf("cannot follow the link %s: %w; mend it or remove it", link, cause(err))
	}
	return err == nil && info.IsDir(), nil
}
