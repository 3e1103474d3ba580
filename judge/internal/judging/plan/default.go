package plan

import (
	"context"
	"fmt"
	"path"
	"slices"

	"cpjudge/judge/internal/base/memo"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/casefile"
)

// defaultPlan lists the cases of a problem with no [[plan]].
func defaultPlan(ctx context.Context, p *harness.Problem) ([]Case, error) {
	var all []Case
	for _, group := range defaultGroups(p) {
		cases, err := defaultCases(ctx, p, path.Join(casefile.PlanFolder, group), "")
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	return all, nil
}

// defaultGroups lists the declared groups. Without [groups] it adds "", for the cases that are in no group,
// since nothing else would have the full bounds.
func defaultGroups(p *harness.Problem) []string {
	if len(p.Groups) == 0 {
		return append([]string{""}, inputs.DeclaredGroups(p)...)
	}
	return inputs.DeclaredGroups(p)
}

// defaultCases lists what a good setter would put in one folder, from the inputs that meet the constraints in where.
// It lists every name that the folder may need. The cases share a budget, so the first that is asked for makes them all.
func defaultCases(ctx context.Context, p *harness.Problem, folder, where string) ([]Case, error) {
	f := &defaultFolder{problem: p, path: folder, scope: inputs.Scope{Group: casefile.GroupOf(folder + "/case"), Where: where}}
	if err := f.openSources(ctx); err != nil {
		return nil, err
	}
	type result struct {
		inputs map[string][]byte
		err    error
	}
	var made memo.Map[string, result]
	var cases []Case
	for _, name := range f.caseNames() {
		cases = append(cases, Case{Name: folder + "/" + name, Input: func(ctx context.Context) ([]byte, error) {
			r, err := made.Get(ctx, folder, func() (r result) {
				r.inputs, r.err = f.makeInputs(ctx)
				return r
			})
			if err != nil {
				return nil, err
			}
			return r.inputs[name], r.err
		}})
	}
	return cases, nil
}

// defaultFolder says where the default cases of one folder come from.
type defaultFolder struct {
	problem     *harness.Problem
	path        string
	scope       inputs.Scope
	fromProgram *inputs.Source // nil unless problem.toml names a generator
	fromFormat  *inputs.Source // nil if only that generator can make inputs
}

func (f *defaultFolder) openSources(ctx context.Context) error {
	source, err := inputs.NewSource(ctx, f.problem, f.scope)
	switch {
	case err != nil:
		return err
	case source.Scalable():
		f.fromFormat = source
		return nil
	}
	f.fromProgram = source
	if f.problem.Format == nil {
		return nil
	}
	maximal := f.scope
	maximal.Maximal = true
	f.fromFormat, err = inputs.NewSource(ctx, f.problem, maximal)
	if err != nil {
		f.problem.Harness.Warn(fmt.Sprintf("%s gets no maximal cases, only the generator's: %v", f.path, err))
	}
	return nil
}

func (f *defaultFolder) caseNames() (names []string) {
	if f.fromProgram != nil {
		names = numbered("random", generatedFiles)
	} else {
		names = slices.Concat([]string{"min"}, numbered("tiny", maxTinyFiles), numbered("small", maxPickedFiles),
			numbered("wide", maxPickedFiles), numbered("medium", maxPickedFiles), numbered("bounds", maxBoundsFiles), []string{"max-many"})
	}
	if f.fromFormat == nil {
		return names
	}
	for _, shape := range maxShapes(f.fromFormat.Generator().Traits()) {
		names = append(names, shape.name)
	}
	return append(names, "max-mixed")
}

func numbered(stem string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("%s-%d", stem, i+1)
	}
	return names
}

// makeInputs returns the inputs of the folder's cases, by their names within it.
func (f *defaultFolder) makeInputs(ctx context.Context) (map[string][]byte, error) {
	set := newCaseSet(f.path, shareOf(f.problem, f.scope))
	for _, source := range []*inputs.Source{f.fromProgram, f.fromFormat} {
		if source == nil {
			continue
		}
		if err := f.addFrom(ctx, source, set); err != nil {
			return nil, err
		}
	}
	return set.inputs, nil
}

func (f *defaultFolder) addFrom(ctx context.Context, source *inputs.Source, set *caseSet) error {
	s, err := newSampler(ctx, f.problem, source)
	if err != nil {
		return err
	}
	defer s.close()
	m := &defaultMaker{sampler: s, set: set}
	switch {
	case source == f.fromProgram:
		err = m.addGenerated(ctx)
	case f.fromProgram != nil:
		err = inTurn(ctx, m.addRandomShape, m.addHighestShape, m.addOtherShapes)
	default:
		err = m.addAll(ctx)
	}
	if err != nil || s.refusal == nil {
		return err
	}
	isLastSource := source == f.fromFormat || f.fromFormat == nil
	switch {
	case isLastSource && len(set.inputs) == 0:
		return fmt.Errorf("no case can be made for %s: %w", f.path, s.refusal)
	case m.lacks != "":
		f.problem.Harness.Warn(fmt.Sprintf("%s gets no %s: %v", f.path, m.lacks, s.refusal))
	}
	return nil
}
