package explain

import (
	"context"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// verifyEnd establishes where the failing sub-case k ends, when the only program to probe is the one that fails.
//
// A program that crashes in sub-case k cannot show where k ends. But if it answers correctly from line n on,
// then sub-case k+1 begins at n. Likewise, if it prints too many or too few lines for k, the number of lines
// that it prints for the rest shows where the expected answer to k ends.
func (s *search) verifyEnd(ctx context.Context, k int) {
	inputsCutByProgram := s.reference == nil && s.inputs.isProbed()
	switch {
	case inputsCutByProgram && s.Verdict == verdict.WA && !s.readsExactly(ctx, s.prefix(s.count)):
		s.giveUp(errInputCut) // it leaves part of a sub-case unread, or reads into the next
	case k == s.count: // the last sub-case ends where the case does
	case inputsCutByProgram && s.Verdict != verdict.WA:
		s.require(s.findRest(ctx, k), errInputCut)
	case s.answersCutByProgram():
		s.require(s.restStartsAt(ctx, k, s.inputs.end(ctx, k)), errAnswerCut)
	}
}

// answersCutByProgram reports whether the expected output is cut by counting the lines that the failing program prints.
func (s *search) answersCutByProgram() bool {
	return s.reference == nil && s.answers != nil && s.answers.isProbed()
}

// findRest tries each line after the start of sub-case k as the start of sub-case k+1, and reports whether one is.
func (s *search) findRest(ctx context.Context, k int) bool {
	const maxLines = 200 // each line costs a run
	start := s.inputs.end(ctx, k-1)
	if s.err != nil || s.answers == nil {
		return false
	}
	for line := start + 1; line < min(start+maxLines, s.inputs.lines()); line++ {
		if s.restStartsAt(ctx, k, line) {
			return true
		}
	}
	return false
}

// restStartsAt runs the program on the input from this line on, and reports whether that shows it to be the
// sub-cases after k. If so, it records where k ends, in the input and in the expected output.
func (s *search) restStartsAt(ctx context.Context, k, line int) bool {
	input := append(countLine(s.count-k), s.inputs.between(line, s.inputs.lines())...)
	test := runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: s.neighbourClock()}
	if s.inputs.ends[k] != line {
		test.Clock = s.shortClock(0) // most such lines are wrong, and a program that misreads a count may hang
	}
	result := s.run(ctx, s.program.Execute, test)
	answerEnd := s.answers.lines() - len(lineStarts(result.Output))
	if result.Verdict != verdict.AC || answerEnd <= 0 || answerEnd == s.answers.lines() {
		return false
	}
	// The rest need not be answered correctly if counting lines from the start has given the same two ends.
	sameEnds := s.answers.ends[k] == answerEnd && s.inputs.ends[k] == line
	if !sameEnds && !s.matchesAnswers(ctx, test, result.Output, s.answers.lines()) {
		return false
	}
	if s.inferred && !s.readsExactly(ctx, input) {
		return false
	}
	s.inputs.ends[k], s.answers.ends[k], s.endVerified = line, answerEnd, true
	return true
}

// matchesAnswers reports whether an output of n lines is accepted against the n expected lines before the line end.
func (s *search) matchesAnswers(ctx context.Context, test runner.Test, output []byte, end int) bool {
	start := end - len(lineStarts(output))
	if start < 0 {
		return false
	}
	test.Answer = casefile.Bytes(s.relabel(s.answers.between(start, end)))
	return s.program.Review(ctx, test, output).Verdict == verdict.AC
}

// verifyAnswerStart checks where the expected answer to sub-case k starts. That place was found by counting the
// lines printed for the sub-cases before k, so it is wrong if one of those printed too few or too many.
// input is the file of k alone, and got is the program's output for it.
func (s *search) verifyAnswerStart(ctx context.Context, k int, input, got []byte) {
	answer := s.answer(ctx, selection{{1, k - 1}})
	before := runner.Test{Input: casefile.Bytes(s.prefix(k - 1)), Answer: casefile.Bytes(answer), Clock: fullClock(s.program)}
	s.require(s.run(ctx, s.program.Judge, before).Verdict == verdict.AC, errAnswerCut)
	// If got matches the last lines of k's supposed answer, k may be right, and k-1 may have left out its last lines.
	alone := runner.Test{Input: casefile.Bytes(input)}
	if s.err == nil && s.Verdict == verdict.WA && !isBlank(got) {
		s.require(!s.matchesAnswers(ctx, alone, got, s.answers.ends[k]), errAnswerCut)
	}
}
