package toolchain

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/cache"
)

// pyenvChoice sums up all that decides which Python a pyenv shim starts from dir.
// It is empty if path is no such shim. Asking one takes longer than judging a small problem.
func pyenvChoice(path, dir string) string {
	root, ok := strings.CutSuffix(filepath.Dir(path), string(filepath.Separator)+"shims")
	dir, err := filepath.Abs(dir)
	if !ok || err != nil || strings.TrimPrefix(filepath.Base(root), ".") != "pyenv" {
		return ""
	}
	facts := []string{os.Getenv("PYENV_VERSION"), os.Getenv("PATH"), identity(filepath.Join(root, "versions")), content(filepath.Join(root, "version"))}
	for _, start := range []string{cmp.Or(os.Getenv("PYENV_DIR"), dir), dir, fspath.Resolve(dir)} {
		for at, last := start, ""; at != last; at, last = filepath.Dir(at), at {
			facts = append(facts, content(filepath.Join(at, ".python-version")))
		}
	}
	return cache.Key(facts...)
}

// content is empty for a file that cannot be read.
func content(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}
