package harden

import (
	"context"
	"path"
	"slices"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// caseIn returns a name that tells the tools an input's group, as inputs.Source does. Outside any group it is "".
func caseIn(group string) string {
	if group == "" {
		return ""
	}
	return path.Join(workspace.PlanFolder, group, "new")
}

func groupOf(caseName string) string {
	_, group := casefile.HiddenGroup(caseName)
	return group
}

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

// withRequired lists a group and all that it requires.
func (h *hardening) withRequired(group string) []string {
	names := []string{group}
	for next := 0; next < len(names); next++ {
		if i := slices.IndexFunc(h.Groups, func(g verdict.Group) bool { return g.Name == names[next] }); i >= 0 {
			more := slices.DeleteFunc(slices.Clone(h.Groups[i].Requires), func(name string) bool { return slices.Contains(names, name) })
			names = append(names, more...)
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

// hasKnownBounds reports whether the judge can tell if an input fits a group. Of the groups that neither a
// section nor the validator bounds, the last is taken to allow every valid input. The others must mean less.
func (h *hardening) hasKnownBounds(group string) bool {
	hasSection := func(name string) bool { return slices.Contains(h.sections(), name) }
	if hasSection(group) || h.validatorKnows(group) {
		return true
	}
	groups := h.countedGroups()
	if len(groups) == 0 {
		groups = []string{group}
	}
	groups = slices.DeleteFunc(groups, hasSection)
	return len(groups) > 0 && group == groups[len(groups)-1]
}

// validatorKnows reports whether the validator is told that an input is in this group.
func (h *hardening) validatorKnows(group string) bool {
	if h.Own.Validator == nil {
		return false
	}
	call := h.ValidatorCalls()
	return !slices.Equal(call(caseIn(group)).Args, call("").Args)
}

// homes lists the groups in which a mutant's input may be saved: the sections in the order of format.txt, and then the
// others. Where groups have points, these are only such as count. Otherwise the last is "", which is no group.
func (h *hardening) homes() []string {
	counted := h.countedGroups()
	if len(counted) == 0 {
		return append(h.sections(), "")
	}
	homes := slices.DeleteFunc(h.sections(), func(name string) bool { return !slices.Contains(counted, name) })
	for _, name := range counted {
		if !slices.Contains(homes, name) && h.hasKnownBounds(name) {
			homes = append(homes, name)
		}
	}
	return homes
}

// sources returns the inputs of each home, the last first, and of each other group that a survivor earns.
// With both a format and a generator, a group gets inputs from both, since only the format can be asked for a size.
func (h *hardening) sources(ctx context.Context) ([]*inputs.Source, error) {
	groups := h.homes()
	slices.Reverse(groups)
	for _, s := range h.result.Survivors {
		if group := groupOf(s.Case); group != "" && !slices.Contains(groups, group) {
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

// placer finds the narrowest group for an input. It serves one goroutine.
type placer struct {
	*hardening
	tools  *inputs.Tools
	inside map[[2]string]bool // whether the first section lies within the second
}

// fits reports whether an input is valid in a group.
func (p *placer) fits(ctx context.Context, input []byte, group string) (bool, error) {
	err := p.tools.Validate(ctx, inputs.Input{Data: casefile.Bytes(input), Case: caseIn(group)})
	if inputs.IsInvalid(err) {
		return false, nil
	}
	return err == nil, err
}

// narrowest returns the first home that a find fits, unless it fits another that lies strictly within that one.
func (p *placer) narrowest(ctx context.Context, find Find) (string, error) {
	var fitting []string
	for _, group := range p.homes() {
		fits, err := p.fits(ctx, find.Input, group)
		if err != nil {
			return "", err
		}
		if fits {
			fitting = append(fitting, group)
		}
	}
	for _, group := range fitting {
		if !slices.ContainsFunc(fitting, func(other string) bool { return p.isWithin(other, group) && !p.isWithin(group, other) }) {
			return group, nil
		}
	}
	return groupOf(find.drawnAs), nil
}

// isWithin reports whether the section outer seems to allow all that inner does. Constraints
// cannot be compared in general, so it goes by some small and some maximal inputs of inner.
func (p *placer) isWithin(inner, outer string) bool {
	if inner == outer || !slices.Contains(p.sections(), outer) {
		return true
	}
	within, known := p.inside[[2]string{inner, outer}]
	if known {
		return within
	}
	generator, err := gen.New(p.Format.Group(inner))
	within = err == nil
	requests := []gen.Request{{Size: 2, SubCases: 50}, {SubCases: 50}, {Size: 4, Max: true, SubCases: 50}, {Max: true, SubCases: 1}, {Max: true}}
	for i := 0; within && i < 2*len(requests); i++ {
		request := requests[i/2]
		request.Seed = uint64(i)
		input, err := generator.Generate(request)
		within = err != nil || p.Format.Group(outer).Validate("", input.Text) == nil
	}
	p.inside[[2]string{inner, outer}] = within
	return within
}
