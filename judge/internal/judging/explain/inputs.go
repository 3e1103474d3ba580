package explain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// searchEachCut searches under the cut that format.txt gives, or else the statement, or else the cases.
// If that confirms nothing, it cuts the input by probing.
func (e *explainer) searchEachCut(ctx context.Context) (finding, error) {
	input := e.cases[0].Input
	if e.Format != nil {
		if ends, lines := layout.CutBy(e.Format, input); ends != nil {
			return e.search(ctx, cut{layout: layout.Of(e.Format), inputs: &cutText{text: input, ends: ends, certain: true}, outputLines: lines})
		}
	}
	cuts, stated, err := e.inferCuts()
	if errors.Is(err, layout.ErrNoCount) {
		return finding{}, err
	}
	var findings []finding
	failure := errInputCut
	for _, each := range cuts {
		inputs := &cutText{text: input, ends: each.Ends, certain: each.Supported}
		found, err := e.search(ctx, cut{layout: each.Layout, inputs: inputs, rivals: cuts, inferred: true, stated: stated})
		switch {
		case err == nil:
			findings = append(findings, found)
		case ctx.Err() != nil, each.Supported && findings == nil && !errors.Is(err, errInputCut):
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

// inferCuts returns the believable cuts of the input, and reports whether they are the statement's.
func (e *explainer) inferCuts() (cuts []layout.InputCut, stated bool, err error) {
	input := e.cases[0].Input
	if e.Drafted != nil {
		if spec := e.Drafted(); spec != nil {
			ends, _ := layout.CutBy(spec, input)
			switch {
			case ends != nil && spec.HasSubCases():
				return []layout.InputCut{{Layout: layout.Of(spec), Ends: ends, Supported: true}}, true, nil
			case ends != nil:
				return nil, true, layout.ErrNoCount
			}
		}
	}
	cuts, err = layout.CutInputs(e.cases)
	return cuts, false, err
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

// confirmInputs checks an inferred cut around the small file's sub-cases, of which k is the last.
// A file that is cut in the wrong place would make even a right program fail.
func (s *search) confirmInputs(ctx context.Context, small selection, k int) {
	if !s.inferred || s.count == 1 {
		return
	}
	certain := s.inputs.certain
	for _, rival := range s.rivals {
		for _, each := range small {
			certain = certain && rival.Ends[each.first-1] == s.inputs.ends[each.first-1] && rival.Ends[each.last] == s.inputs.ends[each.last]
		}
	}
	if s.reference != nil {
		for j := max(1, k-1); j <= k && !certain; j++ {
			s.require(s.readsExactly(ctx, s.input(ctx, only(j))), errInputCut)
		}
		return
	}
	if certain && s.stated {
		return
	}
	near := s.runNeighbours(ctx, small, k)
	if !certain {
		s.confirmReading(ctx, near, small, k)
	}
	s.require(len(near) == 0 || s.areIndependent(ctx, near), errInputCut)
}

// A neighbour is a sub-case near the failing one that the program, given it alone, ends normally on.
type neighbour struct {
	number int
	output []byte
	passes bool
	shown  bool // it is the failing sub-case itself, and fails alone
}

func (s *search) runNeighbours(ctx context.Context, small selection, k int) []neighbour {
	reach := 8
	if s.inputs.isProbed() {
		reach = 2 // it takes several runs to find where each one ends
	}
	var near []neighbour
	first := max(1, min(k-reach/2, s.count-reach))
	for j := first; j <= min(s.count, first+reach); j++ {
		shown := j == k && len(small) == 1
		if shown && s.Verdict != verdict.WA {
			continue
		}
		test := runner.Test{Input: casefile.Bytes(s.input(ctx, only(j))), Keep: maxOutput, Clock: s.neighbourClock()}
		counted, method := s.answers != nil && s.answers.isProbed(), s.program.Execute
		if !counted {
			test.Answer, method = casefile.Bytes(s.answer(ctx, only(j))), s.program.Judge
		}
		result := s.run(ctx, method, test)
		if counted && result.Verdict == verdict.AC && !bytes.Contains(s.answers.text, result.Output) {
			result.Verdict = verdict.WA // its answer cannot be cut out yet, but this output is nowhere among them
		}
		if result.Verdict == verdict.AC || result.Verdict == verdict.WA {
			near = append(near, neighbour{j, result.Output, result.Verdict == verdict.AC, shown})
		}
	}
	return near
}

// confirmReading checks that the program reads exactly the lines of the sub-cases on either side of k.
// Leaving lines of the small file unread may be the bug itself, so k is checked only if its neighbours fail too.
func (s *search) confirmReading(ctx context.Context, near []neighbour, small selection, k int) {
	needed := small.numbers()
	pinned := len(needed) == 1 || s.Job.Interactor != nil
	for _, j := range []int{k - 1, k + 1} {
		if j < 1 || j > s.count || slices.Contains(needed, j) {
			continue
		}
		i := slices.IndexFunc(near, func(n neighbour) bool { return n.number == j })
		s.require(i < 0 || s.readsExactly(ctx, s.input(ctx, only(j))), errInputCut)
		pinned = pinned && i >= 0 && near[i].passes
	}
	s.require(pinned || s.Job.Interactor == nil && s.readsExactly(ctx, s.input(ctx, only(k))), errInputCut)
}

// areIndependent reports whether the parts behave as sub-cases, and not as the N rows of a single problem.
// Either the program prints the same for them apart as for two rounds of them together, or else it passes them
// all alone. The latter says little if they are single lines with one answer, such as NO to "was it seen before?".
func (s *search) areIndependent(ctx context.Context, near []neighbour) bool {
	var together selection
	var apart []byte
	allPass, answers := true, map[string]bool{}
	for _, each := range near {
		together, apart = append(together, span{each.number, each.number}), slices.Concat(apart, each.output, []byte("\n"))
		if !each.shown {
			allPass, answers[string(each.output)] = allPass && each.passes, true
		}
	}
	carriesState := !slices.ContainsFunc(near, func(n neighbour) bool { return n.shown }) && s.Verdict == verdict.WA
	singleLines := lineCount(s.inputs.text) == 1+s.count
	if allPass && len(answers) > 0 && (len(answers) > 1 || carriesState || !singleLines) {
		return true
	}
	if s.Job.Interactor != nil {
		return false
	}
	if len(s.input(ctx, together)) <= maxDoubled {
		together, apart = slices.Concat(together, together), slices.Concat(apart, apart)
	}
	result, ok := s.probe(ctx, s.input(ctx, together))
	return ok && sameWords(s.relabel(result.Output), s.relabel(apart))
}
