package verify

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
)

// checkInputs reads each input once: to validate it, to see which bounds it reaches, and to find duplicates.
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
	seen, valid, hash := map[duplicateKey]string{}, 0, sha256.Sum256
	if p.Format != nil && !p.Terms.Check.Verbatim() {
		hash = hashWords // only with a format is it certain that spacing carries no data
	}
	for _, stored := range p.Cases {
		if lacksAnswer(p, stored) {
			c.fault("%s has no expected file; write one beside the input, or run `judge add %s --solve`", stored.Name, p.Name)
		}
		content, err := casefile.File(stored.Input).Read(p.Terms.Check.Verbatim())
		if err == nil {
			err = tools.Validate(ctx, inputs.Input{File: stored.Input, Text: content, Group: stored.Group, Hidden: stored.Hidden})
		}
		if c.recordValidation(err) {
			valid++
			bounds.observe(stored.Group, content)
		}
		if c.Broken || ctx.Err() != nil {
			return
		}
		key := duplicateKey{stored.Group, hash(content)}
		if original, ok := seen[key]; ok {
			c.warn("%s is a duplicate of %s; remove one", stored.Name, original)
		} else {
			seen[key] = stored.Name
		}
	}
	c.Warnings = slices.Concat(c.Warnings, p.OrphanWarnings(), bounds.missed())
	c.Summary = fmt.Sprintf("%d of %d valid", valid, len(p.Cases))
	if p.Format == nil && p.Own.Validator == nil {
		c.Summary = "not validated: there is no format.txt or validator; " + p.Stored.HowToGetFormat()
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

// Two cases are duplicates if they have the same duplicateKey. It includes the group,
// since each group is scored on its own cases and may need its own copy of an input.
type duplicateKey struct {
	group string
	input [sha256.Size]byte
}

// hashWords ignores spacing and blank lines, which often change when a case is pasted.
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

// boundTracker tracks which bounds of format.txt the inputs reach. Without a format it is nil, and does nothing.
type boundTracker struct {
	format *format.Spec
	all    *format.Reach
	groups map[string]*format.Reach // for each group that has a section in format.txt, and a case
}

func (b *boundTracker) observe(group string, input []byte) {
	if b == nil {
		return
	}
	input = text.CleanBytes(input)
	b.all.Observe(bytes.NewReader(input))
	if slices.Contains(b.format.Groups(), group) {
		if b.groups[group] == nil {
			b.groups[group] = b.format.Group(group).NewReach()
		}
		b.groups[group].Observe(bytes.NewReader(input))
	}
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
