package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
	"cpjudge/judge/internal/proc"
)

const (
	// revision is part of every cache key. Raise it when the same files and commands should give a different entry.
	revision = "4"

	onlineJudge       = "ONLINE_JUDGE=1"
	maxCompilerStdout = 32 << 10
	maxBinarySize     = 256 << 20
)

var errNoBinary = errors.New("the compiler succeeded but wrote no {binary}")

// job is one build: the submission with its files read, its tools, and the plan for compiling it.
type job struct {
	*language.Submission
	builder     *Builder
	runner      toolchain.Tool // the program that the run command starts; zero if it starts what was built
	plan        language.Plan
	useFallback bool // whether to compile with plan.Fallback
}

// newJob chooses the language of src, finds its tools and reads its files.
func (b *Builder) newJob(ctx context.Context, src Source) (*job, error) {
	j, err := b.choose(ctx, src)
	if err == nil {
		j.plan, err = j.Plan(ctx)
	}
	return j, err
}

// choose returns a job that has a language and tools, but no plan yet.
func (b *Builder) choose(ctx context.Context, src Source) (*job, error) {
	snap, err := snapshot.Open(src, b.options.IsCase)
	if err != nil {
		return nil, err
	}
	submission, err := b.options.Languages.Choose(snap)
	if err != nil {
		return nil, err
	}
	j := &job{Submission: submission, builder: b}
	if err := j.findTools(ctx); err != nil {
		return nil, fmt.Errorf("language %s: %w", j.Language.Name, err)
	}
	return j, nil
}

// findTools sets the job's Tools, Compiler and runner.
func (j *job) findTools(ctx context.Context) (err error) {
	j.Tools, err = j.builder.tools()
	if equip := j.Language.Base.Equip; err == nil && equip != nil {
		found, err := equip(ctx, *j.Language, j.Tools)
		j.Language, j.Compiler, j.runner = cmp.Or(found.Language, j.Language), found.Compiler, found.Runner
		return err
	}
	if name := cmp.Or(j.Language.Compile.Tool(), j.Language.Base.DefaultCompiler); err == nil && name != "" {
		j.Compiler, err = j.Tools.Find(ctx, name)
	}
	if name := j.Language.Run.Tool(); err == nil && name != "" {
		j.runner, err = j.Tools.Find(ctx, name)
	}
	return err
}

// key hashes everything that decides the result of the build.
func (j *job) key() string {
	lang := j.Language
	parts := []string{
		revision, lang.Name, fmt.Sprint(j.builder.options.Isolate, j.Snap.Alone, lang.TimeFactor), j.plan.Entry.Name,
		j.Compiler.ID, j.Compiler.Version, j.runner.ID, j.runner.Version,
		cache.Key(lang.Compile...), cache.Key(lang.Run...), cache.Key(j.plan.Inputs...),
	}
	for _, dir := range j.Snap.Include {
		parts = append(parts, cache.Key("include", j.Snap.Name(dir)))
	}
	for _, batch := range j.plan.Batches {
		parts = append(parts, cache.Key(stage.Dir("").Paths(batch...)...))
	}
	for _, file := range j.Snap.Files {
		parts = append(parts, cache.Key("file", file.Name, string(file.Data)))
	}
	return cache.Key(parts...)
}

// cachedOr returns the job's entry from the cache, or else from build.
func (j *job) cachedOr(ctx context.Context, build func(context.Context) (cache.Entry, error)) (cache.Entry, error) {
	if entry, ok := j.Tools.Cache.Lookup(j.key()); ok {
		return entry, nil
	}
	return build(ctx)
}

// compileAndStore compiles the job, and makes the result its entry in the cache.
func (j *job) compileAndStore(ctx context.Context) (entry cache.Entry, err error) {
	key := j.key()
	err = j.inNewStage(func(at stage.Dir) error {
		if err := j.compile(ctx, at); err != nil {
			return err
		}
		if err := j.finish(at); err != nil {
			return err
		}
		entry, err = j.Tools.Cache.Commit(string(at), key)
		return cacheFailure(err)
	})
	return entry, err
}

// inNewStage writes the job's files to a new stage, calls use, and removes what is left of the stage.
func (j *job) inNewStage(use func(stage.Dir) error) error {
	dir, err := j.Tools.Cache.NewStage()
	if err != nil {
		return cacheFailure(err)
	}
	defer os.RemoveAll(dir)
	at := stage.Dir(dir)
	if err := cmp.Or(os.Mkdir(at.Out(), 0o755), os.Mkdir(at.Work(), 0o755), stage.WriteFiles(at.Src(), j.Snap.Files)); err != nil {
		return cacheFailure(err)
	}
	return use(at)
}

// compile runs the job's commands on a stage. If one of them fails, the error is a *compilerFailure.
func (j *job) compile(ctx context.Context, at stage.Dir) error {
	script, err := j.script(ctx, at)
	if err != nil || len(script.Commands) == 0 {
		return err
	}
	var sandbox *proc.Sandbox
	if options := j.builder.options; options.Isolate {
		sandbox = &proc.Sandbox{Read: append(script.Read, j.procSelf()...), Write: append(script.Write, at.Src(), at.Work(), at.Out()), Hide: options.Hide}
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
			return j.newFailure(outcome, output, at)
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

// finish leaves in a compiled stage just what is needed to run the program.
func (j *job) finish(at stage.Dir) error {
	if j.plan.Unrunnable != nil {
		return j.plan.Unrunnable
	}
	if j.Language.Run.Mentions(language.Binary) {
		if err := j.finishBinary(at); err != nil {
			return err
		}
	}
	errs := []error{os.RemoveAll(at.Work())}
	if !j.Language.Run.Mentions(language.Source) {
		errs = append(errs, os.RemoveAll(at.Src()))
	}
	if setup := j.builder.options.Languages.RuntimeFor(j.Language, j.runner).Setup; setup != nil {
		errs = append(errs, setup(at))
	}
	return cacheFailure(errors.Join(errs...))
}

// finishBinary checks what the compiler wrote to {binary}, and makes it ready to run.
func (j *job) finishBinary(at stage.Dir) error {
	info, err := os.Lstat(at.Binary())
	switch {
	case err != nil:
		// Any other file in the folder will do, because a compiler may add an extension that the run command adds too.
		if written, _ := os.ReadDir(at.Out()); len(written) == 0 {
			return fmt.Errorf("language %s: %w; check compile in problems/languages.toml", j.Language.Name, errNoBinary)
		}
	case info.IsDir() && j.plan.PackFolder != nil:
		return cacheFailure(j.plan.PackFolder(at.Binary()))
	case info.Size() > maxBinarySize:
		return snapshot.Faultf("%s: compiles to more than %d MiB, the limit", j.Snap.DisplayPath(j.Snap.Path), maxBinarySize>>20)
	case info.Mode().IsRegular():
		// The sandbox may have kept the compiler from making the file executable.
		return cacheFailure(os.Chmod(at.Binary(), 0o755))
	}
	return nil
}
