// Package bundle makes one file of a program, and judges that file with nothing else in reach.
//
// Package gobundle joins a Go program's packages, and package cbundle pastes in the headers of C and C++.
// A program in any other language must be one file already.
package bundle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Request says what to bundle.
type Request struct {
	Program string
	// GoVersion is the online judge's, from gobundle.ParseVersion, or "".
	GoVersion string
	// IsOutput picks the file that the bundle will be written to, which must not be one of the program's own.
	IsOutput func(path string) bool
}

// Result is a bundle, and how it did on the samples.
type Result struct {
	File     []byte
	Samples  int
	Failure  *Failure // nil if it compiles alone and passes them all
	Notes    []string // on how it differs from the program
	Warnings []string // on why the online judge may yet refuse it
}

// Failure says that a bundle does not compile alone, fails a sample, or could not be judged.
type Failure struct {
	Reason string
	// Run is the program's own if that fails too, since it names the user's own lines. Otherwise it is the bundle's.
	Run verdict.Run
}

// IsOnSample reports whether the bundle compiles and was judged, so that the user may know better than the sample does.
func (f *Failure) IsOnSample() bool {
	return f.Run.Verdict != verdict.CE && f.Run.Verdict != verdict.JE
}

// Refusal is the error for a program that cannot be bundled as it is written.
type Refusal struct{ error }

// ErrNeedsGo is wrapped by the error for a GoVersion with a program in another language.
var ErrNeedsGo = errors.New("--go is only for Go")

// MakeAndTry bundles a program of p, compiles the result with nothing else in reach, and judges it on the samples.
func MakeAndTry(ctx context.Context, p *harness.Problem, request Request) (Result, error) {
	source, err := p.Harness.LocateOrStub(ctx, p.Stored, request.Program)
	if err != nil {
		return Result{}, err
	}
	files, _ := p.Harness.Builder.Files(source) // building reports the same error
	if i := slices.IndexFunc(files, request.IsOutput); i >= 0 {
		return Result{}, fmt.Errorf("the output goes to %s, which is then a part of the program; remove that file, and send the output to another folder", files[i])
	}
	program := harness.Submission{Name: request.Program, Source: source}
	candidates, err := makeCandidates(ctx, p, program, request.GoVersion)
	if err != nil {
		return Result{}, err
	}
	// The list must not be nil even if it is empty, since nil would mean all cases.
	plan := harness.Plan{Cases: append([]casefile.Case{}, casefile.Samples(p.Cases)...), FailFast: true}
	var chosen candidate
	var run verdict.Run
	for _, chosen = range candidates {
		run, err = try(ctx, p, chosen, plan)
		if err != nil || run.Verdict != verdict.CE {
			break
		}
	}
	result := Result{File: chosen.file, Samples: len(plan.Cases), Notes: chosen.notes, Warnings: chosen.warnings}
	if err == nil && run.Verdict != verdict.AC {
		result.Failure = blame(ctx, p, program, chosen, run, plan)
	}
	return result, cmp.Or(ctx.Err(), err)
}

// try judges a bundle in a folder of its own.
func try(ctx context.Context, p *harness.Problem, c candidate, plan harness.Plan) (verdict.Run, error) {
	dir, err := tempdir.Make("", "judge-bundle-")
	if err != nil {
		return verdict.Run{}, err
	}
	defer os.RemoveAll(dir)
	source := build.Source{Path: filepath.Join(dir, c.name), Alone: true, NoLibraries: true}
	err = os.WriteFile(source.Path, c.file, 0o644)
	if err == nil && c.module != nil {
		source.Path, err = dir, os.WriteFile(filepath.Join(dir, "go.mod"), c.module, 0o644)
	}
	if err != nil {
		return verdict.Run{}, err
	}
	return p.Judge(ctx, harness.Submission{Name: "the bundle", Source: source}, plan, harness.Hooks{}), nil
}

// blame tells whether a bundle's failed run is the fault of the program, or of bundling it.
func blame(ctx context.Context, p *harness.Problem, program harness.Submission, c candidate, run verdict.Run, plan harness.Plan) *Failure {
	switch run.Verdict {
	case verdict.CE:
		return &Failure{"the bundle does not compile alone, although " + program.Name + " compiles", run}
	case verdict.JE:
		return &Failure{"the bundle could not be judged", run}
	}
	plan.Explain = true
	if own := p.Judge(ctx, program, plan, harness.Hooks{}); own.Verdict != verdict.AC {
		return &Failure{program.Name + " does not pass the samples", own}
	}
	return &Failure{"the bundle fails where " + program.Name + " does not; " + c.suspicion, run}
}
