// Package add brings new cases into a problem: all of them, checked and with their answers, or none.
package add

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"cpjudge/judge/internal/judging/answers"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
)

// Request is what `judge add` was asked to do.
type Request struct {
	// Sources are input files, folders, zips or streams. With none, Solve applies to the problem's own cases.
	Sources []casefile.Data
	Answer  casefile.Data
	Name    string
	Hidden  bool
	Solve   bool
	Force   bool

	CopyStream StreamCopier
	Progress   func(status string)
}

// A candidate is a case that is about to be added.
type candidate struct {
	casefile.Entry
	origin   string // the input, as the user knows it
	hidden   bool   // it comes from hidden data, or goes to a hidden folder
	existing bool   // the case is there already, and only its answer is to be written
}

// Add carries out the request, and returns the names of the cases that it wrote.
// If it fails after the user has typed some text, it keeps that in a file and says where.
func Add(ctx context.Context, problem *harness.Problem, request Request) ([]string, error) {
	if err := checkStdinUsedOnce(request); err != nil {
		return nil, err
	}
	sources := sourceReader{problem: problem, request: request}
	defer sources.close()
	candidates, err := sources.read()
	if err != nil || len(candidates) == 0 {
		return nil, err
	}
	a := &adder{problem: problem, request: request, tools: inputs.NewTools(problem), spool: spool{copyStream: request.CopyStream}}
	defer a.close()
	err = a.add(ctx, candidates)
	for _, note := range a.spool.close(err != nil) {
		if ctx.Err() != nil {
			problem.Harness.Warn(note) // the error of an interrupted command is not shown
		}
		err = fmt.Errorf("%w\n%s", err, note)
	}
	if err != nil {
		return nil, err
	}
	var names []string
	for _, c := range candidates {
		names = append(names, c.Name)
	}
	return names, nil
}

// An adder takes candidates through the steps of one request.
type adder struct {
	problem *harness.Problem
	request Request
	tools   *inputs.Tools
	spool   spool
	solver  *answers.Solver // nil without Request.Solve
}

func (a *adder) close() {
	a.tools.Close()
	if a.solver != nil {
		a.solver.Close()
	}
}

func (a *adder) add(ctx context.Context, candidates []candidate) error {
	if err := a.prepare(ctx, candidates); err != nil {
		return fmt.Errorf("%w\nnothing was added", err)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return casefile.Store(a.problem.Stored.CasesDir, entries(candidates), a.request.Force)
}

// prepare checks the candidates and gives them their answers. It reads the streams last, so that nobody types an
// input only to meet a refusal that could have come first.
func (a *adder) prepare(ctx context.Context, candidates []candidate) error {
	var files, streams []*candidate // by where the input is
	for i := range candidates {
		if c := &candidates[i]; c.Input.IsStream() {
			streams = append(streams, c)
		} else {
			files = append(files, c)
		}
	}
	for _, step := range []func() error{
		func() error {
			return casefile.CheckStore(a.problem.Stored.CasesDir, entries(candidates), a.request.Force)
		},
		func() error { return a.validate(ctx, files) },
		func() error { return a.checkAnswers(candidates) },
		func() error { return a.build(ctx) },
		func() error { return a.solve(ctx, files) },
		func() error { return a.receive(ctx, candidates) },
		func() error { return a.validate(ctx, streams) },
		func() error { return a.solve(ctx, streams) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func entries(candidates []candidate) []casefile.Entry {
	var entries []casefile.Entry
	for _, c := range candidates {
		if c.existing {
			c.Input = casefile.Data{}
		}
		entries = append(entries, c.Entry)
	}
	return entries
}

func (a *adder) validate(ctx context.Context, candidates []*candidate) error {
	for _, c := range candidates {
		a.request.Progress("checking " + c.Name)
		input := inputs.Input{File: c.origin, Data: c.Input, Case: c.Name, Hidden: c.hidden}
		if err := c.Input.CheckReadable(); err != nil {
			return err
		}
		if err := a.tools.Validate(ctx, input); err != nil {
			return err
		}
		warning, err := a.tools.CheckUncleaned(ctx, input)
		if err != nil {
			return err
		}
		if warning != "" {
			a.problem.Harness.Warn(warning)
		}
	}
	return nil
}

// checkAnswers fails if a candidate will get no answer, or has one in a file that cannot be read.
func (a *adder) checkAnswers(candidates []candidate) error {
	for _, c := range candidates {
		if c.Answer.Missing() && !a.request.Solve && a.problem.NeedsAnswers() {
			return fmt.Errorf("%s has no expected output; give it with --answer FILE, or have the reference write it with --solve", c.origin)
		}
		if c.Answer.IsStream() {
			continue
		}
		if err := c.Answer.CheckReadable(); err != nil {
			return err
		}
	}
	return nil
}

// build builds every program that the later steps will run.
func (a *adder) build(ctx context.Context) error {
	a.request.Progress("building")
	err := a.tools.BuildValidator(ctx)
	if err != nil || !a.request.Solve {
		return err
	}
	if answers.Needless(a.problem) {
		return errors.New("an interactive problem with no checker has no expected output to write; add its inputs without --solve")
	}
	a.solver, err = answers.NewSolver(ctx, a.problem)
	if err != nil {
		return err
	}
	a.solver.WarnIfWrong(ctx) // it may be that very sample whose answer is to be replaced
	return nil
}

func (a *adder) receive(ctx context.Context, candidates []candidate) error {
	a.request.Progress("") // the user may be about to type
	for i := range candidates {
		if err := a.spool.receive(ctx, &candidates[i]); err != nil {
			return err
		}
	}
	return nil
}

// solve fills in the missing answers, if the request is to.
func (a *adder) solve(ctx context.Context, candidates []*candidate) error {
	for _, c := range candidates {
		if a.request.Solve && c.Answer.Missing() {
			a.request.Progress("solving " + c.Name)
			answer, err := a.solver.Solve(ctx, answers.Question{Case: c.Name, Input: c.Input, Origin: c.origin, Hidden: c.hidden})
			if err != nil {
				return cmp.Or(ctx.Err(), err)
			}
			c.Answer = answer
		}
	}
	return nil
}
