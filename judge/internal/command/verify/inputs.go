package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
)

// checkInputs validates each input, sees which bounds it reaches, and finds duplicates. It holds no input in memory.
func checkInputs(ctx context.Context, c *Check, p *harness.Problem) {
	if len(p.Cases) == 0 {
		c.warn("%v", p.Stored.NoCases())
		return
	}
	tools := inputs.NewTools(p)
	defer tools.Close()
	var bounds *boundTracker
	if p.Format != nil {
		bounds = &boundTracker{p.Format, p.Format.NewReach(), map[string]*format.Reach{}}
	}
	seen, valid := map[duplicateKey]string{}, 0
	for _, stored := range p.Cases {
		if lacksAnswer(p, stored) {
			c.fault("%s has no expected file; write one beside the input, or run `%s`", stored.Name, text.ShellCommand([]string{"judge", "add", p.Name, "--solve"}))
		}
		input := inputs.Input{File: stored.Input, Data: casefile.File(stored.Input), Case: stored.Name, Hidden: stored.Hidden}
		if c.recordValidation(tools.Validate(ctx, input)) {
			valid++
			checkValidInput(ctx, c, tools, bounds, input)
		}
		if c.Broken || ctx.Err() != nil {
			return
		}
		key, err := duplicateKeyOf(p, stored)
		if err != nil {
			c.markBroken(err)
			return
		}
		if original, ok := seen[key]; ok {
			c.warn("%s is a duplicate of %s; remove one", stored.Name, original)
		} else {
			seen[key] = stored.Name
		}
	}
	missed := bounds.missed()
	if len(missed) > 0 {
		missed[0] += "; " + howToReachBounds(p)
	}
	c.Warnings = slices.Concat(c.Warnings, p.OrphanWarnings(), missed)
	c.Summary = fmt.Sprintf("%d of %d valid", valid, len(p.Cases))
	if p.Format == nil && p.Own.Validator == nil {
		c.Summary = "not validated: there is no format.txt or validator; " + p.Stored.HowToGetFormat()
	}
}

func howToReachBounds(p *harness.Problem) string {
	if awaitsDefaultPlan(p) {
		return "`" + p.Stored.Command("cases") + "` makes cases that reach the bounds"
	}
	return "add a [[plan]] entry with `where` or `default = true`, and run `" + p.Stored.Command("cases") + "`"
}

// checkValidInput warns if an input is valid only once it is cleaned, and notes the bounds that it reaches.
func checkValidInput(ctx context.Context, c *Check, tools *inputs.Tools, bounds *boundTracker, input inputs.Input) {
	warning, err := tools.CheckUncleaned(ctx, input)
	if warning != "" {
		c.warn("%s", warning)
	}
	if err := cmp.Or(err, bounds.observe(input)); err != nil {
		c.markBroken(err)
	}
}

// checkGenerator tries one seed, which is enough to show a generator that no longer fits the constraints.
func checkGenerator(ctx context.Context, c *Check, p *harness.Problem) {
	const seed = 1
	tools := inputs.NewTools(p)
	defer tools.Close()
	_, err := tools.Generate(ctx, seed)
	if c.recordValidation(err) {
		c.Summary = "gives an input"
	}
}

// recordValidation records the error from validating an input, and reports whether it was valid.
func (c *Check) recordValidation(err error) bool {
	if inputs.IsInvalid(err) {
		c.fault("%v", err)
	} else if err != nil {
		c.markBroken(err)
	}
	return err == nil
}

func lacksAnswer(p *harness.Problem, stored casefile.Case) bool {
	return stored.Answer == "" && p.NeedsAnswers()
}

// boundTracker tracks which bounds of format.txt the inputs reach. Without a format it is nil, and does nothing.
type boundTracker struct {
	format *format.Spec
	all    *format.Reach
	groups map[string]*format.Reach // for each group that has a section in format.txt, and a case
}

func (b *boundTracker) observe(input inputs.Input) error {
	if b == nil {
		return nil
	}
	reaches := []*format.Reach{b.all}
	if group := casefile.GroupOf(input.Case); slices.Contains(b.format.Groups(), group) {
		if b.groups[group] == nil {
			b.groups[group] = b.format.Group(group).NewReach()
		}
		reaches = append(reaches, b.groups[group])
	}
	for _, reach := range reaches {
		if err := input.Data.Scan(false, reach.Observe); err != nil {
			return err
		}
	}
	return nil
}

// missed has a sentence for each bound that no input reached. One that all cases miss is not repeated for a group.
func (b *boundTracker) missed() []string {
	if b == nil {
		return nil
	}
	everywhere := b.all.Missed()
	missed := slices.Clone(everywhere)
	for _, group := range b.format.Groups() {
		if b.groups[group] == nil {
			continue
		}
		for _, sentence := range b.groups[group].Missed() {
			if !slices.Contains(everywhere, sentence) {
				missed = append(missed, fmt.Sprintf("in group %s, %s", group, sentence))
			}
		}
	}
	return missed
}
