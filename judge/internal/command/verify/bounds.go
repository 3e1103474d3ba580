package verify

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
)

// bounds tracks what the inputs reach, over all cases and in each group that has a section in format.txt.
type bounds struct {
	all      *format.Reach // nil without a format
	sections []string
	format   *format.Spec
	groups   map[string]*format.Reach // those that have a case
}

func newBounds(p *harness.Problem) *bounds {
	if p.Format == nil {
		return &bounds{}
	}
	return &bounds{all: p.Format.NewReach(), sections: sections(p), format: p.Format, groups: map[string]*format.Reach{}}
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
