package verify

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/harness"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/text"
)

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
