package harden

import (
	"context"
	"slices"

	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
)

// countedGroups lists the groups that bear on the score, in the order of [groups].
func (h *hardening) countedGroups() (names []string) {
	counted := h.CountedGroups()
	for _, group := range h.Groups {
		if counted[group.Name] {
			names = append(names, group.Name)
		}
	}
	return names
}

func (h *hardening) sections() []string {
	if h.Format == nil {
		return nil
	}
	return h.Format.Groups()
}

// homes lists the groups in which a mutant's input may be saved, the widest last. Where groups
// have points, these are the bounded ones that count. Otherwise they are the sections and "", which is no group.
func (h *hardening) homes() []string {
	counted := h.countedGroups()
	if len(counted) == 0 {
		return append(h.sections(), "")
	}
	return slices.DeleteFunc(slices.Clone(h.bounded), func(name string) bool { return !slices.Contains(counted, name) })
}

// sources returns the inputs of each home, the last first, and of each other group that a survivor earns.
// With both a format and a generator, a group gets inputs from both, since only the format can be asked for a size.
func (h *hardening) sources(ctx context.Context) ([]*inputs.Source, error) {
	groups := h.homes()
	slices.Reverse(groups)
	for _, s := range h.result.Survivors {
		if group := casefile.GroupOf(s.Case); group != "" && !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	var sources []*inputs.Source
	for _, group := range groups {
		source, err := inputs.NewSource(ctx, h.Problem, inputs.Scope{Group: group})
		if err != nil {
			return nil, err
		}
		if !source.Scalable() && h.Format != nil {
			// A format that gives no input of its own may be the very reason for the generator.
			if scalable, err := inputs.NewSource(ctx, h.Problem, inputs.Scope{Group: group, Maximal: true}); err == nil {
				sources = append(sources, scalable)
			}
		}
		sources = append(sources, source)
	}
	return sources, nil
}
