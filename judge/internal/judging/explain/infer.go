package explain

import (
	"context"
	"errors"
	"slices"
)

// infer explains a case that no format.txt describes. It first cuts the input by the shapes that fit it.
// If they lead to no finding it probes instead, and if they lead to several, probing must agree with one of them.
func (e *explainer) infer(ctx context.Context) (finding, error) {
	candidates, err := e.searchShapes(ctx)
	switch {
	case err != nil:
		return finding{}, err
	case len(candidates) == 1:
		return candidates[0], nil
	case e.Job.Interactor != nil: // the program does not read the input itself, so it cannot be probed
		return finding{}, errInputCut
	}
	found, err := e.search(ctx, e.probedLayout())
	if err == nil && len(candidates) > 0 && !slices.ContainsFunc(candidates, found.same) {
		return finding{}, errInputCut
	}
	return found, err
}

// searchShapes searches under each shape that fits the input, and returns the most believable findings:
// the first that the reference confirms, or else those whose neighbours pass, or else the others.
// With no finding, it returns an error only if probing would not help.
func (e *explainer) searchShapes(ctx context.Context) ([]finding, error) {
	var strong, weak []finding
	var failure error
	for _, candidate := range e.shapedLayouts() {
		found, err := e.search(ctx, candidate)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, errNoNewline), errors.Is(err, errJudgeError):
			failure = err
		case err != nil: // this shape is probably the wrong one
		case e.reference != nil:
			return []finding{found}, nil
		case found.neighboursFail:
			weak = append(weak, found)
		default:
			strong = append(strong, found)
		}
	}
	switch {
	case strong != nil:
		return slices.CompactFunc(strong, finding.same), nil
	case weak != nil:
		return slices.CompactFunc(weak, finding.same), nil
	}
	return nil, failure
}

// same reports whether two findings name the same sub-case with the same small file, or both name none.
func (f finding) same(other finding) bool {
	a, b := f.subCase, other.subCase
	if a == nil || b == nil {
		return a == b
	}
	return a.Index == b.Index && a.Counterexample.Input == b.Counterexample.Input
}
