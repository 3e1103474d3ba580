// Package verify checks that a problem is sound: that its settings, inputs and solutions agree.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// Check is what was found about one part of a problem. It holds no hidden data.
type Check struct {
	Problem  string
	Subject  string // settings, inputs, generator, a solution's name, or time limit
	Summary  string
	Faults   []string
	Warnings []string
	// Broken means that the check could not be made, as when a tool crashes. A fault says why.
	Broken bool

	// Run and Expected are set for a solution, and Row too if the problem has groups and the solution could be built.
	Run      *verdict.Run
	Expected string
	Row      []Cell
	// Advice is set for the time limit.
	Advice *Advice
}

func (c *Check) fault(format string, args ...any) {
	c.Faults = append(c.Faults, fmt.Sprintf(format, args...))
}

func (c *Check) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}

func (c *Check) markBroken(err error) {
	c.Broken = true
	c.fault("%v", err)
}

// Options say how much to find out, and where to report it.
type Options struct {
	// ExplainAll traces the expected failures to their sub-cases too, not only the unexpected.
	ExplainAll bool
	Began      func(problem string)  // before a problem's first check
	Started    func(activity string) // before each piece of work
	Checked    func(Check)           // after each check
	Ended      func()                // after a problem's last check
}

// Verify makes every check of the problems that query finds. Its error is the context's, or that of a broken workspace.
// A problem with no cases gets a warning, but it is an error if the user named it, or if no problem has any.
func Verify(ctx context.Context, query workspace.Query, judging harness.Options, options Options) error {
	problems, err := openAll(query, judging)
	if err != nil {
		return err
	}
	var empty []error
	for _, p := range problems {
		if len(p.Cases) == 0 {
			empty = append(empty, p.Stored.NoCases())
		}
	}
	if len(empty) == len(problems) || len(empty) > 0 && len(query.Names) > 0 {
		return errors.Join(empty...)
	}
	for _, p := range problems {
		options.Began(p.Name)
		if err := verifyProblem(ctx, p, options); err != nil {
			return err
		}
		options.Ended()
	}
	return nil
}

// openAll opens every problem before any is checked, so that a broken one costs no judging.
// Its error is that of the first broken problem, whichever of its files is at fault.
func openAll(query workspace.Query, options harness.Options) ([]*harness.Problem, error) {
	selection, findErr := query.Find()
	if len(selection.Problems) == 0 {
		return nil, findErr
	}
	h, err := harness.New(selection.Workspace, options)
	if err != nil {
		return nil, err
	}
	var problems []*harness.Problem
	for _, stored := range selection.Problems {
		settingsErr := stored.ReadSettings()
		p, err := h.Open(stored)
		if err := cmp.Or(settingsErr, err); err != nil {
			return nil, err
		}
		problems = append(problems, p)
	}
	return problems, findErr
}

func verifyProblem(ctx context.Context, p *harness.Problem, options Options) error {
	entries, err := p.Stored.Solutions(p.Harness.Languages)
	if err != nil {
		return err
	}
	solutions := solutionsOf(p, entries)
	step := func(subject string, check func(*Check)) {
		if ctx.Err() != nil {
			return
		}
		options.Started("checking " + subject)
		c := Check{Problem: p.Name, Subject: subject}
		check(&c)
		if ctx.Err() == nil {
			options.Checked(c)
		}
	}

	step("settings", func(c *Check) { checkSettings(c, p, entries) })
	step("inputs", func(c *Check) { checkInputs(ctx, c, p) })
	if p.Own.Generator != nil {
		step("generator", func(c *Check) { checkGenerator(ctx, c, p) })
	}
	cases := slices.DeleteFunc(slices.Clone(p.Cases), func(k casefile.Case) bool { return lacksAnswer(p, k) })
	if len(cases) == 0 {
		return ctx.Err()
	}
	options.Started("building")
	buildAll(ctx, p, solutions)
	cols := columnsOf(p, cases)
	var demands []demand
	for _, s := range solutions {
		step(s.Name, func(c *Check) {
			run := p.Judge(ctx, s.Submission, s.plan(cases, cols, options.ExplainAll), harness.Hooks{})
			c.Row = cols.row(run)
			s.assess(c, p, run)
			demands = append(demands, s.demands(run)...)
		})
	}
	if accepted, ok := slowestAccepted(demands, p.Terms.TimeLimit); ok {
		step("time limit", func(c *Check) { checkTimeLimit(ctx, c, p, accepted, demands) })
	}
	return ctx.Err()
}
