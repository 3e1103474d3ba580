package explain

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/problem/casefile"
)

// searchEachCut searches under each believable cut of the input, and returns a finding if all that hold up agree on it.
// If none holds up, it cuts the input by probing.
func (e *explainer) searchEachCut(ctx context.Context) (finding, error) {
	cuts, err := e.inputCuts()
	if errors.Is(err, layout.ErrNoCount) {
		return finding{}, err
	}
	var findings []finding
	for _, each := range cuts {
		found, err := e.search(ctx, each)
		switch {
		case err == nil:
			findings = append(findings, found)
		case !errors.Is(err, errInputCut):
			return finding{}, err // nothing speaks against this cut, so another must not take its place
		}
	}
	if findings == nil && e.Job.Interactor == nil { // an interactor cannot be probed
		return e.search(ctx, layout.InputCut{Cut: e.probedInputs(ctx)})
	}
	return agreed(findings, errInputCut)
}

// inputCuts returns the cut that format.txt gives, or else the statement's, or else those that the cases allow.
func (e *explainer) inputCuts() ([]layout.InputCut, error) {
	if c, ok := layout.CutBy(e.Format, e.failing.Input); ok {
		return []layout.InputCut{c}, nil
	}
	e.inferred = true
	if e.Drafted != nil {
		spec := e.Drafted()
		switch c, ok := layout.CutBy(spec, e.failing.Input); {
		case ok && spec.HasSubCases():
			c.OutputLines = nil // a draft only guesses them
			return []layout.InputCut{c}, nil
		case ok:
			return nil, layout.ErrNoCount
		}
	}
	return layout.CutInputs(e.cases)
}

// otherCases reads the smallest of the problem's other cases, as evidence for its layout.
func (e *explainer) otherCases() []layout.Case {
	const maxCases, maxSize = 16, 256 << 10
	sizes := map[casefile.Case]int64{}
	for _, c := range e.Cases {
		sizes[c] = casefile.File(c.Input).Size() + casefile.File(c.Answer).Size()
	}
	var cases []layout.Case
	var total int64
	for _, c := range slices.SortedStableFunc(slices.Values(e.Cases), func(a, b casefile.Case) int { return cmp.Compare(sizes[a], sizes[b]) }) {
		total += sizes[c]
		if len(cases) == maxCases || total > maxSize {
			break
		}
		if read, err := e.read(casefile.File(c.Input), casefile.File(c.Answer)); err == nil && c.Input != e.Input.Path {
			cases = append(cases, read)
		}
	}
	return cases
}
