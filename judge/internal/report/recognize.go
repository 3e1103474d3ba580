package report

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// IsReport reports whether path is an ordinary file that begins as the judge's own reports do.
func IsReport(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 256)) // what cannot be read is no report
	for _, opening := range []string{csvHeader, junitOpening, htmlOpening, `{"schema":1,"ok":`} {
		if bytes.HasPrefix(start, []byte(opening)) {
			return true
		}
	}
	return false
}

// WouldDestroy reports whether a report at path would replace something else,
// as after `--html a.cpp` from a user who took the flag for a switch.
func WouldDestroy(path string) bool {
	target, _ := filepath.EvalSymlinks(path)
	info, err := os.Stat(target)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || standardStream(target) != nil {
		return false
	}
	return !slices.Contains([]string{".csv", ".htm", ".html", ".xml"}, strings.ToLower(filepath.Ext(path))) && !IsReport(target)
}
