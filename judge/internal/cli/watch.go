package cli

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"cpjudge/judge/internal/command/watch"
	"cpjudge/judge/internal/problem/workspace"
)

// keepJudging is `judge test --watch`. Only a mistake that no save could mend ends it with an error.
func (t *testCommand) keepJudging(ctx context.Context, args []string) error {
	if t.reports.json {
		return errors.New("--json prints one document, and --watch never ends; leave one of them out")
	}
	if _, _, err := t.watchedProblems(args); err != nil {
		return err
	}
	watch.Repeat(ctx, watch.Job{
		Inputs: func() watch.Inputs { return t.subject(args).Inputs(ctx) },
		Run:    func(ctx context.Context, changed []string) { t.round(ctx, args, changed) },
		Idle: func() {
			t.terminal.Note("\nwaiting for a change to the program, its cases or its settings; Ctrl-C stops")
		},
	})
	return ctx.Err()
}

func (t *testCommand) round(ctx context.Context, args, changed []string) {
	t.terminal.Clear()
	switch now := time.Now().Format(time.TimeOnly); {
	case len(changed) == 1:
		t.terminal.Note("\n%s  %s changed\n", now, changed[0])
	case len(changed) > 1:
		t.terminal.Note("\n%s  %s and %d more changed\n", now, changed[0], len(changed)-1)
	}
	trials, err := t.plan(ctx, args)
	if err == nil {
		err = t.judge(ctx, trials)
	}
	t.terminal.Status("")
	if ctx.Err() == nil {
		_ = t.status(err) // shows the error; only Ctrl-C decides the exit status
	}
}

func (t *testCommand) subject(args []string) watch.Subject {
	w, problems, err := t.watchedProblems(args)
	return watch.Subject{Workspace: w, Problems: problems, Programs: t.programs, Command: t.command, Saving: t.save, Trouble: err}
}

// watchedProblems is like problems, but one that cannot be read yet comes with no settings.
func (t *testCommand) watchedProblems(args []string) (*workspace.Workspace, []*workspace.Problem, error) {
	w, problems, trouble := t.problems(args)
	if trouble == nil {
		return w, problems, nil
	}
	w, err := workspace.Find(".")
	if err != nil {
		return nil, nil, trouble
	}
	names, err := problemNames(w, args)
	if err != nil {
		return nil, nil, trouble
	}
	for _, name := range names {
		problem, err := w.Problem(name)
		if err != nil && w.Has(name) {
			problem, err = &workspace.Problem{Name: name, Dir: filepath.Join(w.ProblemsDir(), name), CasesDir: filepath.Join(w.CasesDir(), name)}, nil
		}
		if err == nil && t.dir != "" {
			problem, err = problem.WithCases(t.dir)
		}
		if err != nil {
			return nil, nil, err
		}
		problems = append(problems, problem)
	}
	return w, problems, nil
}
