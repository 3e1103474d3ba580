package verify

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/harness"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/text"
)

// checkInputs reads each input once: to validate it, to see what it reaches, and to find its twins.
func checkInputs(ctx context.Context, c *Check, p *harness.Problem) {
	if len(p.Cases) == 0 {
		c.warn("%v", p.NoCases())
		return
	}
	inputs := p.NewInputs()
	defer inputs.Close()
	bounds, seen, valid := newBounds(p), twins{}, 0
	for _, k := range p.Cases {
		if lacksAnswer(p, k) {
			c.fault("%s has no expected file; write one beside the input, or run `judge add %s --solve`", k.Name, p.Name)
		}
		content, err := casefile.File(k.Input).Read(p.Verbatim())
		if err == nil {
			err = inputs.Validate(ctx, harness.Input{File: k.Input, Text: content, Group: k.Group, Hidden: k.Hidden})
		}
		if c.admit(err) {
			valid++
			bounds.observe(k.Group, content)
		}
		if c.Broken || ctx.Err() != nil {
			return
		}
		if twin := seen.add(k, content); twin != "" {
			c.warn("%s is a duplicate of %s; remove one", k.Name, twin)
		}
	}
	c.Warnings = slices.Concat(c.Warnings, p.OrphanWarnings(), bounds.missed())
	c.Summary = fmt.Sprintf("%d of %d valid", valid, len(p.Cases))
	if p.Format == nil && p.Validator == "" {
		c.Summary = "not validated: there is no format.txt or validator"
	}
}

// checkGenerator tries one seed, which is enough to show a generator that has fallen behind its problem.
func checkGenerator(ctx context.Context, c *Check, p *harness.Problem) {
	const seed = 1
	inputs := p.NewInputs()
	defer inputs.Close()
	content, err := inputs.Generate(ctx, seed)
	if err == nil {
		err = inputs.Validate(ctx, harness.Input{File: fmt.Sprintf("the output of %s for seed %d", p.Generator, seed), Text: content})
	}
	if c.admit(err) {
		c.Summary = "gives an input"
	}
}

// admit notes the outcome of validating an input, and reports whether it was valid.
func (c *Check) admit(err error) bool {
	if _, invalid := errors.AsType[*harness.InvalidInput](err); invalid {
		c.fault("%v", err)
	} else if err != nil {
		c.broke(err)
	}
	return err == nil
}

func lacksAnswer(p *harness.Problem, k casefile.Case) bool { return k.Answer == "" && p.NeedsAnswers() }

// answered returns the cases that a solution can be judged on.
func answered(p *harness.Problem) []casefile.Case {
	return slices.DeleteFunc(slices.Clone(p.Cases), func(k casefile.Case) bool { return lacksAnswer(p, k) })
}

// twins holds cases by the hash of their input.
type twins map[[sha256.Size]byte][]casefile.Case

// add names an earlier case that makes k needless, if there is one. Two groups may share an input.
func (t twins) add(k casefile.Case, input []byte) (twin string) {
	hash := sha256.Sum256(input)
	for _, other := range t[hash] {
		if other.Group == k.Group || other.Group == "" || k.Group == "" {
			return other.Name
		}
	}
	t[hash] = append(t[hash], k)
	return ""
}

// bounds tracks what the inputs reach, over all cases and in each group that has a section in format.txt.
type bounds struct {
	all      *spec.Reach // nil without a format
	sections []string
	format   *spec.Spec
	groups   map[string]*spec.Reach // those that have a case
}

func newBounds(p *harness.Problem) *bounds {
	if p.Format == nil {
		return &bounds{}
	}
	return &bounds{all: p.Format.NewReach(), sections: sections(p), format: p.Format, groups: map[string]*spec.Reach{}}
}

func (b *bounds) observe(group string, input []byte) {
	if b.all == nil {
		return
	}
	input = text.CleanBytes(input)
	b.all.Observe(input)
	if slices.Contains(b.sections, group) {
		if b.groups[group] == nil {
			b.groups[group] = b.format.Group(group).NewReach()
		}
		b.groups[group].Observe(input)
	}
}

func (b *bounds) missed() []string {
	if b.all == nil {
		return nil
	}
	everywhere := b.all.Missed()
	missed := slices.Clone(everywhere)
	for _, group := range b.sections {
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
