package build

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/toolchain"
	"cpjudge/judge/internal/proc"
)

// Program is something that can be run, any number of times and at once.
type Program struct {
	// Key is a hash of the sources, the commands, the toolchain and whether the build was isolated.
	Key      string
	Language string
	// TimeFactor multiplies the time limit.
	TimeFactor float64
	// Read is what a sandbox must show: the program's own files and its runtime.
	Read []string
	// Trusted is a user's own command, which is never isolated.
	Trusted bool

	args   []string
	dir    string
	entry  layout
	family language.Family
	runner toolchain.Kind
	paths  *strings.Replacer
}

func (j *job) program(key string, entry cache.Entry) *Program {
	at := layout(entry.Dir)
	return &Program{
		Key:        key,
		Language:   j.lang.Name,
		TimeFactor: j.lang.TimeFactor,
		Read:       append([]string{entry.Dir}, j.tools.Needs(j.runner, j.lang.Run[1:])...),
		args:       expand(j.lang.Run, j.runner, at, j.sources.Entry),
		entry:      at,
		family:     j.lang.Family,
		runner:     j.runner.Kind,
		paths:      j.localizer(at, layout(entry.Stage)),
	}
}

// Shell returns the user's own shell command as a Program. It runs in the
// current folder with the judge's environment.
func Shell(command string) (*Program, error) {
	if strings.TrimSpace(command) == "" {
		return nil, errors.New(`the command is empty; give one like "python3 main.py"`)
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	shell, flag := "/bin/sh", "-c"
	if runtime.GOOS == "windows" {
		shell, flag = "cmd", "/C"
	}
	if shell, err = exec.LookPath(shell); err != nil {
		return nil, fmt.Errorf("cannot find a shell: %w", err)
	}
	return &Program{
		Key: cache.Key("shell", dir, command), Language: "shell", TimeFactor: 1, Trusted: true,
		args: []string{shell, flag, command}, dir: dir,
	}, nil
}

// Command returns the command that runs p with args. It fits p's runtime to
// memoryLimit, in bytes, or 0 for none; the caller sets the limits themselves.
func (p *Program) Command(memoryLimit int64, args ...string) proc.Command {
	if p.Trusted {
		if len(args) > 0 && runtime.GOOS != "windows" {
			args = append([]string{"sh"}, args...) // $0
		}
		return proc.Command{Args: slices.Concat(p.args, args), Dir: p.dir, InheritEnv: true}
	}
	flags, env := p.tuning(memoryLimit)
	return proc.Command{Args: slices.Concat(p.args[:1], flags, p.args[1:], args), Env: append(env, onlineJudge)}
}

// Localize rewrites p's stderr to name the user's own files, and drops the
// stack frames of code that the judge added.
func (p *Program) Localize(stderr string) string {
	if p.family == language.Go {
		stderr = golang.DropHarnessFrames(stderr)
	}
	if p.paths == nil {
		return stderr
	}
	return p.paths.Replace(stderr)
}

// localizer maps paths under each place back to the user's own.
func (j *job) localizer(places ...layout) *strings.Replacer {
	var pairs [][2]string
	for _, file := range j.snap.Files {
		if file.Origin == "" {
			continue
		}
		for _, place := range places {
			pairs = append(pairs, [2]string{place.paths(file)[0], j.snap.Show(file.Origin)})
		}
		// Java's stack traces have only the base name.
		if staged, own := filepath.Base(file.Name), filepath.Base(file.Origin); staged != own {
			pairs = append(pairs, [2]string{"(" + staged + ":", "(" + own + ":"})
		}
	}
	for _, place := range places {
		pairs = append(pairs, [2]string{place.src(), j.snap.Root})
	}
	// Of two that match at one spot, a Replacer takes the first.
	slices.SortStableFunc(pairs, func(a, b [2]string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	var flat []string
	for _, pair := range pairs {
		flat = append(flat, pair[:]...)
	}
	return strings.NewReplacer(flat...)
}
