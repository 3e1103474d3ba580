// Package verify checks that a problem is sound: that its settings, inputs and solutions agree.
package verify

import (
	"context"
	"fmt"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/rules/verdict"
)

// Check is what was found about one part of a problem. It holds no hidden data.
type Check struct {
	Problem  string
	Subject  string // settings, inputs, generator, or a solution's name
	Summary  string
	Faults   []string
	Warnings []string
	// Broken is set when a fault is a JE: something kept the check from being made.
	Broken bool

	// Run and Expected are set for a solution.
	Run      *verdict.Run
	Expected []verdict.Verdict
}

func (c *Check) fault(format string, args ...any) {
	c.Faults = append(c.Faults, fmt.Sprintf(format, args...))
}

func (c *Check) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}

func (c *Check) broke(err error) {
	c.Broken = true
	c.fault("%v", err)
}

// Options say how much to find out, and whom to tell.
type Options struct {
	// ExplainAll traces the expected failures to their sub-cases too, not only the unexpected.
	ExplainAll bool
	// Started is told what is being worked on, and Checked gets each result.
	Started func(activity string)
	Checked func(Check)
}

// Verify makes every check of a problem. Its error is the context's, or that of a broken workspace.
func Verify(ctx context.Context, p *harness.Problem, options Options) error {
	entries, err := p.Entries()
	if err != nil {
		return err
	}
	programs := programsOf(ctx, p, entries)
	step := func(subject string, check func(*Check)) {
		if ctx.Err() != nil {
			return
		}
		options.Started("checking " + subject)
		c := Check{Problem: p.Name, Subject: subject}
		if check(&c); ctx.Err() == nil {
			options.Checked(c)
		}
	}

	step("settings", func(c *Check) { checkSettings(c, p, entries, programs) })
	step("inputs", func(c *Check) { checkInputs(ctx, c, p) })
	if p.Generator != "" {
		step("generator", func(c *Check) { checkGenerator(ctx, c, p) })
	}
	if cases := answered(p); len(cases) > 0 {
		options.Started("building")
		buildAll(ctx, p, programs)
		for _, program := range programs {
			step(program.Name, func(c *Check) {
				program.assess(c, p.Judge(ctx, program.Submission, program.plan(cases, options.ExplainAll)))
			})
		}
	}
	return ctx.Err()
}
