// Package test is `judge test`: it judges each of some programs on each of some problems.
package test

import (
	"context"
	"errors"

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
	// These two follow End, since the verdict must not wait for the debug build.
	Diagnosing()
	Diagnosed(*harness.Diagnosis)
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
		if plan.Explain {
			view.Diagnosed(task.diagnose(ctx, run.Cases, view.Diagnosing))
		}
		runs = append(runs, run)
	}
	return runs, ctx.Err()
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
	if _, badFormat := errors.AsType[harness.FormatError](err); badFormat && stored.Dir == "" {
		// In just any folder, a file of that name may have nothing to do with the judge.
		h.Warn(err.Error() + "\nthe cases are judged without that file")
	} else if err != nil {
		return nil, err
	}
	h.WarnAll(p.OrphanWarnings())
	cases, err := r.Filter.choose(p)
	if err != nil {
		return nil, err
	}
	h.WarnAll(p.ToleranceWarnings())
	p.WarnOfGroups()
	var tasks []Task
	for _, name := range r.Programs {
		source, err := h.LocateOrStub(ctx, stored, name)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, Task{p, harness.Submission{Name: name, Source: h.UnderTest(source)}, cases})
	}
	if r.Command != "" {
		tasks = append(tasks, Task{p, harness.Submission{Name: r.Command, Command: r.Command}, cases})
	}
	return tasks, nil
}
