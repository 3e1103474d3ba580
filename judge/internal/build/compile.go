package build

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/toolchain"
	"cpjudge/judge/internal/proc"
)

const maxCompilerStdout = 32 << 10

// script is how to compile a stage.
type script struct {
	commands [][]string
	env      []string
	sandbox  proc.Sandbox
}

// failure is a compiler run that did not succeed.
type failure struct {
	proc.Outcome
	output string
}

func (f *failure) Error() string {
	ending := cmp.Or(f.Signal, fmt.Sprint("exit status ", f.ExitCode))
	if f.Exceeded != "" {
		ending = fmt.Sprintf("over its %s limit", f.Exceeded)
	}
	return cmp.Or(strings.TrimSpace(f.output), "the compiler ended with no message: "+ending)
}

// compile runs the compiler on a stage. Its own failure is a *failure.
func (b *Builder) compile(ctx context.Context, j *job, stage layout) error {
	s, err := j.script(ctx, stage)
	if err != nil || len(s.commands) == 0 {
		return err
	}
	var sandbox *proc.Sandbox
	if b.options.Isolate {
		sandbox = &s.sandbox
		sandbox.Write = append(sandbox.Write, stage.src(), stage.work(), stage.out())
		sandbox.Hide = b.options.Hide
	}
	supervisor, err := proc.Start(sandbox)
	if err != nil {
		return fmt.Errorf("cannot start the compiler: %w", err)
	}
	defer supervisor.Close()
	return s.run(ctx, supervisor, filepath.Dir(stage.paths(j.sources.Entry)[0]), b.limits)
}

// run runs the commands in turn. They share the limits on time.
func (s script) run(ctx context.Context, supervisor *proc.Supervisor, dir string, limits proc.Limits) error {
	for _, args := range s.commands {
		var stdout []byte
		outcome, err := supervisor.Run(ctx, proc.Command{
			Args: args, Env: s.env, Dir: dir, Limits: limits,
			ReadStdout: func(r io.Reader) { stdout, _ = io.ReadAll(io.LimitReader(r, maxCompilerStdout)) },
		})
		if err != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("cannot run the compiler %s: %w", args[0], err))
		}
		if outcome.ExitCode != 0 || outcome.Exceeded != "" {
			return &failure{outcome, string(stdout) + string(outcome.Stderr)}
		}
		limits.CPU, limits.Wall = max(limits.CPU-outcome.CPU, 1), max(limits.Wall-outcome.Wall, 1)
	}
	return nil
}

func (j *job) script(ctx context.Context, stage layout) (s script, err error) {
	if len(j.lang.Compile) == 0 {
		if j.goBuild != nil {
			s.env = j.goBuild.Env()
			s.commands, s.sandbox.Read, err = j.goBuild.Commands(ctx, stage.src(), stage.work(), stage.binary())
		}
		return s, err
	}
	for _, batch := range j.sources.Batches {
		args := expand(j.lang.Compile, j.compiler, stage, batch...)
		s.commands = append(s.commands, slices.Insert(args, 1, compilerFlags(j.compiler.Kind)...))
	}
	s.env = []string{onlineJudge}
	if dirs := j.includeDirs(stage); len(dirs) > 0 {
		s.env = append(s.env, "CPATH="+strings.Join(dirs, string(filepath.ListSeparator)))
	}
	s.sandbox.Read = j.tools.Needs(j.compiler, j.lang.Compile[1:])
	if j.goBuild != nil {
		env, goCache := j.goBuild.ForGoCommand()
		s.env, s.sandbox.Write = append(s.env, env...), []string{goCache}
		err = os.MkdirAll(goCache, 0o700)
	} else if j.lang.Family == language.Java && j.compiler.Kind == toolchain.Javac {
		err = os.Mkdir(stage.binary(), 0o755) // Java 8 does not make it
	}
	return s, err
}
