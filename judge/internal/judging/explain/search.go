package explain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// A search looks for the failing sub-case under one cut of the input.
// To "fail" always means to get the verdict that the whole case got.
type search struct {
	*explainer
	inputs            layout.InputCut
	answers           layout.Cut // the one that is being tried
	printsAsManyLines bool       // as the expected output has, so the program's own lengths may be the right ones
}

// A culprit is a small file that fails, or else a note on why there is none.
type culprit struct {
	small  selection // the failing sub-case comes last, after any that it needs in order to fail
	failed runner.Result
	note   string
}

// search returns what it finds under one cut of the input, or else why it cannot tell. It tries the cuts of the answers
// until the witness bears one out. One that is certain counts even without that, unless the two disagree.
func (e *explainer) search(ctx context.Context, inputs layout.InputCut) (finding, error) {
	s := &search{explainer: e, inputs: inputs}
	var found culprit
	var findings []finding
	var failure error
	inputsHold := inputs.Certainty >= layout.Certain
	for i, answers := range s.answerCuts(ctx) {
		s.answers, s.err = answers, nil
		if i == 0 || s.judgesOutput() {
			found = s.find(ctx)
		}
		if found.note != "" {
			return finding{note: found.note}, nil
		}
		failure = cmp.Or(failure, s.err)
		if found.small == nil {
			continue
		}
		inputsHold = true
		confirmed := s.confirmAnswers(ctx, found)
		stands := s.reference == nil && (answers.Certainty == layout.Marked || answers.Certainty == layout.Certain && !s.printsAsManyLines)
		if s.err == nil && (confirmed || stands) {
			findings = append(findings, s.report(found))
		}
		if confirmed {
			break
		}
	}
	switch {
	case ctx.Err() != nil:
		return finding{}, ctx.Err()
	case !inputsHold && !errors.Is(failure, errNoNewline):
		return finding{}, errInputCut // which is the likeliest cause of any other trouble
	case findings == nil && found.small != nil && !s.judgesOutput() && s.reference == nil:
		s.answers = layout.Cut{}
		this := s.report(found)
		this.subCase.Counterexample.Answer, this.note = verdict.NoAnswer, errAnswerCut.Error()
		return this, nil
	}
	return agreed(findings, cmp.Or(failure, errAnswerCut))
}

// judgesOutput reports whether it takes a check of the output to see that the failure recurs.
func (s *search) judgesOutput() bool { return s.Verdict == verdict.WA || s.Job.Interactor != nil }

// report returns a culprit as a finding.
func (s *search) report(c culprit) finding {
	sub := &verdict.SubCase{Index: c.small.last(), Count: s.count, Inferred: s.inferred, After: append([]int(nil), c.small[:len(c.small)-1]...)}
	sub.Counterexample = &verdict.Counterexample{
		Verdict: c.failed.Verdict, Input: string(s.inputs.Input(c.small)), Expected: string(s.answer(c.small)), Got: string(c.failed.Output), Evidence: c.failed.Evidence,
	}
	return finding{subCase: sub}
}

// find takes steps 2 and 3 of the package comment, and confirms the cut of the input. If it gives up, the culprit is zero.
func (s *search) find(ctx context.Context) culprit {
	var found culprit
	if s.Verdict == verdict.TLE && s.count > 1 {
		found = s.explainTLE(ctx)
	}
	if found.small == nil && found.note == "" {
		k, _ := s.firstFailing(ctx, span(1, s.count), fullClock(s.program))
		alone := s.try(ctx, only(k), fullClock(s.program))
		switch {
		case alone.Verdict == s.Verdict:
			found = culprit{small: only(k), failed: alone}
		case s.Verdict == verdict.OLE:
			found.note = "too much output only in total: the sub-case that crosses the limit is within it alone"
		default:
			found = s.explainCarriedState(ctx, span(1, k-1), k, fullClock(s.program))
		}
	}
	if s.err == nil && found.small != nil {
		s.confirmInputs(ctx, found.small)
	}
	if s.err != nil {
		return culprit{}
	}
	return found
}

// judge runs the witness on a file of the selected sub-cases, and checks its output.
func (s *search) judge(ctx context.Context, selected selection, clock runner.Clock) runner.Result {
	test := runner.Test{Input: casefile.Bytes(s.inputs.Input(selected)), Answer: casefile.Bytes(s.answer(selected)), Keep: maxOutput, Clock: clock}
	return s.run(ctx, s.witness().Judge, test)
}

// try runs the failing program on a file of the selected sub-cases. Unless judgesOutput, AC means only a normal exit.
func (s *search) try(ctx context.Context, selected selection, clock runner.Clock) runner.Result {
	keep := min(maxOutput, 1<<20+4*int64(len(s.failing.Answer))) // output far longer than the expected one is of no use
	test, method := runner.Test{Keep: keep, Clock: clock}, s.program.Execute
	if len(selected) > 1 && selected.last() == len(selected) {
		test.Input = casefile.Bytes(s.inputs.Prefix(len(selected)))
	} else {
		test.Input = casefile.Bytes(s.inputs.Input(selected))
	}
	if s.judgesOutput() {
		test.Answer, method = casefile.Bytes(s.answer(selected)), s.program.Judge
	}
	result := s.run(ctx, method, test)
	s.require(result.Verdict != verdict.JE, errJudgeError)
	if result.Verdict == verdict.AC && (s.startUp == 0 || result.CPU < s.startUp) {
		s.startUp = result.CPU
	}
	return result
}

// firstFailing returns the smallest k for which the sub-cases of within up to k fail, given that all
// of them do. It also returns the CPU time that the sub-cases before k take.
func (s *search) firstFailing(ctx context.Context, within selection, clock runner.Clock) (k int, before time.Duration) {
	guess := 0
	if s.Verdict == verdict.WA && s.count > 1 {
		whole := s.try(ctx, within, clock)
		s.require(whole.Verdict == verdict.WA, errUnsteady)
		s.printsAsManyLines = layout.LineCount(whole.Output) == layout.LineCount(s.failing.Answer)
		if whole.Line > 0 && s.answers.FindEnd == nil {
			guess = s.answers.PartAt(whole.Line) // the sub-case that has the first wrong line
		}
	}
	n := firstTrue(0, len(within), guess, func(n int) bool {
		result := s.try(ctx, within[:n], clock)
		if result.Verdict != s.Verdict {
			before = result.CPU
		}
		return result.Verdict == s.Verdict
	})
	return within[n-1], before
}

// explainCarriedState is for a sub-case k that passes alone. It finds which of the earlier sub-cases must
// come before k for it to fail.
func (s *search) explainCarriedState(ctx context.Context, earlier selection, k int, clock runner.Clock) culprit {
	fails := func(selected selection) bool { return s.try(ctx, selected, clock).Verdict == s.Verdict }
	// A selection triggers the failure if it fails with k after it, but not without k.
	triggers := func(selected selection) bool {
		return fails(slices.Concat(selected, only(k))) && s.err == nil && len(selected) > 0 && !fails(selected)
	}
	needed := fewestTriggering(earlier, triggers)
	s.require(needed != nil, errUnsteady)
	failed := s.try(ctx, slices.Concat(needed, only(k)), fullClock(s.program))
	s.require(failed.Verdict == s.Verdict, errUnsteady)
	if s.Verdict == verdict.WA && s.Job.Interactor == nil {
		// If it prints "3" and "5" apart and "35" together, it carries no state but lacks a line break.
		apart := slices.Concat(s.try(ctx, needed, fullClock(s.program)).Output, s.try(ctx, only(k), fullClock(s.program)).Output)
		s.require(!bytes.Equal(s.labels.Renumber(apart), s.labels.Renumber(failed.Output)), errNoNewline)
	}
	return culprit{small: slices.Concat(needed, only(k)), failed: failed}
}
