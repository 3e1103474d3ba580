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

// answerCuts returns the ways to cut the expected output, the likeliest first. The zero one means that there is none to cut.
func (s *search) answerCuts(ctx context.Context) []layout.Cut {
	if layout.IsBlank(s.failing.Answer) && !s.Job.NeedsAnswers() {
		return []layout.Cut{{}}
	}
	cuts := s.inputs.CutAnswers(s.cases)
	switch {
	case s.Job.Interactor != nil, len(cuts) == 1 && cuts[0].Certainty == layout.Given:
		return cuts
	case s.reference != nil && len(cuts) > 0 && cuts[0].Certainty == layout.Possible:
		cuts = nil // probing a reference is surer
	}
	return append(cuts, s.probedAnswers(ctx))
}

// probedAnswers cuts the expected output by how many lines the witness prints for the first k sub-cases.
// If the failing program gets those wrong, it counts back from the end instead, by what it prints for the later ones.
func (s *search) probedAnswers(ctx context.Context) layout.Cut {
	text := s.failing.Answer
	if s.reference != nil && (s.Job.Checker != nil || layout.LineCount(s.referenceOutput) != layout.LineCount(text)) {
		text = s.referenceOutput // which is as right, but has other lines
	}
	answers := layout.Uncut(text, 0, s.count)
	answers.FindEnd = func(k int) int {
		head := s.execute(ctx, s.inputs.Prefix(k), s.neighbourClock())
		end := layout.LinesEnd(text, layout.LineCount(head.Output))
		if s.reference != nil || s.printed(ctx, head, text[:end]) {
			return end
		}
		tail := s.execute(ctx, s.inputs.Input(span(k+1, s.count)), s.neighbourClock())
		return len(text) - len(layout.Tail(text, layout.LineCount(tail.Output)))
	}
	return answers
}

// answer returns the expected output of the selected sub-cases.
func (s *search) answer(selected selection) []byte {
	if s.answers.Ends == nil {
		return nil
	}
	return s.labels.Renumber(s.answers.Join(nil, selected))
}

// confirmAnswers reports whether the witness bears out the cut of the answers around the culprit.
// The reference must pass the small file. The failing program must print as the cut says before it and after it.
func (s *search) confirmAnswers(ctx context.Context, c culprit) bool {
	k := c.small.last()
	passedBefore := s.Verdict == verdict.WA && s.Job.Checker == nil && s.answers.FindEnd == nil // as the bisection saw
	switch {
	case s.reference != nil:
		return s.judge(ctx, c.small, fullClock(s.reference)).Verdict == verdict.AC
	case s.answers.Ends == nil, s.answers.Certainty == layout.Given:
		return true
	case s.Job.Interactor != nil, !passedBefore && !s.printsLike(ctx, span(1, k-1)), !s.printsLike(ctx, span(k+1, s.count)):
		return false
	}
	want := layout.LineCount(s.answer(c.small))
	surplus := layout.LineCount(c.failed.Output) - want
	switch {
	case s.answers.Certainty >= layout.Certain:
		return true
	case want == 0 || surplus == 0 || s.Verdict != verdict.WA:
		return want > 0
	}
	// The program gets lengths wrong, so it must be seen to get others right: by its exact output after k, or
	// for the last sub-case, by two before it or by one that a form agrees with.
	recovers := k < s.count && s.answers.FindEnd != nil || k == s.count && (k > 2 || s.answers.FindEnd == nil)
	return recovers && len(c.small) == 1 && !s.mayBeShifted(k, c.failed.Output, surplus)
}

// printsLike reports whether the program prints as many lines for these sub-cases as their answers have.
// If the answers were cut by that very count, it must print the answers themselves.
func (s *search) printsLike(ctx context.Context, some selection) bool {
	if len(some) == 0 {
		return true
	}
	result, want := s.execute(ctx, s.inputs.Input(some), s.neighbourClock()), s.answer(some)
	return result.Verdict == verdict.AC && layout.LineCount(result.Output) == layout.LineCount(want) && (s.answers.FindEnd == nil || s.printed(ctx, result, want))
}

// mayBeShifted is for a sub-case k whose output has surplus lines more than its answer, or fewer if that is negative.
// A neighbour may have the wrong length instead, if the output is empty or its first line is expected up to that far away.
func (s *search) mayBeShifted(k int, got []byte, surplus int) bool {
	text, firstLine := s.answers.Text, got[:layout.LinesEnd(got, 1)]
	start := layout.LineCount(text[:s.answers.Ends[k-1]])
	from, to := start-surplus, start
	if surplus < 0 {
		from, to = start+1, start+1-surplus
	}
	nearby := slices.Collect(bytes.Lines(text[layout.LinesEnd(text, from):layout.LinesEnd(text, to)]))
	return layout.IsBlank(got) || slices.ContainsFunc(nearby, func(line []byte) bool { return layout.SameWords(s.labels.Renumber(line), firstLine) })
}

// printed reports whether a run ended normally with the output want, which is some lines of the expected one.
// It never asks a checker, which may accept an output of any length.
func (e *explainer) printed(ctx context.Context, run runner.Result, want []byte) bool {
	want = e.labels.Renumber(want)
	test := runner.Test{Input: casefile.Bytes(nil), Answer: casefile.Bytes(want)}
	return run.Verdict == verdict.AC && !layout.IsBlank(want) &&
		(layout.SameWords(want, run.Output) || e.Job.Checker == nil && e.program.Review(ctx, test, run.Output).Verdict == verdict.AC)
}
