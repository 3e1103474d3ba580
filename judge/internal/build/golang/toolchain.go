package golang

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"go/build"
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/toolchain"
)

const (
	// Name is the name of the language, and of its command.
	Name = "go"

	// oldestVersion is the first release that has workspaces and the flag -buildvcs.
	oldestVersion = "go1.18"
)

// Spec describes the go command.
func Spec() toolchain.Spec {
	return toolchain.Spec{
		Command: Name, Install: "Go (https://go.dev/dl)", Kind: Name,
		Inspect: inspect, InspectEnv: []string{"GOTOOLCHAIN=local"}, HomeVariable: "GOROOT",
	}
}

func inspect(ask toolchain.Asker) (toolchain.Tool, error) {
	stdout, _, err := ask("env", "-json", "GOROOT", "GOTOOLDIR", "GOVERSION")
	var settings map[string]string
	if err == nil {
		err = json.Unmarshal([]byte(stdout), &settings)
	}
	tool := toolchain.InstalledIn(settings["GOROOT"], Name, strings.TrimPrefix(settings["GOVERSION"], "go"))
	tool.Settings = settings
	return tool, cmp.Or(err, checkRecentEnough(tool))
}

func checkRecentEnough(tool toolchain.Tool) error {
	// Before Go 1.16 there was no GOVERSION. One that is there but is no version belongs to a build from source.
	found := toolVersion(tool)
	if found == "" || version.IsValid(found) && version.Compare(found, oldestVersion) < 0 {
		return fmt.Errorf("it is %s, and the oldest that the judge can use is %s", cmp.Or(found, "older than go1.16"), oldestVersion)
	}
	return nil
}

// toolVersion returns a Go toolchain's version, like "go1.26.1".
func toolVersion(tool toolchain.Tool) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(tool.Settings["GOVERSION"], "devel "), " ")
	return name
}

// switchToolchain takes the toolchain that the go command would switch to, if go.mod or go.work asks for a newer one.
// If none can be had, Tool stays. A build that is alone or was received may not make the judge download anything.
func (b *Build) switchToolchain(ctx context.Context) {
	p, installed := b.Program, toolVersion(b.Tool)
	if p.snap.Alone || p.snap.Received != nil || version.Compare(p.settings.goVersion, installed) <= 0 && version.Compare(p.settings.toolchain, installed) <= 0 {
		return
	}
	key := cache.Key("go switch", b.Tool.ID, b.stateOf("GOTOOLCHAIN"), p.settings.goVersion, p.settings.toolchain)
	if newer, ok := b.tools.Recall(key); ok {
		b.Tool = newer
		return
	}
	spec := Spec()
	spec.InspectEnv = []string{p.goWorkVariable()} // without GOTOOLCHAIN=local, the go command is free to switch
	if newer, err := toolchain.Inspect(ctx, spec, b.Tool.Path, p.module.dir); err == nil {
		cache.Remember(b.tools.Cache, key, newer)
		b.Tool = newer
	}
}

// stateOf returns a text that changes when one of the go command's settings may have. The go command looks for it in
// the environment, then in the file that `go env -w` writes, and then in the toolchain's own go.env.
func (b *Build) stateOf(variable string) string {
	configDir, _ := os.UserConfigDir()
	written := cmp.Or(os.Getenv("GOENV"), filepath.Join(configDir, "go", "env"))
	return cache.Key(os.Getenv(variable), toolchain.FileID(written), toolchain.FileID(filepath.Join(b.goroot(), "go.env")))
}

// lang returns the language version, like "go1.22", in which the toolchain compiles a module with that go line.
// That is its own version if goVersion is empty or newer.
func (b *Build) lang(goVersion string) string {
	asked, newest := version.Lang(goVersion), version.Lang(toolVersion(b.Tool))
	if asked == "" || version.Compare(asked, newest) > 0 {
		return newest
	}
	return asked
}

// tooNew says that the program asks for a newer language than the toolchain has. It is empty if that is not so.
func (b *Build) tooNew() string {
	s := b.Program.settings
	if version.Compare(version.Lang(s.goVersion), b.lang("")) <= 0 {
		return ""
	}
	return fmt.Sprintf("%s asks for %s, but the toolchain is %s; install a newer Go, or lower the go line",
		b.Program.snap.DisplayPath(s.file.Origin), s.goVersion, toolVersion(b.Tool))
}

// checkGoLine decides whether to try a program that asks for a newer Go. Since Go 1.21 the go command never does.
// The judge is as strict only where the program would silently change its meaning, as loops did in Go 1.22.
func (b *Build) checkGoLine() error {
	if note := b.tooNew(); note != "" && b.lang("") == "go1.21" {
		return &snapshot.Fault{Message: note}
	}
	return nil
}

// target is what the go command says about the machine that it builds for.
type target struct {
	// Level is the value of levelVariable.
	Level string
	// ReleaseTags are like "go1.21". ToolTags are like "amd64.v1" and "goexperiment.regabiargs".
	ReleaseTags, ToolTags []string
}

// levelVariable names the variable that sets which instructions the compiler may use, like GOAMD64.
func levelVariable() string { return "GO" + strings.ToUpper(runtime.GOARCH) }

// judgesTarget is a guess for when there is no go command to ask.
func judgesTarget() target {
	return target{ReleaseTags: build.Default.ReleaseTags, ToolTags: build.Default.ToolTags}
}

// findTarget sets b.target, and asks the go command only if it or its settings have changed.
func (b *Build) findTarget(ctx context.Context) error {
	key := cache.Key("go target", b.Tool.ID, b.stateOf(levelVariable()))
	b.target = cache.Recall[target](b.tools.Cache, key)
	if len(b.target.ReleaseTags) > 0 {
		return nil
	}
	level, err := b.runGo(ctx, b.goroot(), b.standardEnv(), "env", levelVariable())
	if err != nil {
		return err
	}
	b.target.Level = strings.TrimSpace(level)
	tags, err := b.runGo(ctx, b.goroot(), b.standardEnv(), "list", `-f={{join context.ReleaseTags " "}};{{join context.ToolTags " "}}`, "unsafe")
	if err != nil {
		return err
	}
	release, tool, _ := strings.Cut(tags, ";")
	b.target.ReleaseTags, b.target.ToolTags = strings.Fields(release), strings.Fields(tool)
	cache.Remember(b.tools.Cache, key, b.target)
	return nil
}

// context selects files as the go command does, with cgo turned off.
func (t target) context() build.Context {
	return build.Context{GOOS: runtime.GOOS, GOARCH: runtime.GOARCH, Compiler: "gc", ReleaseTags: t.ReleaseTags, ToolTags: t.ToolTags}
}

// env overrides the user's settings for the go command, so that its archives match the packages that the judge
// compiles. GOEXPERIMENT and GOFLAGS get harmless values because an empty one would not override `go env -w`.
func (b *Build) env() []string {
	env := []string{
		"GOROOT=" + b.goroot(), "GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "CGO_ENABLED=0",
		"GOEXPERIMENT=,", "GOFIPS140=off", "GOFLAGS=-buildvcs=false", "GOTOOLCHAIN=local", "GO111MODULE=on", "GOWORK=off",
	}
	if b.target.Level != "" {
		env = append(env, levelVariable()+"="+b.target.Level)
	}
	return env
}

// standardEnv is the environment of a go command that deals only with the standard library.
func (b *Build) standardEnv() []string { return append(b.env(), "GO111MODULE=off") }

// offlineEnv is the environment of a go command that must not use the network.
func (b *Build) offlineEnv(goCache string) []string {
	return append(b.env(), "GOCACHE="+goCache, "GOPROXY=off")
}

// runGo runs the go command in dir, outside the sandbox, and returns what it printed.
func (b *Build) runGo(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	stdout, _, err := toolchain.Output(ctx, dir, env, b.Tool.Path, args...)
	if err != nil && strings.Contains(err.Error(), "build cache") { // GOCACHE is off, missing or read-only
		stdout, _, err = toolchain.Output(ctx, dir, append(env, "GOCACHE="+b.judgesGoCache()), b.Tool.Path, args...)
	}
	if err != nil {
		return "", fmt.Errorf("go %s failed: %w", args[0], cmp.Or(ctx.Err(), err))
	}
	return stdout, nil
}

func (b *Build) goroot() string { return b.Tool.Homes[0] }

// judgesGoCache is a GOCACHE inside the judge's cache, for when the user's own cannot be used.
func (b *Build) judgesGoCache() string { return filepath.Join(b.tools.Cache.Dir, "go-build") }
