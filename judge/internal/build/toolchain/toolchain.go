// Package toolchain finds the real executable behind a compiler's or runtime's
// name, and the folders that it needs, so that it can run inside a sandbox.
package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/cache"
)

// Kind is a program that the judge knows how to question and configure; empty for any other.
type Kind string

// The known programs.
const (
	Go     Kind = "go"
	Java   Kind = "java"
	Javac  Kind = "javac"
	Node   Kind = "node"
	Python Kind = "python"
	Rustc  Kind = "rustc"
)

// Tool is an installed program.
type Tool struct {
	Kind Kind
	// Path is the executable, past any shim.
	Path string
	// Version is empty unless Kind is known.
	Version string
	// Homes are the folders that the program says it is installed in.
	Homes []string
	// Settings is what `go env` says.
	Settings map[string]string
	// ID changes when the program is replaced.
	ID string
}

// Finder finds tools, each once. It is safe for concurrent use.
type Finder struct {
	Cache *cache.Cache
	// Dir is where version managers are asked and relative paths start; empty for the current folder.
	Dir string
	// Private lists paths that no folder returned by Needs may hold.
	Private []string

	mu    sync.Mutex
	found map[string]Tool
}

// Find returns the tool called name.
func (f *Finder) Find(ctx context.Context, name string) (Tool, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if tool, ok := f.found[name]; ok && identity(tool.Path) == tool.ID {
		return tool, nil
	}
	path, err := f.lookPath(name)
	if err != nil {
		return Tool{}, fmt.Errorf("cannot find %s; %s", name, remedy(name))
	}
	tool, err := f.resolve(ctx, kindOf(name), path)
	if ctx.Err() != nil {
		return Tool{}, ctx.Err()
	} else if err != nil {
		return Tool{}, fmt.Errorf("%s does not work: %w; %s", path, err, remedy(name))
	}
	if f.found == nil {
		f.found = map[string]Tool{}
	}
	f.found[name] = tool
	return tool, nil
}

func (f *Finder) lookPath(name string) (string, error) {
	if filepath.Base(name) != name && !filepath.IsAbs(name) {
		name = filepath.Join(f.Dir, name)
	}
	if name == "python3" && runtime.GOOS == "windows" {
		name = "python"
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// resolve remembers a program's answers for as long as it is the same file. A
// shim's answers depend on more than that, so unless all of it is known, the
// shim is asked in each process.
func (f *Finder) resolve(ctx context.Context, kind Kind, path string) (Tool, error) {
	if kind == "" {
		path = unlink(f.pastShim(ctx, path))
		return Tool{Path: path, ID: identity(path)}, nil
	}
	choice := pyenvChoice(path, f.Dir)
	key := cache.Key("tool", identity(path), os.Getenv("GOROOT"), choice)
	if tool, ok := f.recall(key); ok {
		return tool, nil
	}
	tool, err := question(ctx, kind, path, f.Dir, "GOTOOLCHAIN=local")
	if err == nil && (choice != "" || sameFile(tool.Path, path)) {
		cache.Remember(f.Cache, key, tool)
	}
	return tool, err
}

// GoFor returns the Go toolchain that launcher switches to for the module in dir.
func (f *Finder) GoFor(ctx context.Context, launcher Tool, dir string, goMod []byte) (Tool, error) {
	key := cache.Key("go switch", launcher.ID, os.Getenv("GOTOOLCHAIN"), string(goMod))
	if tool, ok := f.recall(key); ok {
		return tool, nil
	}
	tool, err := question(ctx, Go, launcher.Path, dir)
	if err == nil {
		cache.Remember(f.Cache, key, tool)
	}
	return tool, err
}

func (f *Finder) recall(key string) (Tool, bool) {
	tool, ok := cache.Recall[Tool](f.Cache, key)
	return tool, ok && tool.ID != "" && identity(tool.Path) == tool.ID
}

// pastShim asks the version manager that owns a "shims" folder, such as
// ~/.rbenv/shims or ~/.asdf/shims, which program it would start.
func (f *Finder) pastShim(ctx context.Context, path string) string {
	shims := filepath.Dir(path)
	if filepath.Base(shims) != "shims" {
		return path
	}
	home := filepath.Dir(shims)
	name := strings.TrimPrefix(filepath.Base(home), ".")
	for _, manager := range []string{filepath.Join(home, "bin", name), name} {
		stdout, _, err := ask(ctx, f.Dir, nil, manager, "which", filepath.Base(path))
		if target := strings.TrimSpace(stdout); err == nil && filepath.IsAbs(target) {
			return target
		}
	}
	return path
}

// unlink resolves the links in path, but for a last one that changes the
// name: clang++ and busybox go by the name that they were started with.
func unlink(path string) string {
	if resolved := fspath.Resolve(path); filepath.Base(resolved) == filepath.Base(path) {
		return resolved
	}
	return filepath.Join(fspath.Resolve(filepath.Dir(path)), filepath.Base(path))
}

func identity(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, " ", fspath.Resolve(path), " ", info.Size(), " ", info.ModTime().UnixNano())
}

func sameFile(a, b string) bool { return fspath.Resolve(a) == fspath.Resolve(b) }

func kindOf(name string) Kind {
	name = strings.TrimSuffix(filepath.Base(name), ".exe")
	switch kind := Kind(strings.TrimRight(name, "0123456789.")); kind {
	case Go, Java, Javac, Node, Python, Rustc:
		return kind
	case "pypy":
		return Python
	case "nodejs":
		return Node
	}
	return ""
}

func remedy(name string) string {
	what := "it"
	switch name {
	case "go":
		what = "Go (https://go.dev/dl)"
	case "gcc", "g++":
		what = "GCC (apt install " + name + ")"
	case "java", "javac":
		what = "a JDK (apt install default-jdk)"
	case "python3":
		what = "Python 3 (apt install python3)"
	case "rustc":
		what = "Rust (https://rustup.rs)"
	case "node":
		what = "Node.js (apt install nodejs)"
	}
	return "install " + what + " and put it on PATH, or name another program in problems/languages.toml"
}
