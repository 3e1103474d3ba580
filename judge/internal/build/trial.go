package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/proc"
)

// Trial is a built program that cannot be at fault. If it fails as a user's program did, the toolchain is to blame.
//
// Where the judge has no such program, Program is an empty file, which a sound runtime may well refuse. But a sound
// runtime does not refuse an empty file in the same words as a missing one, so then the Trial has Missing too.
type Trial struct {
	Program *Program
	// Output is what Program must print.
	Output string
	// Missing is the command that runs Program, for a file that does not exist. It is nil if Program is valid.
	Missing *Program

	language *language.Language
}

// Trial builds the trial program of p's language, or finds it in the cache. It returns nil for a shell command.
func (p *Program) Trial(ctx context.Context) (*Trial, error) {
	if p.toolchain == nil {
		return nil, nil
	}
	return p.toolchain.trial(ctx)
}

// Blame returns the error for a toolchain that ran t badly. It is one line, like the reason for any verdict on a case.
func (t *Trial) Blame(cause string) error {
	return errors.New(strings.ReplaceAll(brokenToolchain(t.language, "run", cause).Error(), "\n", "; "))
}

// Alike reports whether two messages are the same, apart from paths, numbers and the programs' own names.
func Alike(one, other string) bool {
	varies := regexp.MustCompile(`[/\\\d]|\.\w|` + language.TrialName).MatchString
	return slices.EqualFunc(strings.Fields(one), strings.Fields(other), func(a, b string) bool { return a == b || varies(a) || varies(b) })
}

// brokenToolchain returns the error for a language whose trial failed at step, which is "compile", "debug" or "run".
func brokenToolchain(lang *language.Language, step, cause string) error {
	const maxCauseLines = 5
	lines := []string{
		fmt.Sprintf("language %s cannot %s even a trivial program: %s", lang.Name, step, text.Excerpt(cause, maxCauseLines, maxErrorWidth)),
		"mend the toolchain, or " + step + " in problems/languages.toml",
	}
	if limit := proc.InheritedCause(); limit != nil {
		lines = append(lines, "it may be that "+limit.Error())
	}
	if regexp.MustCompile(`(?i)no such file|not found|not exist|denied|not set|unset|unbound`).MatchString(cause) {
		lines = append(lines, `if it needs a variable, or a folder that isolation hides, begin the command with "env", "NAME=/folder"`)
	}
	if lang.TrialProgram().Guessed {
		lines = append(lines, "if nothing is wrong, set trial_program to a program that prints "+language.TrialOutput)
	}
	return errors.New(strings.Join(lines, "\n"))
}

// trial builds the trial program with the tools of c.
func (c toolchainChoice) trial(ctx context.Context) (*Trial, error) {
	j, err := c.newTrialJob(ctx)
	if err != nil {
		return nil, err
	}
	t := &Trial{language: c.language}
	entry, err := j.cachedOr(ctx, j.compileAndStore)
	if err != nil && j.canFallBack() {
		j.useFallback = true
		entry, err = j.compileAndStore(ctx)
	}
	if err == nil && c.language.TrialProgram().Source != "" {
		t.Program, t.Output = j.program(entry), language.TrialOutput
		return t, nil
	}
	if err != nil {
		// The user's program did compile, so the runtime is still worth trying, with empty files in place of a build.
		empty := stage.Dir("")
		entry, err = storeFiles(j.Tools.Cache, "", empty.Binary(), empty.Paths(j.plan.Entry)[0])
		if err != nil {
			return nil, err
		}
	}
	t.Program, t.Missing = j.program(entry), j.program(cache.Entry{Dir: filepath.Join(entry.Dir, "missing"), Stage: entry.Stage})
	t.Missing.Read = t.Program.Read
	return t, nil
}

// newTrialJob returns the job of building the trial program. Its source is kept in the cache, so that its path, which
// may be a part of the build's key, is the same every time.
func (c toolchainChoice) newTrialJob(ctx context.Context) (*job, error) {
	tools, err := c.builder.tools()
	if err != nil {
		return nil, err
	}
	program := c.language.TrialProgram()
	entry, err := storeFiles(tools.Cache, program.Source, program.Name)
	if err != nil {
		return nil, err
	}
	j, err := c.builder.choose(ctx, Source{Path: filepath.Join(entry.Dir, program.Name), Alone: true, Debug: c.debug})
	if err == nil {
		j.Compiler, j.useFallback = c.compiler, c.useFallback
		j.plan, err = j.Plan(ctx)
	}
	if fault, ok := errors.AsType[*snapshot.Fault](err); ok { // which would be taken for the submission's
		return nil, fmt.Errorf("language %s: mend trial_program in problems/languages.toml: %s", c.language.Name, fault.Message)
	}
	return j, err
}

// storeFiles returns an entry of the cache that has a file with the given content under each of names.
func storeFiles(store *cache.Cache, content string, names ...string) (cache.Entry, error) {
	key := cache.Key("files", content, cache.Key(names...))
	if entry, ok := store.Lookup(key); ok {
		return entry, nil
	}
	dir, err := store.NewStage()
	if err != nil {
		return cache.Entry{}, cacheFailure(err)
	}
	defer os.RemoveAll(dir)
	var files []*snapshot.File
	for _, name := range names {
		files = append(files, &snapshot.File{Name: name, Data: []byte(content)})
	}
	if err := stage.WriteFiles(dir, files); err != nil {
		return cache.Entry{}, cacheFailure(err)
	}
	entry, err := store.Commit(dir, key)
	return entry, cacheFailure(err)
}
