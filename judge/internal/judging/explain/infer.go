package explain

import (
	"context"
	"errors"
	"slices"
)

// infer goes by the input's shape, and where that leaves no cut or several, by probing.
func (e *explainer) infer(ctx context.Context) (finding, error) {
	rivals, err := e.searchShapes(ctx)
	switch {
	case err != nil:
		return finding{}, err
	case len(rivals) == 1:
		return rivals[0], nil
	case e.Job.Interactor != nil:
		return finding{}, errNoCuts
	}
	found, err := e.search(ctx, e.probedLayout())
	if err == nil && len(rivals) > 0 && !slices.ContainsFunc(rivals, found.same) {
		return finding{}, errNoCuts
	}
	return found, err
}

// searchShapes tries each shape that fits the input, and returns what the best supported lead to.
func (e *explainer) searchShapes(ctx context.Context) ([]finding, error) {
	var strong, weak []finding
	var failure error
	for _, candidate := range e.shapedLayouts() {
		found, err := e.search(ctx, candidate)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, errRunOn), errors.Is(err, errUnjudgable):
			failure = err
		case err != nil:
		case e.reference != nil:
			return []finding{found}, nil
		case found.weak:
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

func (f finding) same(other finding) bool {
	a, b := f.subCase, other.subCase
	if a == nil || b == nil {
		return a == b
	}
	return a.Index == b.Index && a.Counterexample.Input == b.Counterexample.Input
}
