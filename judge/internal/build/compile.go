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
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
	"cpjudge/judge/internal/proc"
)

const maxCompilerStdout = 32 << 10

// compile runs the job's commands on a stage, and returns what they printed.
// If one of them fails, the error is a *compilerFailure.
func (j *job) compile(ctx context.Context, at stage.Dir) (output string, err error) {
	script, err := j.script(ctx, at)
	if err != nil || len(script.Commands) == 0 {
		return "", err
	}
	if entry, ok := j.precompiledPrelude(ctx); ok {
		quicker, err := j.withPrelude(*script, at, entry)
		if err == nil {
			output, err = j.runScript(ctx, at, quicker)
		}
		if !mayBePreludesFault(err) {
			return output, err
		}
	}
	return j.runScript(ctx, at, script)
}

// runScript is compile for a given script.
func (j *job) runScript(ctx context.Context, at stage.Dir, script *stage.Script) (output string, err error) {
	var sandbox *proc.Sandbox
	if options := j.builder.options; options.Isolate {
		sandbox = &proc.Sandbox{Read: slices.Concat(script.Read, j.procSelf()), Write: append(script.Write, at.Src(), at.Work(), at.Out()), Hide: options.Hide}
	}
	supervisor, err := proc.Start(sandbox)
	if err != nil {
		return "", fmt.Errorf("cannot start the compiler: %w", err)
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
			return "", cmp.Or(ctx.Err(), fmt.Errorf("cannot run the compiler %s: %w", args[0], err))
		}
		printed := cmp.Or(script.Rewrite, strings.NewReplacer()).Replace(string(stdout) + string(outcome.Stderr))
		if outcome.ExitCode != 0 || outcome.Exceeded != "" {
			if _, err := os.Lstat(at.Out()); err != nil {
				return "", errRemovedFromCache
			}
			return "", j.newFailure(outcome, printed, at)
		}
		output += printed
		// The commands share the limits on time. What is left must not reach zero, which would mean no limit.
		limits.CPU, limits.Wall = max(limits.CPU-outcome.CPU, 1), max(limits.Wall-outcome.Wall, 1)
	}
	return output, nil
}

// script returns the commands that compile a stage: the language's compile command, and whatever the plan adds.
func (j *job) script(ctx context.Context, at stage.Dir) (*stage.Script, error) {
	script := &stage.Script{Dir: filepath.Dir(at.Paths(j.plan.Entry)[0])}
	if command := j.Language.Compile; len(command) > 0 {
		flags := j.Tools.SpecOf(command.Tool()).CompilerFlags
		for _, batch := range j.plan.Batches {
			script.Commands = append(script.Commands, slices.Insert(expand(command, j.Compiler, at, batch...), 1, flags...))
		}
		script.Env, script.Read = append(j.Compiler.Env(), onlineJudge), j.Tools.Needs(j.Compiler, command[1:])
	}
	switch {
	case j.useFallback:
		return script, j.plan.Fallback(ctx, at, script)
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
