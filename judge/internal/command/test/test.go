// Package test is `judge test`: it judges each of some programs on each of some problems.
package test

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// Request is what `judge test` was asked to do.
type Request struct {
	Problems workspace.Query
	Options  harness.Options
	Programs []string
	Command  string // a shell command to judge as well, or ""
	Filter   Filter
	Plan     harness.Plan // for every run; Filter sets its Cases
}

// View shows one run as it happens.
type View interface {
	Judged(verdict.Case)
	Explaining(name string)
	End(verdict.Run)
}

// Task is a submission and the cases of a problem to judge it on.
type Task struct {
	Problem    *harness.Problem
	Submission harness.Submission
	Cases      []casefile.Case
}

// Run carries out the request, one task after another. It calls begin at the start of each.
func Run(ctx context.Context, request Request, begin func(Task) View) ([]verdict.Run, error) {
	tasks, err := request.tasks(ctx)
	if err != nil {
		return nil, err
	}
	var runs []verdict.Run
	for _, task := range tasks {
		view, plan := begin(task), request.Plan
		plan.Cases = task.Cases
		run := task.Problem.Judge(ctx, task.Submission, plan, harness.Hooks{Judged: view.Judged, Explaining: view.Explaining})
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		view.End(run)
		runs = append(runs, run)
	}
	return runs, nil
}

// tasks reads everything before anything is judged, so that a mistake in the command or the workspace shows at once.
// If the user named no problem, one with no cases to judge is passed over with a warning, unless all are like that.
func (r Request) tasks(ctx context.Context) ([]Task, error) {
	h, problems, err := harness.Find(r.Problems, r.Options)
	if err != nil {
		return nil, err
	}
	var tasks []Task
	var passedOver []error
	for _, stored := range problems {
		more, err := r.tasksOf(ctx, h, stored)
		switch noCases := errors.Is(err, workspace.ErrNoCases) || errors.Is(err, errNoMatch); {
		case noCases && len(r.Problems.Names) == 0:
			passedOver = append(passedOver, err)
		case err != nil:
			return nil, err
		}
		tasks = append(tasks, more...)
	}
	if len(tasks) == 0 {
		return nil, errors.Join(passedOver...)
	}
	for _, err := range passedOver {
		h.Warn(err.Error())
	}
	return tasks, nil
}

func (r Request) tasksOf(ctx context.Context, h *harness.Harness, stored *workspace.Problem) ([]Task, error) {
	p, err := h.Open(stored)
	if err != nil {
		return nil, err
	}
	for _, warning := range p.OrphanWarnings() {
		h.Warn(warning)
	}
	cases, err := r.Filter.choose(p)
	if err != nil {
		return nil, err
	}
	var tasks []Task
	for _, name := range r.Programs {
		source, err := h.Locate(ctx, stored, name)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, Task{p, harness.Submission{Name: name, Source: source}, cases})
	}
	if r.Command != "" {
		tasks = append(tasks, Task{p, harness.Submission{Name: r.Command, Command: r.Command}, cases})
	}
	return tasks, nil
}

// errNoMatch is wrapped by the error for a problem whose cases are all filtered out.
var errNoMatch = errors.New("no case matches")

// Filter chooses among a problem's cases. The zero Filter chooses all of them.
type Filter struct {
	Samples bool
	globs   []string
}

// AddGlob chooses the cases whose name, last part or folder matches glob, besides those of earlier globs.
func (f *Filter) AddGlob(glob string) error {
	if !doublestar.ValidatePattern(glob) {
		return errors.New(`not a valid pattern; close its brackets, or put \ before them`)
	}
	f.globs = append(f.globs, glob)
	return nil
}

func (f *Filter) choose(problem *harness.Problem) ([]casefile.Case, error) {
	cases := problem.Cases
	if len(cases) == 0 {
		return nil, problem.Stored.NoCases()
	}
	if f.Samples {
		cases = casefile.Samples(cases)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%w --sample in %s: all its cases are hidden", errNoMatch, problem.Name)
	}
	matching := slices.DeleteFunc(slices.Clone(cases), func(c casefile.Case) bool { return !f.matches(c.Name) })
	if len(matching) == 0 {
		return nil, fmt.Errorf("%w --case %s in %s, whose cases have names like %s", errNoMatch, strings.Join(f.globs, ", "), problem.Name, cases[0].Name)
	}
	return matching, nil
}

func (f *Filter) matches(name string) bool {
	return len(f.globs) == 0 || slices.ContainsFunc(f.globs, func(glob string) bool {
		glob = strings.TrimSuffix(glob, "/")
		return glob == name || doublestar.MatchUnvalidated(glob, path.Base(name)) || doublestar.MatchUnvalidated(glob+"/**", name)
	})
}
