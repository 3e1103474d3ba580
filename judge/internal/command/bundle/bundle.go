// Package bundle joins a Go program's packages into one file of package main.
//
// Make does so in five steps:
//
//  1. Parse and type-check the packages, and divide them into units of code (load.go).
//  2. Find the units that the program needs (kept.go), such as those that run before main (startup.go).
//  3. Refuse what cannot work in one file, or in the target version of Go (faults.go, loops.go).
//  4. Rename what would clash in one package, so that lib's min may become libMin (rename.go).
//  5. Edit each file's text, which keeps its comments and layout, and join the files (print.go).
package bundle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/command/bundle/stdlib"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// ParseVersion turns "1.22", "1.22.3" or "go1.22" into "go1.22".
func ParseVersion(text string) (string, error) {
	lang := version.Lang("go" + strings.TrimPrefix(text, "go"))
	if !strings.HasPrefix(lang, "go1.") || version.Compare(lang, stdlib.Oldest) < 0 {
		return "", fmt.Errorf("must be a Go version like 1.22, and %s or later", versionNumber(stdlib.Oldest))
	}
	return lang, nil
}

// Make returns source as one formatted file. If target, from ParseVersion, is
// not empty, what stays in the file must be valid in that version of Go.
func Make(source *golang.Source, target string) ([]byte, error) {
	p, err := load(source)
	if err != nil {
		return nil, err
	}
	kept, err := p.findKeptCode()
	if err != nil {
		return nil, err
	}
	faults := slices.Concat(kept.directiveFaults(), kept.loopFaults(target))
	if target != "" {
		faults = slices.Concat(faults, kept.languageFaults(target), kept.libraryFaults(target))
	}
	if len(faults) > 0 {
		return nil, p.refuse(faults)
	}
	names := kept.rename()
	if version.Compare(target, "go1.22") < 0 { // true for no target as well, where it does no harm
		names.indirect = kept.indirectReads()
	}
	return names.print()
}

// versionNumber turns "go1.22" into "1.22", as the user writes it after --go.
func versionNumber(lang string) string { return strings.TrimPrefix(lang, "go") }

// Failure is the error for a bundle that does not compile alone, or fails a sample.
type Failure struct {
	Reason string
	// Run is the program's own if that fails too, since it names the user's own lines. Otherwise it is the bundle's.
	Run verdict.Run
}

func (f *Failure) Error() string { return f.Reason }

// MakeAndTry bundles a program of p, compiles the result with nothing else in reach, and judges it on
// the samples. It returns the file and the number of samples that it passed. target is as for Make.
func MakeAndTry(ctx context.Context, p *harness.Problem, program harness.Submission, target string) (file []byte, passed int, err error) {
	source, err := p.Harness.Builder.GoSource(ctx, program.Source)
	if errors.Is(err, build.ErrNotGo) {
		return nil, 0, fmt.Errorf("%s is %w, and only Go can be bundled; name a Go file or package with -s", program.Source.Path, err)
	}
	if err == nil {
		_, err = p.Harness.Build(ctx, program.Source)
	}
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		err = fmt.Errorf("%s does not compile:\n%w", program.Name, err)
	}
	if err == nil {
		file, err = Make(source, target)
	}
	if err != nil {
		return nil, 0, err
	}
	// The list must not be nil even if it is empty, since nil would mean all cases.
	plan := harness.Plan{Cases: append([]casefile.Case{}, casefile.Samples(p.Cases)...), FailFast: true}
	return file, len(plan.Cases), try(ctx, p, program, file, target, plan)
}

func try(ctx context.Context, p *harness.Problem, program harness.Submission, file []byte, target string, plan harness.Plan) error {
	dir, err := tempdir.Make("", "judge-bundle-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	module := "module bundle\n"
	if target != "" {
		module += "go " + versionNumber(target) + "\n"
	}
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "main.go"), file, 0o644), os.WriteFile(filepath.Join(dir, "go.mod"), []byte(module), 0o644)); err != nil {
		return err
	}
	run := p.Judge(ctx, harness.Submission{Name: "the bundle", Source: build.Source{Path: dir, Alone: true}}, plan, harness.Hooks{})
	if run.Verdict == verdict.AC {
		return nil
	}
	failure := &Failure{"the bundle fails where " + program.Name + " does not; does it print or compare the names of types, or read files?", run}
	plan.Explain = true
	if own := p.Judge(ctx, program, plan, harness.Hooks{}); own.Verdict != verdict.AC && len(plan.Cases) > 0 {
		failure = &Failure{program.Name + " does not pass the samples", own}
	}
	return cmp.Or[error](ctx.Err(), failure)
}
