package explain

import (
	"context"
	"slices"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	maxNeighbours = 8        // how many sub-cases around the failing one are run to confirm a cut
	maxDoubled    = 64 << 10 // two copies of a larger input could exceed the problem's own bounds
)

// confirm returns sub-case k as a finding, once it has checked that the file was cut in the right places.
// failed is the failing run of a file that holds the needed sub-cases, if any, and then k.
func (s *search) confirm(ctx context.Context, needed selection, k int, failed runner.Result) finding {
	small := slices.Concat(needed, only(k))
	input, answer := s.input(ctx, small), s.answer(ctx, small)
	var found finding
	switch {
	case s.reference != nil:
		s.confirmByReference(ctx, needed, k, len(input))
	case s.inferred && s.count > 1 && !s.endVerified:
		found.neighboursFail = s.confirmByNeighbours(ctx, k, needed.numbers())
	case s.inferred && k > 1 && s.inputs.isProbed():
		s.confirmReading(ctx, k-1) // the end of k is verified, and the end of k-1 is where k starts
	}
	if s.answersCutByProgram() && len(needed) == 0 && k > 1 {
		s.verifyAnswerStart(ctx, k, input, failed.Output)
	}
	found.subCase = &verdict.SubCase{Index: k, Count: s.count, Inferred: s.inferred, After: needed.numbers()}
	found.subCase.Counterexample = &verdict.Counterexample{
		Verdict: failed.Verdict, Input: string(input), Expected: string(answer), Got: string(failed.Output), Evidence: failed.Evidence,
	}
	return found
}

// confirmByReference checks that the reference passes the small file, of size bytes, and sub-case k alone.
// For an inferred cut it must also pass that file with more sub-cases after it: if k were cut too short or too
// long, it would misread those. And it must read exactly the lines of k-1 and of k.
func (s *search) confirmByReference(ctx context.Context, needed selection, k, size int) {
	small := slices.Concat(needed, only(k))
	files := []selection{small}
	if len(needed) > 0 {
		files = append(files, only(k))
	}
	if s.inferred && size <= maxDoubled {
		files = append(files, slices.Concat(small, small), slices.Concat(small, only(1)))
	}
	for _, selected := range files {
		s.require(s.judge(ctx, s.reference, selected, fullClock(s.reference)) == verdict.AC, errAnswerCut)
	}
	if s.inferred && k > 1 {
		s.confirmReading(ctx, k-1)
	}
	if s.inferred && s.count > 1 {
		s.confirmReading(ctx, k)
	}
}

// confirmReading checks that the probed program, given sub-case k alone, reads all its lines and asks for no more.
func (s *search) confirmReading(ctx context.Context, k int) {
	s.require(s.readsExactly(ctx, s.input(ctx, only(k))), errInputCut)
}

// confirmByNeighbours checks an inferred cut when there is no reference. It runs each sub-case near k alone.
// If they pass, the layout cuts them rightly, and so it probably cuts k rightly too.
// If they get wrong answers as well, it reports that they fail, and falls back on confirmPrinting.
func (s *search) confirmByNeighbours(ctx context.Context, k int, needed []int) (neighboursFail bool) {
	// With few sub-cases, a wrong shape may fit and its parts may pass by luck, so the program's reading is checked too.
	oneLineEach := s.inputs.lines() <= s.count
	checkReading := s.count <= maxNeighbours && !s.inputs.isProbed() && !s.certain && !oneLineEach
	// Leaving lines unread may be the bug itself. So for k and the sub-cases that it needs, the reading
	// is checked only if the input was cut into equal lengths, since such a cut has no other evidence.
	if checkReading && s.equalLengths && s.Verdict == verdict.WA {
		s.confirmReading(ctx, k)
	}
	around := s.neighbourhood(k)
	passed, wrong := 0, 0
	for j := around.first; j <= around.last; j++ {
		if j == k && needed == nil {
			continue
		}
		got := s.judge(ctx, s.program, only(j), s.neighbourClock())
		mayLeaveLines := !s.equalLengths && slices.Contains(needed, j)
		if checkReading && !mayLeaveLines && (got == verdict.AC || got == verdict.WA) {
			s.confirmReading(ctx, j)
		}
		switch {
		case got == verdict.AC:
			passed++
		case got == verdict.WA || got != s.Verdict: // the same crash or hang as k's says nothing about the cut
			wrong++
		}
	}
	if wrong == 0 && passed > 0 || s.certain && s.Verdict != verdict.WA {
		return false
	}
	s.require(s.Verdict == verdict.WA && s.Job.Interactor == nil, errInputCut)
	s.confirmPrinting(ctx, around)
	return true
}

// neighbourhood returns k and the sub-cases nearest to it.
func (s *search) neighbourhood(k int) span {
	neighbours := maxNeighbours
	if s.inputs.isProbed() {
		neighbours /= 2 // it takes several runs to find where each one ends
	}
	first := max(1, min(k-neighbours/2, s.count-neighbours))
	return span{first, min(s.count, first+neighbours)}
}

// confirmPrinting checks that the program prints the same for these sub-cases one by one as it does for them
// together. That shows a right cut even if the answers are wrong, unless the program prints nothing at all.
func (s *search) confirmPrinting(ctx context.Context, around span) {
	together := s.try(ctx, selection{around}, fullClock(s.program)).Output
	var apart []selection
	for j := around.first; j <= around.last; j++ {
		apart = append(apart, only(j))
	}
	s.require(s.printsSameApart(ctx, together, apart...) && (s.certain || !isBlank(together)), errInputCut)
}

// judge returns the verdict of a worker's program on a file of the selected sub-cases. Unlike try, it always
// checks the output.
func (s *search) judge(ctx context.Context, worker *runner.Worker, selected selection, clock runner.Clock) verdict.Verdict {
	test := runner.Test{Input: casefile.Bytes(s.input(ctx, selected)), Answer: casefile.Bytes(s.answer(ctx, selected)), Clock: clock}
	result := s.run(ctx, worker.Judge, test)
	s.giveUp(ctx.Err())
	return result.Verdict
}
