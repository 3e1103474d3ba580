package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
)

// verifyCommand holds the flags of `judge verify`.
type verifyCommand struct {
	*app
	options harness.Options
	reports reports
	checks  []verify.Check
}

func (a *app) verifyCommand() *cobra.Command {
	v := &verifyCommand{app: a}
	cmd := &cobra.Command{
		Use:   "verify [PROBLEM...]",
		Short: "Check that a problem's inputs, answers and solutions agree",
		Example: `  judge verify                      every problem
  judge verify sum --reveal         one problem, with the values in its hidden cases
  judge verify --junit verify.xml   in CI`,
		ValidArgsFunction: completeProblems,
		RunE:              func(cmd *cobra.Command, args []string) error { return v.run(cmd.Context(), args) },
	}
	addJudgeFlags(cmd, &v.options, harness.IsolateAuto)
	v.reports.addFlags(cmd)
	return cmd
}

func (v *verifyCommand) run(ctx context.Context, args []string) error {
	if v.reports.json {
		v.terminal.Mute()
	}
	problems, err := v.problems(args)
	if err != nil {
		return err
	}
	for i, problem := range problems {
		if i > 0 {
			v.terminal.Say("")
		}
		if err := v.verify(ctx, problem); err != nil {
			return err
		}
	}
	v.terminal.EndVerify(v.checks)
	if err := v.reports.writeChecks(v.checks); err != nil {
		return err
	}
	switch {
	case slices.ContainsFunc(v.checks, func(c verify.Check) bool { return c.Broken }):
		return exitBroken
	case slices.ContainsFunc(v.checks, func(c verify.Check) bool { return len(c.Faults) > 0 }):
		return exitRejected
	}
	return nil
}

// problems opens them all first, so that a broken one costs no judging.
func (v *verifyCommand) problems(args []string) ([]*harness.Problem, error) {
	w, err := workspace.Find(".")
	if err != nil {
		return nil, err
	}
	names, err := problemNames(w, args)
	if err != nil {
		return nil, err
	}
	h, err := v.harness(w, v.options)
	if err != nil {
		return nil, err
	}
	var problems []*harness.Problem
	var empty []error
	for _, name := range names {
		stored, err := w.Problem(name)
		if err != nil {
			return nil, err
		}
		problem, err := h.Open(stored)
		if err != nil {
			return nil, err
		}
		if problems = append(problems, problem); len(problem.Cases) == 0 {
			empty = append(empty, problem.NoCases())
		}
	}
	if len(args) > 0 || len(empty) == len(problems) {
		return problems, errors.Join(empty...)
	}
	return problems, nil
}

func (v *verifyCommand) verify(ctx context.Context, problem *harness.Problem) error {
	v.terminal.BeginVerify(problem.Name)
	return verify.Verify(ctx, problem, verify.Options{
		ExplainAll: v.reports.html != "",
		Started:    v.terminal.Status,
		Checked: func(c verify.Check) {
			v.checks = append(v.checks, c)
			v.terminal.Checked(c)
		},
	})
}
