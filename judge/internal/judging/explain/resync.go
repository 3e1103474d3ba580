package explain

import (
	"context"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// maxResyncLines is the longest sub-case whose end is looked for line by line.
const maxResyncLines = 200

// resync settles where sub-case k ends, when only the failing program can show it. It is no witness
// to that end, but it is to where the next begins: from there on, it prints the rest of the answers.
func (s *search) resync(ctx context.Context, k int) error {
	inputsProbed := s.reference == nil && s.inputs.locate != nil
	switch {
	case inputsProbed && s.Verdict == verdict.WA && !s.readsExactly(ctx, s.prefix(s.count)):
		return errNoCuts // it leaves part of a sub-case unread, or reads into the next
	case k == s.count:
		return nil
	case inputsProbed && s.Verdict != verdict.WA:
		return s.seekRest(ctx, k)
	case !s.answersSelfCut():
		return nil
	}
	end, err := s.inputs.end(ctx, k)
	if err == nil && !s.restFollows(ctx, k, end) {
		err = errNoAnswers
	}
	return err
}

// answersSelfCut reports whether the answers are cut by what the failing program prints.
func (s *search) answersSelfCut() bool {
	return s.reference == nil && s.answers != nil && s.answers.locate != nil
}

// seekRest tries each line after the start of sub-case k as the start of the next.
func (s *search) seekRest(ctx context.Context, k int) error {
	start, err := s.inputs.end(ctx, k-1)
	if err != nil {
		return err
	}
	for end := start + 1; end < min(start+maxResyncLines, s.inputs.lines()) && s.answers != nil; end++ {
		if s.restFollows(ctx, k, end) {
			return nil
		}
	}
	return errNoCuts
}

// restFollows reports whether the sub-cases after k begin at this line of the input, and if so records it.
func (s *search) restFollows(ctx context.Context, k, line int) bool {
	input := append(header(s.count-k), s.inputs.between(line, s.inputs.lines())...)
	test := runner.Test{Input: casefile.Bytes(input), Keep: maxOutput, Clock: s.neighbourClock()}
	if s.inputs.ends[k] != line {
		test.Clock = s.quickClock() // most such lines are wrong, and a misread count can take for ever
	}
	result := s.program.Execute(ctx, test)
	end := s.answers.lines() - len(lineStarts(result.Output))
	if result.Verdict != verdict.AC || end <= 0 || end == s.answers.lines() {
		return false
	}
	// Counting from both ends gives the same line, or else the rest is right to the letter.
	if agrees := s.answers.ends[k] == end && s.inputs.ends[k] == line; !agrees && !s.matchesAnswers(ctx, test, result.Output, s.answers.lines()) {
		return false
	}
	if s.inferred && !s.readsExactly(ctx, input) {
		return false
	}
	s.inputs.ends[k], s.answers.ends[k], s.resynced = line, end, true
	return true
}

// matchesAnswers reports whether output is accepted as the expected lines that lead up to end.
func (s *search) matchesAnswers(ctx context.Context, test runner.Test, output []byte, end int) bool {
	start := end - len(lineStarts(output))
	if start < 0 {
		return false
	}
	answer := s.answers.between(start, end)
	if s.labelled {
		answer = renumbered(answer)
	}
	test.Answer = casefile.Bytes(answer)
	return s.program.Review(ctx, test, output).Verdict == verdict.AC
}

// confirmAnswerStart checks that the lines printed before sub-case k, by which its answer
// was found, were as many as they should be. got is what k prints alone.
func (s *search) confirmAnswerStart(ctx context.Context, k int, input, got []byte) error {
	if k == 1 {
		return nil
	}
	answer, err := s.answer(ctx, selection{{1, k - 1}})
	if err != nil {
		return err
	}
	before := runner.Test{Input: casefile.Bytes(s.prefix(k - 1)), Answer: casefile.Bytes(answer), Clock: s.fullClock()}
	if s.program.Judge(ctx, before).Verdict != verdict.AC {
		return errNoAnswers
	}
	// If k looks right when counted from the end, an earlier one may have left lines out.
	if s.Verdict == verdict.WA && !isBlank(got) && s.matchesAnswers(ctx, runner.Test{Input: casefile.Bytes(input)}, got, s.answers.ends[k]) {
		return errNoAnswers
	}
	return nil
}
