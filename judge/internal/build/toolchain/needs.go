package toolchain

import (
	"os"
	"path/filepath"
	"runtime"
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

// Env returns the variables that t needs. A tool of a conda environment expects that environment to be active.
func (t Tool) Env() []string {
	prefix := t.condaPrefix()
	if prefix == "" {
		return nil
	}
	return []string{"CONDA_PREFIX=" + prefix, "PATH=" + filepath.Join(prefix, "bin") + ":/usr/local/bin:/usr/bin:/bin"}
}

// condaPrefix returns the folder of the conda environment that t belongs to, or "".
func (t Tool) condaPrefix() string {
	if t.Path == "" || runtime.GOOS == "windows" { // where programs get the user's own PATH
		return ""
	}
	for dir := filepath.Dir(t.Path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if fspath.IsDir(filepath.Join(dir, "conda-meta")) {
			return dir
		}
	}
	return ""
}

// installation lists the files and folders that make up tool.
func (f *Finder) installation(tool Tool) []string {
	executable := fspath.Resolve(tool.Path)
	paths := []string{tool.Path, executable}
	// Homebrew spreads one program over many of its packages.
	if brew, _, ok := strings.Cut(executable, "/Cellar/"); ok {
		paths = append(paths, brew+"/Cellar", brew+"/opt", brew+"/lib")
	}
	if prefix := tool.condaPrefix(); prefix != "" {
		paths = append(paths, f.visibleParts(prefix, f.mayHoldSecrets(prefix))...)
	}
	for _, home := range tool.Homes {
		paths = append(paths, f.visibleParts(home, f.isPrivate(home))...)
	}
	if len(tool.Homes) > 0 {
		return paths
	}
	dir := filepath.Dir(executable)
	switch {
	case filepath.Base(dir) == "bin":
		return append(paths, f.visibleParts(filepath.Dir(dir), f.mayHoldSecrets(filepath.Dir(dir)))...)
	case isNamedAfter(dir, filepath.Base(executable)):
		// These are the parts of ~/.dotnet, which has no folder of libraries.
		return append(paths, f.visibleParts(dir, f.mayHoldSecrets(dir), "host", "packs", "sdk", "shared")...)
	}
	return append(paths, f.visibleParts(dir, true)...) // the program may lie among the user's own files
}

// isNamedAfter reports whether dir is named like dotnet, .dotnet or dotnet-8.0, for a program called dotnet.
func isNamedAfter(dir, program string) bool {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(filepath.Base(dir), "."), program)
	return ok && (rest == "" || strings.ContainsAny(rest[:1], "-_0123456789"))
}

// mayHoldSecrets is isPrivate for an install folder. A dot folder, as in ~/.tool/bin, often keeps credentials too.
func (f *Finder) mayHoldSecrets(dir string) bool {
	return f.isPrivate(dir) || strings.HasPrefix(filepath.Base(dir), ".")
}

// visibleParts returns the install folder dir itself or, if it is private, only its libraries and any parts in more.
func (f *Finder) visibleParts(dir string, private bool, more ...string) []string {
	if !private {
		return []string{dir}
	}
	names := append([]string{"lib", "lib64", "libexec", "include"}, more...)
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

// pathsIn finds the absolute paths in arguments like /a, -I/a, --root=/a, ROOT=/a and /a:/b.
func pathsIn(arg string) []string {
	if _, value, ok := strings.Cut(arg, "="); ok && !filepath.IsAbs(arg) {
		arg = value
	} else if strings.HasPrefix(arg, "-") {
		arg = strings.TrimLeft(arg, "-abcdefghijklmnopqrstuvwxyzBILF")
	}
	return slices.DeleteFunc(filepath.SplitList(arg), func(path string) bool { return !filepath.IsAbs(path) })
}
