// Package run is `judge run`: it runs a program on one input, and passes its output on unchecked.
// In an interactive problem, it passes on the dialogue with the interactor.
package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Prepare finds and builds the program that the user named. It builds the tools too if the problem is interactive.
func Prepare(ctx context.Context, p *harness.Problem, name string) (*runner.Job, error) {
	if p.Own.Interactor != nil {
		p = p.WithTools()
	}
	source, err := p.Harness.LocateOrStub(ctx, p.Stored, name)
	return p.PrepareOwn(ctx, &harness.OwnProgram{Name: name, Source: p.Harness.UnderTest(source), Missing: err})
}

// CanDebug reports whether --debug would build the program that the user named in another way than it was built.
func CanDebug(ctx context.Context, p *harness.Problem, name string) bool {
	source, err := p.Harness.LocateOrStub(ctx, p.Stored, name)
	return err == nil && p.CanDiagnose(p.Harness.UnderTest(source))
}

// InputPath returns the path of the input that the user named: a file, or else one of p's cases.
func InputPath(p *harness.Problem, name string) (string, error) {
	info, err := os.Stat(name)
	if name == "" || name == casefile.Stdin || err == nil && !info.IsDir() {
		return name, nil
	}
	var names []string
	for _, c := range p.Cases {
		if c.Name == name {
			return c.Input, nil
		}
		names = append(names, c.Name)
	}
	if errors.Is(err, fs.ErrNotExist) && len(names) > 0 {
		return "", fmt.Errorf("cannot read %s: there is no such file or case; %s", name, suggest.Remedy(name, names))
	}
	return name, nil // whoever reads it will say what is wrong
}

// Input is what a program is run on.
type Input struct {
	Path string // where Data was read from
	Data casefile.Data
	// Typed, if set, takes the place of Data. It is for a problem that TakesTyping.
	Typed io.Reader
}

// TakesTyping reports whether a program of p can start before its input is complete.
func TakesTyping(p *harness.Problem) bool {
	return p.Own.Interactor == nil && p.Terms.Files.Input == ""
}

// Once runs job on input, and returns what may be shown of the result. A JE is an error.
//
// If the input is a hidden case that the problem's Disclosure conceals, nothing is written to stdout or stderr.
// The result has the case's name, if the input is one of p's cases.
func Once(ctx context.Context, p *harness.Problem, job *runner.Job, input Input, stdout, stderr io.Writer) (verdict.Case, error) {
	stored := p.CaseAt(input.Path)
	if p.Disclosure.Conceals(stored.Hidden) {
		stdout, stderr = nil, nil
	}
	test := runner.Test{Input: input.Data, Answer: casefile.File(stored.Answer), Case: stored.Name, Stderr: stderr}
	if input.Typed != nil {
		// The time that a person takes to think has no limit.
		test.Typed, test.Clock = input.Typed, runner.Clock{CPU: job.TimeLimit}
	}
	worker := p.Harness.Runner.NewWorker(*job)
	defer worker.Close()
	var result verdict.Case
	if job.Interactor != nil {
		result = worker.Converse(ctx, test, stdout).Case
	} else {
		test.Stdout = stdout
		result = worker.Execute(ctx, test).Case
	}
	result.Name, result.Hidden = stored.Name, stored.Hidden
	result = p.Disclosure.Apply(result)
	switch {
	case result.Verdict == verdict.JE && job.Interactor != nil && stored.Name == "":
		return verdict.Case{}, fmt.Errorf("%s\nthe input goes to the interactor, not to the program, so it must be written like a case's", result.Message())
	case result.Verdict == verdict.JE:
		return verdict.Case{}, errors.New(result.Message())
	}
	return result, ctx.Err()
}
