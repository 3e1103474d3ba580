package verify

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
)

// checkInputs reads each input once: to validate it, to see what it reaches, and to find its twins.
func checkInputs(ctx context.Context, c *Check, p *harness.Problem) {
	if len(p.Cases) == 0 {
		c.warn("%v", p.NoCases())
		return
	}
	inputs := p.NewInputs()
	defer inputs.Close()
	bounds, seen, valid := newBounds(p), map[fingerprint]string{}, 0
	hash := sha256.Sum256
	if p.Format != nil && !p.Verbatim() {
		hash = hashWords // without a format, spacing may be the data
	}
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
		key := fingerprint{k.Group, hash(content)}
		if twin, ok := seen[key]; ok {
			c.warn("%s is a duplicate of %s; remove one", k.Name, twin)
		} else {
			seen[key] = k.Name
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
	input, err := inputs.Generate(ctx, seed)
	if err == nil {
		err = inputs.Validate(ctx, input)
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

// A fingerprint is what two cases share if one of them is needless. It
// includes the group, since a group is scored on its own cases alone.
type fingerprint struct {
	group string
	input [sha256.Size]byte
}

// hashWords is blind to spacing and blank lines, which a pasted copy of a case seldom keeps.
func hashWords(input []byte) [sha256.Size]byte {
	packed := make([]byte, 0, len(input)+2)
	for line := range bytes.Lines(input) {
		before := len(packed)
		for word := range bytes.FieldsSeq(line) {
			packed = append(append(packed, word...), ' ')
		}
		if len(packed) > before {
			packed[len(packed)-1] = '\n'
		}
	}
	return sha256.Sum256(packed)
}
