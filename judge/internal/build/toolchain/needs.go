package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
)

// Needs lists what a sandbox must show for tool to run with args: its install
// folder, and the absolute paths among the arguments. A folder that also holds
// the user's own files is narrowed to its libraries.
func (f *Finder) Needs(tool Tool, args []string) []string {
	var paths []string
	if tool.Path != "" {
		paths = f.installation(tool)
	}
	for _, arg := range args {
		for _, path := range pathsIn(arg) {
			if _, err := os.Stat(path); err == nil && !f.isPrivate(path) {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (f *Finder) installation(tool Tool) []string {
	executable := fspath.Resolve(tool.Path)
	paths := []string{tool.Path, executable}
	// Homebrew spreads one program over many of its packages.
	if brew, _, ok := strings.Cut(executable, "/Cellar/"); ok {
		paths = append(paths, brew+"/Cellar", brew+"/opt", brew+"/lib")
	}
	for _, home := range tool.Homes {
		paths = append(paths, expose(home, !f.isPrivate(home))...)
	}
	if len(tool.Homes) > 0 {
		return paths
	}
	dir := filepath.Dir(executable)
	if filepath.Base(dir) != "bin" {
		return append(paths, expose(dir, false)...)
	}
	// Folders like ~/.cargo keep secrets beside their bin.
	prefix := filepath.Dir(dir)
	return append(paths, expose(prefix, !f.isPrivate(prefix) && !strings.HasPrefix(filepath.Base(prefix), "."))...)
}

func expose(dir string, whole bool) []string {
	if whole {
		return []string{dir}
	}
	var parts []string
	for _, part := range []string{"lib", "lib64", "libexec", "include", "pyvenv.cfg"} {
		if _, err := os.Stat(filepath.Join(dir, part)); err == nil {
			parts = append(parts, filepath.Join(dir, part))
		}
	}
	return parts
}

// isPrivate reports whether showing dir would show the user's own files.
func (f *Finder) isPrivate(dir string) bool {
	dir = fspath.Resolve(dir)
	home, _ := os.UserHomeDir()
	current, _ := os.Getwd()
	private := append([]string{home, filepath.Join(home, ".local"), current, os.TempDir(), f.Cache.Dir()}, f.Private...)
	return slices.ContainsFunc(private, func(path string) bool { return fspath.Within(fspath.Resolve(path), dir) })
}

// pathsIn finds the absolute paths in arguments like /a, -I/a, --root=/a and /a.jar:/b.jar.
func pathsIn(arg string) []string {
	if strings.HasPrefix(arg, "-") {
		_, value, ok := strings.Cut(arg, "=")
		if !ok {
			value = strings.TrimLeft(arg, "-abcdefghijklmnopqrstuvwxyzBILF")
		}
		arg = value
	}
	return slices.DeleteFunc(filepath.SplitList(arg), func(path string) bool { return !filepath.IsAbs(path) })
}
