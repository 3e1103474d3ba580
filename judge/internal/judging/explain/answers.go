package explain

import (
	"bytes"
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
		return []*cutText{{text: expected, ends: ends, trust: given}}
	}
	var cuts []*cutText
	for _, each := range s.layout.CutAnswers(s.cases) {
		switch {
		case each.Certain && each.Marked:
			cuts = append(cuts, &cutText{text: expected, ends: each.Ends, trust: marked})
		case each.Certain:
			cuts = append(cuts, &cutText{text: expected, ends: each.Ends, trust: certain})
		case s.reference == nil && (cuts == nil || cuts[0].trust == possible):
			cuts = append(cuts, &cutText{text: expected, ends: each.Ends})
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
	case s.answers == nil, s.answers.trust == given:
		return true
	case s.Job.Interactor != nil:
		return s.answers.trust >= certain
	}
	k := small[len(small)-1].last
	if s.Verdict != verdict.WA {
		s.countFromTheEnd(ctx, k)
	}
	start, end := s.answers.end(ctx, k-1), s.answers.end(ctx, k)
	if s.err != nil || !s.printsLike(ctx, span{1, k - 1}) || !s.printsLike(ctx, span{k + 1, s.count}) {
		return false
	}
	switch {
	case s.answers.trust >= certain:
		return true
	case s.Verdict != verdict.WA:
		return start < end
	case lineCount(got) == lineCount(s.answer(ctx, small)):
		return true
	}
	// The program gets lengths wrong, so those before k may be wrong too, unless it is seen to recover after k.
	return s.answers.isProbed() && len(small) == 1 && k < s.count && !s.mayBeNeighboursFault(ctx, k, got)
}

// mayBeNeighboursFault is for a sub-case k that prints got, which has another number of lines than the answer that its
// neighbours leave for it. It reports whether one of them may have the wrong length instead. That is so if got
// is how the answer begins or ends, or if it would fit better with the answer starting a few lines away.
func (s *search) mayBeNeighboursFault(ctx context.Context, k int, got []byte) bool {
	const maxShift = 8
	start, end := s.answers.ends[k-1], s.answers.ends[k]
	starts := append(layout.LineStarts(s.answers.text[:end]), end)
	first, _ := slices.BinarySearch(starts, start)
	words := bytes.Fields(got)
	fitsAt := func(line int) bool {
		want := bytes.Fields(s.relabel(s.answers.text[starts[line]:end]))
		n := min(len(want), len(words))
		return n > 0 && slices.EqualFunc(want[:n], words[:n], bytes.EqualFold)
	}
	surplus := lineCount(got) - (len(starts) - 1 - first)
	if surplus < 0 && fitsAt(first) {
		return true
	}
	for shift := 1; k > 1 && shift <= min(maxShift, max(surplus, -surplus)); shift++ {
		if first >= shift && surplus > 0 && fitsAt(first-shift) || surplus < 0 && fitsAt(first+shift) {
			return true
		}
	}
	return k > 1 && s.matchBefore(ctx, end, got) != unknown
}

// printsLike reports whether the program prints as many lines for these sub-cases as their answers have.
// If the answers were cut by that very count, it must print the answers themselves.
func (s *search) printsLike(ctx context.Context, some span) bool {
	if some.last < some.first {
		return true
	}
	result := s.execute(ctx, s.input(ctx, selection{some}), s.neighbourClock())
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
