package explain

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/problem/casefile"
)

// searchEachCut searches under each believable cut of the input, and returns a finding if all that hold up agree on it.
// If none holds up, it cuts the input by probing.
func (e *explainer) searchEachCut(ctx context.Context) (finding, error) {
	if c, ok := e.cutBy(e.Format); ok {
		return e.search(ctx, c)
	}
	cuts, err := e.inferCuts()
	if errors.Is(err, layout.ErrNoCount) {
		return finding{}, err
	}
	var findings []finding
	failure := errInputCut
	for _, each := range cuts {
		found, err := e.search(ctx, each)
		switch {
		case err == nil:
			findings = append(findings, found)
		case ctx.Err() != nil, findings == nil && (e.inputsConfirmed || each.inputs.trust >= certain && !errors.Is(err, errInputCut)):
			return finding{}, err // nothing speaks against this cut, so a less likely one must not take its place
		case errors.Is(err, errNoNewline), errors.Is(err, errJudgeError):
			failure = err
		}
	}
	findings = slices.CompactFunc(findings, finding.same)
	switch {
	case len(findings) == 1:
		return findings[0], nil
	case len(findings) > 1, !errors.Is(failure, errInputCut), e.Job.Interactor != nil: // an interactor cannot be probed
		return finding{}, failure
	}
	found, err := e.search(ctx, cut{inputs: e.probedInputs(), inferred: true})
	if errors.Is(err, errUnsteady) || errors.Is(err, errAnswerCut) {
		err = errInputCut // a wrong cut of the input is the likelier cause
	}
	return found, err
}

// cutBy cuts the input as a format says. It reports false if there is none, or if the input does not follow it.
func (e *explainer) cutBy(spec *format.Spec) (cut, bool) {
	if spec == nil {
		return cut{}, false
	}
	ends, lines := layout.CutBy(spec, e.cases[0].Input)
	return cut{inputs: &cutText{text: e.cases[0].Input, ends: ends, trust: given}, layout: layout.Of(spec), outputLines: lines}, ends != nil
}

// inferCuts returns the statement's cut of the input if that fits, and otherwise those that the cases allow.
func (e *explainer) inferCuts() ([]cut, error) {
	if e.Drafted != nil {
		spec := e.Drafted()
		switch c, ok := e.cutBy(spec); {
		case ok && spec.HasSubCases():
			return []cut{{inputs: c.inputs, layout: c.layout, inferred: true}}, nil
		case ok:
			return nil, layout.ErrNoCount
		}
	}
	found, err := layout.CutInputs(e.cases)
	var cuts []cut
	for _, each := range found {
		inputs := &cutText{text: e.cases[0].Input, ends: each.Ends}
		if each.Supported {
			inputs.trust = certain
		}
		cuts = append(cuts, cut{inputs: inputs, layout: each.Layout, rivals: found, inferred: true})
	}
	return cuts, err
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
