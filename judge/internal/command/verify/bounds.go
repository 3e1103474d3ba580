package verify

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/harness"
)

// boundTracker tracks which bounds of format.txt the inputs reach: all of them together, and those of each group that has a section.
type boundTracker struct {
	all      *format.Reach // nil without a format
	sections []string
	format   *format.Spec
	groups   map[string]*format.Reach // those that have a case
}

func newBoundTracker(p *harness.Problem) *boundTracker {
	if p.Format == nil {
		return &boundTracker{}
	}
	return &boundTracker{all: p.Format.NewReach(), sections: sections(p), format: p.Format, groups: map[string]*format.Reach{}}
}

func (b *boundTracker) observe(group string, input []byte) {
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

// missed has a sentence for each bound that no input reached. One that all cases miss is not repeated for a group.
func (b *boundTracker) missed() []string {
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
