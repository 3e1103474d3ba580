package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
)

// Needs lists what a sandbox must show for tool to run with args: its install folder, and the absolute paths among
// the arguments. If the install folder also holds the user's own files, only the libraries in it are listed.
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

// installation lists the files and folders that make up tool.
func (f *Finder) installation(tool Tool) []string {
	executable := fspath.Resolve(tool.Path)
	paths := []string{tool.Path, executable}
	// Homebrew spreads one program over many of its packages.
	if brew, _, ok := strings.Cut(executable, "/Cellar/"); ok {
		paths = append(paths, brew+"/Cellar", brew+"/opt", brew+"/lib")
	}
	for _, home := range tool.Homes {
		paths = append(paths, f.visibleParts(home, f.isPrivate(home))...)
	}
	if len(tool.Homes) > 0 {
		return paths
	}
	dir := filepath.Dir(executable)
	if filepath.Base(dir) != "bin" {
		return append(paths, f.visibleParts(dir, true)...)
	}
	// A dot folder, as in ~/.tool/bin, often keeps credentials beside its bin.
	prefix := filepath.Dir(dir)
	return append(paths, f.visibleParts(prefix, f.isPrivate(prefix) || strings.HasPrefix(filepath.Base(prefix), "."))...)
}

// visibleParts returns the install folder dir itself or, if it is private, only the libraries in it.
func (f *Finder) visibleParts(dir string, private bool) []string {
	if !private {
		return []string{dir}
	}
	names := []string{"lib", "lib64", "libexec", "include"}
	for _, spec := range f.Specs {
		names = append(names, spec.InstallFiles...)
	}
	var parts []string
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			parts = append(parts, filepath.Join(dir, name))
		}
	}
	return parts
}

// isPrivate reports whether showing dir in a sandbox would show the user's own files.
func (f *Finder) isPrivate(dir string) bool {
	dir = fspath.Resolve(dir)
	home, _ := os.UserHomeDir()
	current, _ := os.Getwd()
	private := append([]string{home, filepath.Join(home, ".local"), current, os.TempDir(), f.Cache.Dir}, f.Private...)
	return slices.ContainsFunc(private, func(path string) bool { return fspath.Within(fspath.Resolve(path), dir) })
}

// pathsIn finds the absolute paths in arguments like /a, -I/a, --root=/a and /a:/b.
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
