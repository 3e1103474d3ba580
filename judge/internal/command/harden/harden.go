// Package harden finds the wrong programs that a problem's cases let through, and inputs that would reject them.
//
// The wrong programs are mutants of the reference, and the entries of solutions/ that [expect] says must fail. Each is
// first run on the stored cases (stored.go). One that passes them is a survivor. A search.Hunt then looks for inputs on
// which the survivors fail, and Save packs those into a few hidden cases.
package harden

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/mutate"
	"cpjudge/judge/internal/judging/answers"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// Options say how to harden a problem.
type Options struct {
	Seed     uint64
	For      time.Duration // how long to search; 0 only counts the survivors
	Save     bool
	Progress Progress
}

// Progress is told how the work goes. It must be safe for concurrent use.
type Progress interface {
	search.HuntProgress
	Status(step string)
	TryingMutants(tried, total, survivors int)
	Hunting(survivors int)
}

// Result is what is known of a problem's cases.
type Result struct {
	Seed     uint64
	Cases    int
	Mutants  int // those that compile and were judged
	Rejected int // by the stored cases
	Untried  int // for lack of time; they are not among Mutants
	// Survivors has the mutants by file and line, and then the solutions.
	Survivors []*Survivor
	Tally     search.Tally
	Finds     []Find
	Saved     []string // the names of the new cases
}

// OK reports whether no input was found, or all are saved.
func (r Result) OK() bool { return len(r.Finds) == 0 || len(r.Saved) > 0 }

// Survivor is a wrong program that the stored cases let through. It may yet be a mutant that is not wrong at all.
type Survivor struct {
	search.Suspect
	File   string // from the problem's folder, with slashes
	Line   int    // 0 for an entry of solutions/
	Change string // such as "<= to <", or for a solution "expected WA" or "earns small"
	Code   string // the line of the reference
}

// Find is an input, and the survivors that it rejects.
type Find struct {
	Input     []byte
	Survivors []*Survivor

	expected []byte
	drawnAs  string // a name for the input that gives the group it was made for
}

// hardening is one run of the command.
type hardening struct {
	*harness.Problem
	Options
	reference *runner.Job
	bounded   []string // see findBoundedGroups
	result    Result
}

// Run hardens a problem. If ctx ends, it returns what is known so far with the error of ctx, and saves nothing.
func Run(ctx context.Context, p *harness.Problem, options Options) (Result, error) {
	h := &hardening{Problem: p, Options: options, result: Result{Seed: options.Seed, Cases: len(p.Cases)}}
	err := h.run(ctx)
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	return h.result, err
}

func (h *hardening) run(ctx context.Context) error {
	switch {
	case len(h.Cases) == 0:
		return h.Stored.NoCases()
	case h.NeedsDraft():
		return fmt.Errorf("%s has no way to make valid inputs: it has no %s and no generator; %s for you to check",
			h.Name, workspace.FormatFile, h.Stored.HowToGetFormat())
	}
	h.Progress.Status("judging the reference")
	stored, err := h.judgeReference(ctx)
	if err != nil {
		return err
	}
	h.bounded, err = h.findBoundedGroups(ctx)
	if err != nil {
		return err
	}
	solutions, err := h.wrongSolutions()
	if err != nil {
		return err
	}
	mutants, err := mutate.Mutants(ctx, h.Harness.Builder, h.Own.Reference.Source)
	switch unmutable := errors.Is(err, mutate.ErrNoMutations); {
	case unmutable && len(solutions) == 0:
		return fmt.Errorf("there is nothing to do: %w, and [expect] names no solution that must fail; add one to %s/", err, workspace.SolutionsFolder)
	case unmutable:
		h.Harness.Warn(err.Error() + ", so only the wrong solutions are tried")
	case err != nil:
		return err
	}
	if err := h.tryMutants(ctx, mutants, stored, max(mutantTime, mutantTimeFactor*h.For)); err != nil {
		return err
	}
	h.trySolutions(ctx, solutions, stored)
	if h.For == 0 || len(h.result.Survivors) == 0 || ctx.Err() != nil {
		return nil
	}

	solver, err := answers.NewSolver(ctx, h.Problem)
	if err != nil {
		return err
	}
	defer solver.Close()
	if err := h.hunt(ctx, constantsOf(mutants)); err != nil {
		return err
	}
	if err := h.askOracle(ctx, solver); err != nil || !h.Options.Save {
		return err
	}
	return h.save(ctx, solver)
}

// hunt searches for inputs that reject the survivors.
func (h *hardening) hunt(ctx context.Context, constants []int64) error {
	h.Progress.Hunting(len(h.result.Survivors))
	sources, err := h.sources(ctx)
	if err != nil {
		return err
	}
	hunt := search.Hunt{Runner: h.Harness.Runner, Reference: h.reference, Sources: sources, Constants: constants, Seed: h.Seed, For: h.For, Progress: h.Progress}
	for _, s := range h.result.Survivors {
		hunt.Suspects = append(hunt.Suspects, &s.Suspect)
	}
	var finds []*search.Find
	h.result.Tally, finds, err = hunt.Run(ctx)
	for _, find := range finds {
		caught := slices.DeleteFunc(slices.Clone(h.result.Survivors), func(s *Survivor) bool { return !slices.Contains(find.Suspects, &s.Suspect) })
		h.result.Finds = append(h.result.Finds, Find{Input: find.Input, Survivors: caught, expected: find.Expected, drawnAs: find.Case})
	}
	if err == nil && h.result.Tally.Judged == 0 {
		h.Harness.Warn(fmt.Sprintf("no input was tried in %s; give more time with --for", h.For))
	}
	return err
}

// askOracle fails if the oracle disagrees with the reference on a find. It may be the survivor that is right.
func (h *hardening) askOracle(ctx context.Context, solver *answers.Solver) error {
	h.Progress.Status("confirming the answers")
	finds := h.result.Finds
	errs := make([]error, len(finds))
	h.Harness.Runner.Each(len(finds), func(i int) {
		origin := "the input that rejects " + finds[i].Survivors[0].Job.Name
		question := answers.Question{Case: finds[i].drawnAs, Input: casefile.Bytes(finds[i].Input), Origin: origin}
		_, errs[i] = solver.Confirm(ctx, question, casefile.Bytes(finds[i].expected))
	})
	for i, err := range errs {
		if err != nil {
			return h.withInput(err, finds[i].Input)
		}
	}
	return ctx.Err()
}

// withInput adds to an error the input that led to it, and how to come to that again.
func (h *hardening) withInput(err error, input []byte) error {
	return fmt.Errorf("%w\nthe input was:\n%s\n--seed %d repeats this", err, text.Excerpt(string(input), 8, 100), h.Seed)
}

// relative returns a path from the problem's folder.
func (h *hardening) relative(path string) string {
	relative, err := filepath.Rel(fspath.Resolve(h.Stored.Dir), filepath.Join(fspath.Resolve(filepath.Dir(path)), filepath.Base(path)))
	if err != nil {
		return path
	}
	return filepath.ToSlash(relative)
}

func constantsOf(mutants []mutate.Mutant) (constants []int64) {
	for _, mutant := range mutants {
		constants = append(constants, mutant.Constants...)
	}
	return constants
}
