package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/base/fspath"
)

const askTimeout = time.Minute

// Asker runs one of the user's own tools with args, outside any sandbox, and returns what it printed.
type Asker func(args ...string) (stdout, stderr string, err error)

func newAsker(ctx context.Context, dir string, env []string, path string) Asker {
	return func(args ...string) (string, string, error) {
		ctx, cancel := context.WithTimeout(ctx, askTimeout)
		defer cancel()
		return Output(ctx, dir, env, path, args...)
	}
}

// Inspect runs the program at path in dir and has it say where it is installed. That works through any kind of shim.
func Inspect(ctx context.Context, spec Spec, path, dir string) (Tool, error) {
	tool, err := spec.Inspect(newAsker(ctx, dir, spec.InspectEnv, path))
	if err != nil {
		return Tool{}, err
	}
	tool.Kind, tool.ID = spec.Kind, FileID(tool.Path)
	tool.Version = strings.TrimSuffix(filepath.Base(path), ".exe") + " " + tool.Version
	if tool.ID == "" {
		return Tool{}, fmt.Errorf("it says that it is %q, which is not there", tool.Path)
	}
	return tool, nil
}

// InspectByScript returns a Spec.Inspect for an interpreter. Given args, the interpreter must print the path of its
// executable, its version and any install folders, each on its own line.
func InspectByScript(args ...string) func(Asker) (Tool, error) {
	return func(ask Asker) (Tool, error) {
		stdout, _, err := ask(args...)
		if err != nil {
			return Tool{}, err
		}
		lines := strings.FieldsFunc(stdout, func(r rune) bool { return r == '\n' || r == '\r' })
		if len(lines) < 2 {
			return Tool{}, fmt.Errorf("asked for its path and version, it says %q", stdout)
		}
		return Tool{Path: lines[0], Version: lines[1], Homes: slices.Compact(lines[2:])}, nil
	}
}

// InstalledIn returns the tool whose executable is home/bin/name.
func InstalledIn(home, name, version string) Tool {
	home = fspath.Resolve(home)
	return Tool{Path: filepath.Join(home, "bin", Executable(name)), Version: version, Homes: []string{home}}
}

// Describe returns the tool's version, or its path if the tool does not tell its version.
func (t Tool) Describe(ctx context.Context) string {
	if t.Version != "" {
		return t.Version
	}
	stdout, _, err := newAsker(ctx, "", nil, t.Path)("--version")
	if line, _, _ := strings.Cut(strings.TrimSpace(stdout), "\n"); err == nil && line != "" {
		return strings.TrimSpace(line)
	}
	return t.Path
}

// Executable returns the file name that a program called name has on this system.
func Executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// Output runs a program outside any sandbox, with env added to the judge's own environment, and waits for it to end.
func Output(ctx context.Context, dir string, env []string, path string, args ...string) (stdout, stderr string, err error) {
	var out, errs strings.Builder
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &out, &errs, time.Second
	cmd.Env = append(cmd.Environ(), env...)
	// Unlike a kill, an interrupt lets the program remove its temporary files.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	err = cmd.Run()
	if err != nil && errs.Len() > 0 {
		err = fmt.Errorf("%w: %s", err, strings.TrimSpace(errs.String()))
	}
	return out.String(), errs.String(), err
}
