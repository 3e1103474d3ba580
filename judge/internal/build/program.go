package build

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/proc"
)

const (
	// unlimitedMiB is the memory that a runtime is set up for when there is no limit.
	unlimitedMiB  = 4096
	maxCrashWidth = 160
)

var errRemovedFromCache = errors.New("a build was removed from the cache, or changed, while it was in use; run the command again")

// Program is something that can be run, any number of times and concurrently.
type Program struct {
	// Key is a hash of the sources, the commands, the toolchain and whether the build was isolated.
	Key      string
	Language string
	// TimeFactor multiplies the time limit.
	TimeFactor float64
	// Read is what a sandbox must show: the program's own files and its runtime.
	Read []string
	// NeverIsolated marks a user's own shell command, which is never isolated.
	NeverIsolated bool

	args, env   []string
	dir         string      // the folder in which a shell command runs
	entry       cache.Entry // zero for a shell command
	runtime     language.Runtime
	cleanStderr func(string) string
	userPaths   *strings.Replacer
	toolchain   *toolchainChoice // nil for a shell command
	debug       *debugBuild      // nil for an ordinary build
}

// program returns the Program that runs the job's entry in the cache.
func (j *job) program(entry cache.Entry) *Program {
	built := stage.Dir(entry.Dir)
	p := &Program{
		Key:         entry.Key,
		Language:    j.Language.Name,
		TimeFactor:  j.Language.TimeFactor,
		Read:        slices.Concat([]string{entry.Dir}, j.Tools.Needs(j.runner, j.Language.Run[1:]), j.procSelf()),
		args:        expand(j.Language.Run, j.runner, built, j.plan.Entry),
		env:         append(j.runner.Env(), onlineJudge),
		entry:       entry,
		toolchain:   new(j.choice()),
		runtime:     j.builder.options.Languages.RuntimeFor(j.Language, j.runner),
		cleanStderr: j.Language.Base.CleanStderr,
		userPaths:   j.userPaths(built, stage.Dir(entry.Stage)),
	}
	if j.Snap.Debug {
		p.debug, p.env = j.newDebugBuild(built), append(p.env, language.SanitizerEnv()...)
	}
	return p
}

// Shell returns the user's own shell command as a Program. It runs in the current folder with the judge's environment.
func Shell(command string) (*Program, error) {
	if strings.TrimSpace(command) == "" {
		return nil, errors.New(`the command is empty; give one like "python3 main.py"`)
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	name, flag := "/bin/sh", "-c"
	if runtime.GOOS == "windows" {
		name, flag = "cmd", "/C"
	}
	shell, err := exec.LookPath(name)
	if err != nil {
		return nil, fmt.Errorf("cannot find a shell: %w", err)
	}
	return &Program{
		Key: cache.Key("shell", dir, command), Language: "shell", TimeFactor: 1, NeverIsolated: true,
		args: []string{shell, flag, command}, dir: dir, runtime: language.ShellRuntime(),
	}, nil
}

// CheckIntact returns an error if p's files are no longer as they were built. p may be nil.
func (p *Program) CheckIntact() error {
	if p == nil || p.NeverIsolated || p.entry.Intact() {
		return nil
	}
	return errRemovedFromCache
}

// Command returns the command that runs p with args. It sets up p's runtime for memoryLimit, which is in bytes and
// is 0 for no limit. The caller must still put the limits in the command.
func (p *Program) Command(memoryLimit int64, args ...string) proc.Command {
	if p.NeverIsolated {
		if len(args) > 0 && runtime.GOOS != "windows" {
			args = append([]string{"sh"}, args...) // the shell takes its first argument for $0
		}
		return proc.Command{Args: slices.Concat(p.args, args), Dir: p.dir, InheritEnv: true}
	}
	mib := memoryLimit >> 20
	if memoryLimit <= 0 {
		mib = unlimitedMiB
	}
	var flags, env []string
	if p.runtime.Settings != nil {
		flags, env = p.runtime.Settings(mib, stage.Dir(p.entry.Dir))
	}
	return proc.Command{Args: slices.Concat(p.args[:1], flags, p.args[1:], args), Env: append(env, p.env...)}
}

// WatchRecursion returns what to add to the environment of p, so that RecursionNote can tell an endless recursion
// from slowness.
func (p *Program) WatchRecursion(memoryLimit int64, timeLimit time.Duration) (env []string) {
	if p.runtime.WatchRecursion == nil {
		return nil
	}
	return p.runtime.WatchRecursion(memoryLimit>>20, timeLimit)
}

// RecursionNote returns the line of stderr in which p's runtime suspects an endless recursion, or "".
func (p *Program) RecursionNote(stderr string) string {
	at := strings.Index(stderr, p.runtime.RecursionNote)
	if p.runtime.RecursionNote == "" || at < 0 {
		return ""
	}
	line, _, _ := strings.Cut(stderr[at:], "\n")
	return text.Excerpt(line, 1, maxCrashWidth)
}

// MaxStartUp is the most CPU time that p needs just to start.
func (p *Program) MaxStartUp() time.Duration { return language.StartUp(p.Language) }

// LostThread reports whether one of p's threads crashed, in a runtime where that does not end the program.
func (p *Program) LostThread(o proc.Outcome) bool {
	return p.runtime.LostThread != "" && strings.Contains(string(o.Stderr), p.runtime.LostThread)
}

// OutOfMemory reports whether p, or a thread of it, died because its runtime ran out of heap or stack.
func (p *Program) OutOfMemory(o proc.Outcome) bool {
	if o.ExitCode == 0 && !p.LostThread(o) {
		return false
	}
	stderr := "\n" + string(o.Stderr)
	return slices.ContainsFunc(p.runtime.OutOfMemory, func(message string) bool { return strings.Contains(stderr, message) })
}

// CrashSummary sums up a stack trace in one line, like "panic: boom at main.go:8". It returns "" if there is none.
func (p *Program) CrashSummary(stderr string) string {
	crash := language.FindCrash(stderr)
	if crash == nil {
		return ""
	}
	summary := text.Excerpt(strings.TrimSpace(crash.Message), 1, maxCrashWidth)
	if crash.Place != "" {
		summary += " at " + text.Escape(crash.Place)
	}
	return summary
}

// Localize rewrites p's stderr to name the user's own files, and drops the stack frames of code that the judge added.
func (p *Program) Localize(stderr string) string {
	if p.cleanStderr != nil {
		stderr = p.cleanStderr(stderr)
	}
	if p.userPaths == nil {
		return stderr
	}
	return p.userPaths.Replace(stderr)
}
