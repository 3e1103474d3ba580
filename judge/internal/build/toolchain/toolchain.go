// Package toolchain finds the real executable behind the name of a compiler or runtime, and the folders that it needs.
//
// The program on PATH is often a shim: a small script of a version manager that picks the real program and starts it.
// A shim cannot work inside a sandbox, so the judge finds out beforehand which program it would start.
package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/proc"
)

// Spec is what the judge knows in advance about one compiler or runtime. Each language lists the specs of its tools.
type Spec struct {
	// Command is the tool's usual name, and Install tells a user who lacks that command what to install.
	Command, Install string
	// WindowsCommand is looked up instead of Command on Windows, if it is set.
	WindowsCommand string

	// Kind and Aliases are the file names that identify the tool, without a version: "lua" also covers lua5.4.
	// They are empty for a tool that has no Inspect.
	Kind    string
	Aliases []string
	// Inspect asks the tool for its real Path, its Version and its Homes. InspectEnv is added to its environment.
	Inspect    func(Asker) (Tool, error)
	InspectEnv []string
	// HomeVariable names an environment variable that changes the tool's answer, if there is one.
	HomeVariable string
	// ShimState returns a text that changes whenever the shim at path might start a different program from dir.
	// It returns "" if it does not know the shim. It is optional, and saves inspecting the tool in every process.
	ShimState func(path, dir string) string

	// CompilerFlags are put before the flags of a compile command, which can therefore override them.
	CompilerFlags []string
	// InstallFiles names what the tool needs from its install folder, besides the usual folders of libraries.
	InstallFiles []string
}

// Tool is an installed program. Only Path and ID are set for one that matches no Spec.
type Tool struct {
	Kind string
	// Path is the real executable, not a shim.
	Path    string
	Version string
	// Homes are the folders that the program says it is installed in.
	Homes []string
	// Settings holds anything else that Inspect learned.
	Settings map[string]string
	// ID changes when the program is replaced.
	ID string
}

// Finder finds tools, and remembers them. It is safe for concurrent use.
type Finder struct {
	Specs []Spec
	Cache *cache.Cache
	// Dir is the folder in which shims are run and relative paths start. Empty means the current folder.
	Dir string
	// Private lists paths that must not lie inside any folder that Needs returns.
	Private []string

	mu    sync.Mutex
	found map[search]Tool
}

// ErrMissing is in the error for a tool that is not installed.
var ErrMissing = errors.New("cannot find")

// Find returns the tool called name.
func (f *Finder) Find(ctx context.Context, name string) (Tool, error) {
	spec := Spec{Command: name, Install: "it"}
	if i := slices.IndexFunc(f.Specs, func(spec Spec) bool { return spec.Command == name }); i >= 0 {
		spec = f.Specs[i]
	}
	return f.find(ctx, search{name, false}, spec, func(path string) (Tool, error) { return f.resolve(ctx, f.SpecOf(name), path) })
}

// Ask returns the tool of a spec that is not among f.Specs, and so has no effect on any other command of that name.
// The tool is inspected with its conda environment active, and anew in each process, since it may start other tools.
func (f *Finder) Ask(ctx context.Context, spec Spec) (Tool, error) {
	return f.find(ctx, search{spec.Command, true}, spec, func(path string) (Tool, error) {
		spec.InspectEnv = slices.Concat(spec.InspectEnv, Tool{Path: fspath.Resolve(path)}.Env())
		return Inspect(ctx, spec, path, f.Dir)
	})
}

// search is what a Finder remembers a tool by.
type search struct {
	name  string
	byAsk bool
}

// find looks for the command of spec, and has resolve tell which tool it starts.
func (f *Finder) find(ctx context.Context, key search, spec Spec, resolve func(path string) (Tool, error)) (Tool, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if tool, ok := f.found[key]; ok && FileID(tool.Path) == tool.ID {
		return tool, nil
	}
	command := spec.Command
	if runtime.GOOS == "windows" && spec.WindowsCommand != "" {
		command = spec.WindowsCommand
	}
	advice := "install " + spec.Install + " and put it on PATH, or name another program in problems/languages.toml"
	path, err := f.lookPath(command)
	if err != nil {
		return Tool{}, fmt.Errorf("%w %s; %s", ErrMissing, spec.Command, advice)
	}
	tool, err := resolve(path)
	if ctx.Err() != nil {
		return Tool{}, ctx.Err()
	} else if err != nil {
		if limit := proc.InheritedCause(); limit != nil {
			return Tool{}, fmt.Errorf("%s fails, perhaps because %w:\n%w", path, limit, err)
		}
		return Tool{}, fmt.Errorf("%s does not work: %w; %s", path, err, advice)
	}
	if f.found == nil {
		f.found = map[search]Tool{}
	}
	f.found[key] = tool
	return tool, nil
}

// SpecOf recognizes a program by its name or path. It returns the zero Spec for an unknown program.
func (f *Finder) SpecOf(name string) Spec {
	kind := strings.TrimRight(strings.TrimSuffix(filepath.Base(name), ".exe"), "0123456789.")
	for _, spec := range f.Specs {
		if spec.Inspect != nil && (spec.Kind == kind || slices.Contains(spec.Aliases, kind)) {
			return spec
		}
	}
	return Spec{}
}

func (f *Finder) lookPath(name string) (string, error) {
	if filepath.Base(name) != name && !filepath.IsAbs(name) {
		name = filepath.Join(f.Dir, name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// resolve returns the tool that the executable at path starts. The answer is kept in the cache if path is the tool
// itself, or a shim whose state is known. Any other shim may answer differently next time, so its answer is not kept.
func (f *Finder) resolve(ctx context.Context, spec Spec, path string) (Tool, error) {
	if spec.Inspect == nil {
		path = resolveKeepingName(f.shimTarget(ctx, path))
		return Tool{Path: path, ID: FileID(path)}, nil
	}
	var shimState string
	if spec.ShimState != nil {
		shimState = spec.ShimState(path, f.Dir)
	}
	key := cache.Key("tool", FileID(path), os.Getenv(spec.HomeVariable), shimState)
	if tool, ok := f.Recall(key); ok {
		return tool, nil
	}
	tool, err := Inspect(ctx, spec, path, f.Dir)
	if err == nil && (shimState != "" || fspath.Resolve(tool.Path) == fspath.Resolve(path)) {
		cache.Remember(f.Cache, key, tool)
	}
	return tool, err
}

// Recall returns the tool that the cache remembers under key, unless its executable has changed since.
func (f *Finder) Recall(key string) (Tool, bool) {
	tool := cache.Recall[Tool](f.Cache, key)
	return tool, tool.ID != "" && FileID(tool.Path) == tool.ID
}

// shimTarget returns the program that path would start, if path is in a folder like ~/.rbenv/shims or ~/.asdf/shims.
// It asks the version manager that the folder is named after. For any other path it returns path.
func (f *Finder) shimTarget(ctx context.Context, path string) string {
	shims := filepath.Dir(path)
	if filepath.Base(shims) != "shims" {
		return path
	}
	home := filepath.Dir(shims)
	name := strings.TrimPrefix(filepath.Base(home), ".")
	for _, manager := range []string{filepath.Join(home, "bin", name), name} {
		stdout, _, err := newAsker(ctx, f.Dir, nil, manager)("which", filepath.Base(path))
		if target := strings.TrimSpace(stdout); err == nil && filepath.IsAbs(target) {
			return target
		}
	}
	return path
}

// resolveKeepingName follows the symbolic links in path, unless that would change the file's name.
// Programs such as busybox decide what to do by the name that they were started with.
func resolveKeepingName(path string) string {
	if resolved := fspath.Resolve(path); filepath.Base(resolved) == filepath.Base(path) {
		return resolved
	}
	return filepath.Join(fspath.Resolve(filepath.Dir(path)), filepath.Base(path))
}

// FileID returns a text that changes when the file at path is replaced or edited. It is empty if there is no such file.
func FileID(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, " ", fspath.Resolve(path), " ", info.Size(), " ", info.ModTime().UnixNano())
}
