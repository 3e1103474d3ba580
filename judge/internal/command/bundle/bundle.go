// Package bundle makes one file of a program, and judges that file.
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
	"cpjudge/judge/internal/command/bundle/gobundle"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Failure is the error for a bundle that does not compile alone, or fails a sample.
type Failure struct {
	Reason string
	// Run is the program's own if that fails too, since it names the user's own lines. Otherwise it is the bundle's.
	Run verdict.Run
}

func (f *Failure) Error() string { return f.Reason }

// MakeAndTry bundles a program of p, compiles the result with nothing else in reach, and judges it on
// the samples. It returns the file and the number of samples that it passed. target is as for Make.
// isOutput picks the file that the bundle will be written to, which must not be one of the program's own.
func MakeAndTry(ctx context.Context, p *harness.Problem, name, target string, isOutput func(path string) bool) (file []byte, passed int, err error) {
	program := harness.Submission{Name: name}
	program.Source, err = p.Harness.LocateOrStub(ctx, p.Stored, name)
	if err != nil {
		return nil, 0, err
	}
	files, _ := p.Harness.Builder.Files(program.Source) // building reports the same error
	if i := slices.IndexFunc(files, isOutput); i >= 0 {
		return nil, 0, fmt.Errorf("the output goes to %s, which is then a part of the program; remove that file, and send the output to another folder", files[i])
	}
	source, err := p.Harness.Builder.GoSource(ctx, program.Source)
	if errors.Is(err, build.ErrNotGo) {
		return nil, 0, fmt.Errorf("%s is %w, and only Go can be bundled; name a Go file or package with -s", program.Source.Path, err)
	}
	// The build comes first in saying what is wrong, since it tells the program's faults from the judge's.
	_, buildErr := p.Harness.Build(ctx, program.Source)
	err = cmp.Or(buildErr, err)
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		err = fmt.Errorf("%s does not compile:\n%w", program.Name, err)
	}
	if err == nil {
		file, err = gobundle.Make(source, target)
	}
	if err != nil {
		return nil, 0, err
	}
	// The list must not be nil even if it is empty, since nil would mean all cases.
	plan := harness.Plan{Cases: append([]casefile.Case{}, casefile.Samples(p.Cases)...), FailFast: true}
	return file, len(plan.Cases), try(ctx, p, program, file, gobundle.Module(source, target), plan)
}

// try judges file as a module whose go line is lang.
func try(ctx context.Context, p *harness.Problem, program harness.Submission, file, module []byte, plan harness.Plan) error {
	dir, err := tempdir.Make("", "judge-bundle-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "main.go"), file, 0o644), os.WriteFile(filepath.Join(dir, "go.mod"), module, 0o644)); err != nil {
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
