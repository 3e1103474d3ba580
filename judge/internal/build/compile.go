package build

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
	"cpjudge/judge/internal/proc"
)

const (
	onlineJudge       = "ONLINE_JUDGE=1"
	maxCompilerStdout = 32 << 10
)

// compilerFailure is a run of a compiler that did not succeed. Who is at fault has not been decided yet.
type compilerFailure struct {
	proc.Outcome
	output string
	stage  stage.Dir // the folder in which it ran, which the output may mention
}

func (f *compilerFailure) Error() string {
	ending := cmp.Or(f.Signal, fmt.Sprint("exit status ", f.ExitCode))
	if f.Exceeded != "" {
		ending = fmt.Sprintf("over its %s limit", f.Exceeded)
	}
	return cmp.Or(strings.TrimSpace(f.output), "the compiler ended with no message: "+ending)
}

// compile runs the job's commands on a stage. If one of them fails, the error is a *compilerFailure.
func (j *job) compile(ctx context.Context, at stage.Dir) error {
	script, err := j.script(ctx, at)
	if err != nil || len(script.Commands) == 0 {
		return err
	}
	var sandbox *proc.Sandbox
	if options := j.builder.options; options.Isolate {
		sandbox = &proc.Sandbox{Read: script.Read, Write: append(script.Write, at.Src(), at.Work(), at.Out()), Hide: options.Hide}
	}
	supervisor, err := proc.Start(sandbox)
	if err != nil {
		return fmt.Errorf("cannot start the compiler: %w", err)
	}
	defer supervisor.Close()
	limits := j.builder.limits
	for _, args := range script.Commands {
		var stdout []byte
		outcome, err := supervisor.Run(ctx, proc.Command{
			Args: args, Env: script.Env, Dir: script.Dir, Limits: limits,
			ReadStdout: func(r io.Reader) { stdout, _ = io.ReadAll(io.LimitReader(r, maxCompilerStdout)) },
		})
		if err != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("cannot run the compiler %s: %w", args[0], err))
		}
		if outcome.ExitCode != 0 || outcome.Exceeded != "" {
			output := cmp.Or(script.Rewrite, strings.NewReplacer()).Replace(string(stdout) + string(outcome.Stderr))
			return &compilerFailure{outcome, output, at}
		}
		// The commands share the limits on time. What is left must not reach zero, which would mean no limit.
		limits.CPU, limits.Wall = max(limits.CPU-outcome.CPU, 1), max(limits.Wall-outcome.Wall, 1)
	}
	return nil
}

// script returns the commands that compile a stage: the language's compile command, and whatever the plan adds.
func (j *job) script(ctx context.Context, at stage.Dir) (*stage.Script, error) {
	script := &stage.Script{Dir: filepath.Dir(at.Paths(j.plan.Entry)[0])}
	if command := j.Language.Compile; len(command) > 0 {
		flags := j.Tools.SpecOf(command.Tool()).CompilerFlags
		for _, batch := range j.plan.Batches {
			script.Commands = append(script.Commands, slices.Insert(expand(command, j.Compiler, at, batch...), 1, flags...))
		}
		script.Env, script.Read = []string{onlineJudge}, j.Tools.Needs(j.Compiler, command[1:])
	}
	switch {
	case j.useFallback:
		return script, j.plan.Fallback.Prepare(ctx, at, script)
	case j.plan.Prepare != nil:
		return script, j.plan.Prepare(ctx, at, script)
	}
	return script, nil
}

// expand fills in a command's placeholders, and replaces the name of its tool by the tool's real path.
func expand(command language.Command, tool toolchain.Tool, at stage.Dir, sources ...*snapshot.File) []string {
	args := command.Expand(at.Paths(sources...), at.Binary())
	args[0] = cmp.Or(tool.Path, args[0])
	return args
}
