// Package tempdir makes temporary folders, and clears away those that a killed judge left.
package tempdir

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"cpjudge/judge/internal/base/fspath"
)

// A folder that has not changed for this long is taken to be abandoned. No command runs nearly as long.
const abandonedAfter = 24 * time.Hour

// Make returns the absolute path of a new folder in parent, or in the system's
// temporary folder if parent is "". Its name begins with prefix. The caller removes it.
func Make(parent, prefix string) (string, error) {
	remedy := "check its permissions and free space"
	if parent == "" {
		parent, remedy = os.TempDir(), "set TMPDIR to a folder that you may write to"
	}
	removeAbandoned(parent, prefix)
	dir, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder in %s: %w; %s", parent, fspath.Cause(err), remedy)
	}
	return filepath.Abs(dir)
}

// removeAbandoned removes the old folders in parent that are named as Make names them: prefix and then digits.
func removeAbandoned(parent, prefix string) {
	entries, _ := os.ReadDir(parent) // leaving old folders behind does no harm
	for _, entry := range entries {
		suffix, ours := strings.CutPrefix(entry.Name(), prefix)
		if !ours || !entry.IsDir() || suffix == "" || strings.Trim(suffix, "0123456789") != "" {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			os.RemoveAll(filepath.Join(parent, entry.Name()))
		}
	}
}
