package explain

import (
	"context"
	"slices"

	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const maxDoubled = 64 << 10 // two copies of a larger input could exceed the problem's own bounds

// answerCuts returns the ways to cut the expected output, the likeliest first. A nil one means that there is none to cut.
// The last goes by how many lines the probed program prints.
func (s *search) answerCuts() []*cutText {
	expected := s.cases[0].Answer
	if layout.IsBlank(expected) && !s.Job.NeedsAnswers() {
		return []*cutText{nil}
	}
	ends := layout.CutByLines(expected, s.outputLines)
	if s.count == 1 {
		ends = []int{0, len(expected)}
	}
	if len(ends) == 1+s.count {
		return []*cutText{{text: expected, ends: ends, certain: true, marked: true}}
	}
	var cuts []*cutText
	for _, each := range s.layout.CutAnswers(s.cases) {
		if each.Certain || s.reference == nil {
			cuts = append(cuts, &cutText{text: expected, ends: each.Ends, certain: each.Certain, marked: each.Marked})
		}
	}
	if s.Job.Interactor != nil {
		return cuts
	}
	// Where the reference's output may differ from the expected one, its own is cut instead.
	if s.reference != nil && (s.Job.Checker != nil || lineCount(s.referenceOutput) != lineCount(expected)) {
		expected = s.referenceOutput
	}
	counted, starts := uncut(expected, 0, s.count), append(layout.LineStarts(expected), len(expected))
	counted.findEnd = func(ctx context.Context, k int) int {
		result, ok := s.probe(ctx, s.prefix(k))
		s.require(ok, errAnswerCut)
		return starts[min(lineCount(result.Output), len(starts)-1)]
	}
	return append(cuts, counted)
}

// countFromTheEnd cuts the answer to k where the program's output for the later sub-cases begins. What it prints
// for k itself cannot be counted on, since that is the sub-case it fails.
func (s *search) countFromTheEnd(ctx context.Context, k int) {
	if s.reference == nil && s.answers != nil && s.answers.isProbed() && k < s.count {
		rest, ok := s.probe(ctx, s.input(ctx, selection{{k + 1, s.count}}))
		start := s.matchBefore(ctx, len(s.answers.text), rest.Output)
		s.require(ok && start != unknown, errAnswerCut)
		s.answers.ends[k] = max(0, start)
	}
}

// confirmAnswers reports whether a program bears out the cut of the answers around the culprit.
func (s *search) confirmAnswers(ctx context.Context, c culprit) bool {
	small, got := c.small, c.failed.Output
	if s.reference != nil {
		// If a sub-case were cut too short or too long, the reference would misread the ones after it.
		files := []selection{small, small[len(small)-1:]}
		if s.inferred && len(s.input(ctx, small)) <= maxDoubled {
			files = append(files, slices.Concat(small, small), slices.Concat(small, only(1)))
		}
		for _, selected := range slices.CompactFunc(files, slices.Equal) {
			s.require(s.judge(ctx, s.reference, selected, fullClock(s.reference)).Verdict == verdict.AC, errAnswerCut)
		}
		return true
	}
	switch {
	case s.answers == nil, s.answers.certain && s.answers.marked:
		return true
	case s.Job.Interactor != nil:
		return s.answers.certain
	}
	k := small[len(small)-1].last
	if s.Verdict != verdict.WA {
		s.countFromTheEnd(ctx, k)
	}
	start, end := s.answers.end(ctx, k-1), s.answers.end(ctx, k)
	if s.err != nil || !s.printsLike(ctx, span{1, k - 1}) || !s.printsLike(ctx, span{k + 1, s.count}) {
		return false
	}
	if s.answers.certain || s.Verdict != verdict.WA || len(small) > 1 {
		return s.answers.certain || start < end
	}
	// If got is how k's supposed answer ends or begins, k may be right, and its neighbour may have the wrong length.
	starts := append(layout.LineStarts(s.answers.text[start:]), len(s.answers.text)-start)
	gotEnd := start + starts[min(lineCount(got), len(starts)-1)]
	return (k == 1 || s.matchBefore(ctx, end, got) == unknown) && (k == s.count || s.matchBefore(ctx, gotEnd, got) != start)
}

// printsLike reports whether the program prints as many lines for these sub-cases as their answers have.
// If the answers were cut by that very count, it must print the answers themselves.
func (s *search) printsLike(ctx context.Context, some span) bool {
	if some.last < some.first {
		return true
	}
	test := runner.Test{Input: casefile.Bytes(s.input(ctx, selection{some})), Keep: maxOutput, Clock: s.neighbourClock()}
	result := s.run(ctx, s.program.Execute, test)
	if s.answers.isProbed() {
		return result.Verdict == verdict.AC && s.matchBefore(ctx, s.answers.ends[some.last], result.Output) == s.answers.ends[some.first-1]
	}
	return result.Verdict == verdict.AC && lineCount(result.Output) == lineCount(s.answer(ctx, selection{some}))
}

// matchBefore returns the offset from which the expected output up to the offset end is output, or else unknown.
// It never asks a checker, which may accept an output of any length.
func (e *explainer) matchBefore(ctx context.Context, end int, output []byte) int {
	expected := e.cases[0].Answer[:end]
	starts := layout.LineStarts(expected)
	first := len(starts) - lineCount(output)
	if first < 0 || first == len(starts) {
		return unknown
	}
	want := e.relabel(expected[starts[first]:])
	test := runner.Test{Input: casefile.Bytes(nil), Answer: casefile.Bytes(want)}
	if sameWords(want, output) || e.Job.Checker == nil && e.program.Review(ctx, test, output).Verdict == verdict.AC {
		return starts[first]
	}
	return unknown
}
