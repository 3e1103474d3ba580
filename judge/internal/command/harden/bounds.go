package harden

import (
	"context"
	"slices"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
)

// groupBounds is what the judge knows of the inputs that each group allows. It serves one goroutine.
type groupBounds struct {
	*hardening
	tools  *inputs.Tools
	inside map[[2]string]bool  // whether the first section lies within the second
	made   map[string][][]byte // the examples of each group so far
}

func (h *hardening) newGroupBounds() *groupBounds {
	return &groupBounds{h, inputs.NewTools(h.Problem), map[[2]string]bool{}, map[string][][]byte{}}
}

// findBoundedGroups lists the groups for which the judge can tell if an input fits. An input in any other group could
// take its points from a solution that deserves them. First come the sections, then the groups that the validator
// bounds, and last the one that is taken to allow every valid input.
func (h *hardening) findBoundedGroups(ctx context.Context) ([]string, error) {
	b := h.newGroupBounds()
	defer b.tools.Close()
	byValidator, err := b.boundedByValidator(ctx)
	if err != nil {
		return nil, err
	}
	bounded := slices.Concat(h.sections(), byValidator)
	isBounded := func(name string) bool { return slices.Contains(bounded, name) }
	counted := h.countedGroups()
	if len(counted) == 0 { // no points are at stake
		return append(bounded, slices.DeleteFunc(inputs.KnownGroups(h.Problem), isBounded)...), nil
	}
	allowsAll := func(name string) bool { return slices.Contains(h.sections(), name) && b.isWithin("", name) }
	others := slices.DeleteFunc(slices.Clone(counted), isBounded)
	if len(others) == 0 || slices.ContainsFunc(counted, allowsAll) {
		return bounded, nil
	}
	return append(bounded, others[len(others)-1]), nil
}

// boundedByValidator lists the groups without a section in which the validator is seen to reject an input that it
// accepts elsewhere, the strictest first. That it is told the group is not enough, since it may ignore that.
func (b *groupBounds) boundedByValidator(ctx context.Context) ([]string, error) {
	if b.Own.Validator == nil {
		return nil, nil
	}
	call := b.ValidatorCalls()
	groups := slices.DeleteFunc(inputs.KnownGroups(b.Problem), func(name string) bool {
		return slices.Contains(b.sections(), name) || slices.Equal(call(casefile.NameInGroup(name)).Args, call("").Args)
	})
	if len(groups) == 0 {
		return nil, nil
	}
	rejections := map[string]int{}
	for _, probe := range b.probes() {
		var rejecting []string
		for _, group := range append([]string{""}, groups...) {
			fits, err := b.fits(ctx, probe, group)
			if err != nil {
				return nil, err
			}
			if !fits {
				rejecting = append(rejecting, group)
			}
		}
		if isValidSomewhere := len(rejecting) <= len(groups); isValidSomewhere {
			for _, group := range rejecting {
				rejections[group]++
			}
		}
	}
	groups = slices.DeleteFunc(groups, func(name string) bool { return rejections[name] == 0 })
	slices.SortStableFunc(groups, func(x, y string) int { return rejections[y] - rejections[x] })
	return groups, nil
}

// probes returns inputs that a narrow group is likely to refuse: some from the format, and the last case of each group.
func (b *groupBounds) probes() (probes []casefile.Data) {
	if b.Format != nil {
		for _, input := range b.examples("") {
			probes = append(probes, casefile.Bytes(input))
		}
	}
	for i, c := range b.Cases {
		if i+1 == len(b.Cases) || b.Cases[i+1].Group != c.Group {
			probes = append(probes, casefile.File(c.Input))
		}
	}
	return probes
}

// examples returns some small and some maximal inputs of a section, or of the whole format for "".
func (b *groupBounds) examples(group string) [][]byte {
	if examples, known := b.made[group]; known {
		return examples
	}
	generator, err := gen.New(b.Format.Group(group))
	if err != nil {
		return nil
	}
	requests := []gen.Request{
		{Size: 2, SubCases: 50},
		{SubCases: 50},
		{Size: 4, Max: true, SubCases: 50},
		{Max: true, SubCases: 1, Style: gen.Style{Values: gen.Highest, Tree: gen.Path}},
		{Max: true, SubCases: 1, Style: gen.Style{Values: gen.Lowest, Tree: gen.Star}},
		{Max: true, SubCases: 1, Style: gen.Style{Values: gen.Random, Tree: gen.RandomTree}},
		{Max: true, SubCases: gen.Pack},
	}
	for _, request := range requests {
		if input, err := generator.Generate(request); err == nil {
			b.made[group] = append(b.made[group], input.Text)
		}
	}
	return b.made[group]
}

// fits reports whether an input is valid in a group.
func (b *groupBounds) fits(ctx context.Context, input casefile.Data, group string) (bool, error) {
	err := b.tools.Validate(ctx, inputs.Input{Data: input, Case: casefile.NameInGroup(group), Hidden: true})
	if inputs.IsInvalid(err) {
		return false, nil
	}
	return err == nil, err
}

// narrowest returns the first home that a find fits, unless it fits another that lies strictly within that one.
func (b *groupBounds) narrowest(ctx context.Context, find Find) (string, error) {
	var fitting []string
	for _, group := range b.homes() {
		fits, err := b.fits(ctx, casefile.Bytes(find.Input), group)
		if err != nil {
			return "", err
		}
		if fits {
			fitting = append(fitting, group)
		}
	}
	for _, group := range fitting {
		if !slices.ContainsFunc(fitting, func(other string) bool { return b.isWithin(other, group) && !b.isWithin(group, other) }) {
			return group, nil
		}
	}
	return casefile.GroupOf(find.drawnAs), nil
}

// isWithin reports whether the section outer seems to allow all that inner does.
// Constraints cannot be compared in general, so it goes by examples.
func (b *groupBounds) isWithin(inner, outer string) bool {
	if inner == outer || !slices.Contains(b.sections(), outer) {
		return true
	}
	pair := [2]string{inner, outer}
	if _, known := b.inside[pair]; !known {
		examples := b.examples(inner)
		b.inside[pair] = len(examples) > 0 &&
			!slices.ContainsFunc(examples, func(input []byte) bool { return b.Format.Group(outer).Validate("", input) != nil })
	}
	return b.inside[pair]
}
