package toolchain

import (
	"context"
	"encoding/json"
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

const (
	patience       = time.Minute
	pythonQuestion = `import sys; print(sys.executable, sys.version.split()[0], sys.prefix, sys.base_prefix, sep="\n")`
)

// Describe returns the tool's version, as well as it can be had.
func (t Tool) Describe(ctx context.Context) string {
	if t.Version != "" {
		return t.Version
	}
	stdout, _, err := ask(ctx, "", nil, t.Path, "--version")
	if line, _, _ := strings.Cut(strings.TrimSpace(stdout), "\n"); err == nil && line != "" {
		return strings.TrimSpace(line)
	}
	return t.Path
}

// question has a program say where it really is, which sees through every kind of shim.
func question(ctx context.Context, kind Kind, path, dir string, env ...string) (tool Tool, err error) {
	run := func(args ...string) (string, string, error) { return ask(ctx, dir, env, path, args...) }
	switch kind {
	case Go:
		tool, err = questionGo(run)
	case Java, Javac:
		tool, err = questionJava(run, kind)
	case Rustc:
		tool, err = questionRust(run)
	case Python:
		tool, err = questionScript(run, "-I", "-c", pythonQuestion)
	case Node:
		tool, err = questionScript(run, "-p", `process.execPath + "\n" + process.version`)
	}
	if err != nil {
		return Tool{}, err
	}
	tool.Kind, tool.Version = kind, strings.TrimSuffix(filepath.Base(path), ".exe")+" "+tool.Version
	if tool.ID = identity(tool.Path); tool.ID == "" {
		return Tool{}, fmt.Errorf("it says that it is %q, which is not there", tool.Path)
	}
	return tool, nil
}

type asker func(args ...string) (stdout, stderr string, err error)

func questionGo(run asker) (Tool, error) {
	stdout, _, err := run("env", "-json", "GOROOT", "GOTOOLDIR", "GOVERSION", "GO"+strings.ToUpper(runtime.GOARCH))
	var settings map[string]string
	if err == nil {
		err = json.Unmarshal([]byte(stdout), &settings)
	}
	tool := installed(settings["GOROOT"], Go, strings.TrimPrefix(settings["GOVERSION"], "go"))
	tool.Settings = settings
	return tool, err
}

func questionJava(run asker, kind Kind) (Tool, error) {
	flag := "-XshowSettings:properties"
	if kind == Javac {
		flag = "-J" + flag
	}
	_, stderr, err := run(flag, "-version")
	property := func(name string) string {
		_, rest, _ := strings.Cut(stderr, " "+name+" = ")
		value, _, _ := strings.Cut(rest, "\n")
		return strings.TrimSpace(value)
	}
	home := property("java.home")
	if kind == Javac && filepath.Base(home) == "jre" { // Java 8
		home = filepath.Dir(home)
	}
	return installed(home, kind, property("java.version")), err
}

func questionRust(run asker) (Tool, error) {
	sysroot, _, err := run("--print", "sysroot")
	if err != nil {
		return Tool{}, err
	}
	version, _, err := run("--version")
	return installed(strings.TrimSpace(sysroot), Rustc, strings.TrimSpace(strings.TrimPrefix(version, "rustc"))), err
}

// questionScript reads an executable, a version and any home folders, one a line.
func questionScript(run asker, args ...string) (Tool, error) {
	stdout, _, err := run(args...)
	if err != nil {
		return Tool{}, err
	}
	lines := strings.FieldsFunc(stdout, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) < 2 {
		return Tool{}, fmt.Errorf("asked for its path and version, it says %q", stdout)
	}
	return Tool{Path: lines[0], Version: lines[1], Homes: slices.Compact(lines[2:])}, nil
}

func installed(home string, kind Kind, version string) Tool {
	home = fspath.Resolve(home)
	return Tool{Path: filepath.Join(home, "bin", Executable(string(kind))), Version: version, Homes: []string{home}}
}

// Executable returns the file name that a program called name has on this system.
func Executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// ask runs one of the user's own tools, outside any sandbox.
func ask(ctx context.Context, dir string, env []string, path string, args ...string) (string, string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return Output(ctx, dir, env, path, args...)
}

// Output runs a trusted program to its end, with env added to the judge's own environment.
func Output(ctx context.Context, dir string, env []string, path string, args ...string) (stdout, stderr string, err error) {
	var out, errs strings.Builder
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &out, &errs, time.Second
	cmd.Env = append(cmd.Environ(), env...)
	// An interrupt lets it remove its temporary files.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	if err = cmd.Run(); err != nil && errs.Len() > 0 {
		err = fmt.Errorf("%w: %s", err, strings.TrimSpace(errs.String()))
	}
	return out.String(), errs.String(), err
}
