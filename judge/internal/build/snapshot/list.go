package snapshot

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxEntries is how many files and folders a submission's folder may hold.
const maxEntries = 20000

// List returns the entries of dir, sorted by name.
func (s *Snapshot) List(dir string) ([]fs.DirEntry, error) {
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
	const maxDepth = 32
	var files []string
	for folders, seen := []string{dir}, 0; len(folders) > 0; folders = folders[1:] {
		if strings.Count(folders[0][len(dir):], string(filepath.Separator)) > maxDepth {
			return nil, Faultf("%s: folders nest more than %d deep, the limit", s.Show(dir), maxDepth)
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
	return Faultf("%s: holds more than %d files and folders, the limit", s.Show(dir), maxEntries)
}
