package explain

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// A cut is one way to divide the input into its sub-cases.
type cut struct {
	inputs      *cutText
	layout      layout.Layout     // zero if none describes the input
	outputLines []int             // of each sub-case, as format.txt gives them
	rivals      []layout.InputCut // all the cuts that the cases allow
	inferred    bool              // it does not come from format.txt
}

// A search looks for the failing sub-case under one cut of the input.
// To "fail" always means to get the verdict that the whole case got.
type search struct {
	*explainer
	cut
	printsAsManyLines bool     // as the expected output has, so the program's own lengths may be the right ones
	answers           *cutText // the cut of the expected output that is being tried, or nil
}

// A culprit is a small file that fails, or else a note on why there is none.
type culprit struct {
	small  selection // the failing sub-case comes last, after any that it needs in order to fail
	failed runner.Result
	note   string
}

// search returns what it finds under one cut of the input, or else why it cannot tell. It takes the first cut of the
// answers that a program bears out. Failing that it takes one that is certain anyway, or else shows no expected output.
func (e *explainer) search(ctx context.Context, c cut) (finding, error) {
	s := &search{explainer: e, cut: c}
	judgesOutput := e.Verdict == verdict.WA || e.Job.Interactor != nil
	var found culprit
	var fallback finding
	var failure error
	for i, answers := range s.answerCuts() {
		s.answers, e.err = answers, nil
		if judgesOutput || i == 0 {
			found = s.find(ctx)
		}
		if found.note != "" || e.err != nil && !judgesOutput {
			return finding{note: found.note}, e.err
		}
		e.inputsConfirmed = e.inputsConfirmed || e.err == nil
		confirmed := e.err == nil && s.confirmAnswers(ctx, found)
		switch this := s.report(ctx, found); {
		case e.err != nil:
			failure = cmp.Or(failure, e.err)
		case confirmed && fallback.subCase != nil && !fallback.same(this):
			return finding{}, errAnswerCut
		case confirmed:
			return this, nil
		case answers.trust == marked, answers.trust == certain && !s.printsAsManyLines:
			fallback = this
		}
	}
	if fallback.subCase == nil && !judgesOutput && s.reference == nil {
		s.answers, e.err = nil, nil
		fallback = s.report(ctx, found)
		fallback.subCase.Counterexample.Answer, fallback.note = verdict.NoAnswer, errAnswerCut.Error()
	}
	if fallback.subCase == nil {
		return finding{}, cmp.Or(failure, errAnswerCut)
	}
	return fallback, nil
}

// report returns a culprit as a finding.
func (s *search) report(ctx context.Context, c culprit) finding {
	if s.err != nil {
		return finding{}
	}
	numbers := c.small.numbers()
	sub := &verdict.SubCase{Index: numbers[len(numbers)-1], Count: s.count, Inferred: s.inferred, After: c.small[:len(c.small)-1].numbers()}
	sub.Counterexample = &verdict.Counterexample{
		Verdict: c.failed.Verdict, Input: string(s.input(ctx, c.small)), Expected: string(s.answer(ctx, c.small)), Got: string(c.failed.Output), Evidence: c.failed.Evidence,
	}
	return finding{subCase: sub}
}

// find takes steps 2 and 3 of the package comment, and confirms the cut of the input.
func (s *search) find(ctx context.Context) culprit {
	var found culprit
	if s.Verdict == verdict.TLE && s.count > 1 {
		found = s.explainTLE(ctx)
	}
	if found.small == nil && found.note == "" {
		k, _ := s.firstFailing(ctx, span{1, s.count}, fullClock(s.program))
		switch alone := s.tryAlone(ctx, k); {
		case alone.Verdict == s.Verdict:
			found = culprit{small: only(k), failed: alone}
		case s.Verdict == verdict.OLE:
			found.note = "too much output only in total: the sub-case that crosses the limit is within it alone"
		default:
			found = s.explainCarriedState(ctx, span{1, k - 1}, k, fullClock(s.program))
		}
	}
	if s.err == nil && found.small != nil {
		s.confirmInputs(ctx, found.small, found.small[len(found.small)-1].last)
	}
	return found
}

// judge runs a worker's program on a file of the selected sub-cases. Unlike try, it always checks the output.
func (s *search) judge(ctx context.Context, worker *runner.Worker, selected selection, clock runner.Clock) runner.Result {
	test := runner.Test{Input: casefile.Bytes(s.input(ctx, selected)), Answer: casefile.Bytes(s.answer(ctx, selected)), Keep: maxOutput, Clock: clock}
	return s.run(ctx, worker.Judge, test)
}

// try runs the program on a file of the selected sub-cases. It checks the output only for a WA or with an
// interactor. Otherwise the output cannot show whether the failure recurs, and AC means only a normal exit.
func (s *search) try(ctx context.Context, selected selection, clock runner.Clock) runner.Result {
	keep := min(maxOutput, 1<<20+4*int64(len(s.cases[0].Answer))) // output far longer than the expected one is of no use
	test, method := runner.Test{Keep: keep, Clock: clock}, s.program.Execute
	if len(selected) == 1 && selected[0].first == 1 {
		test.Input = casefile.Bytes(s.prefix(selected[0].last))
	} else {
		test.Input = casefile.Bytes(s.input(ctx, selected))
	}
	if s.Verdict == verdict.WA || s.Job.Interactor != nil {
		test.Answer, method = casefile.Bytes(s.answer(ctx, selected)), s.program.Judge
	}
	result := s.run(ctx, method, test)
	s.require(result.Verdict != verdict.JE, errJudgeError)
	if result.Verdict == verdict.AC && (s.startUp == 0 || result.CPU < s.startUp) {
		s.startUp = result.CPU
	}
	return result
}

// tryAlone finds where sub-case k ends, and runs it as a file of its own under the real limits.
func (s *search) tryAlone(ctx context.Context, k int) runner.Result {
	s.inputs.end(ctx, k-1)
	s.inputs.end(ctx, k) // for k = 1, try would otherwise leave the later sub-cases in the file
	if s.Verdict == verdict.WA {
		s.countFromTheEnd(ctx, k)
	}
	return s.try(ctx, only(k), fullClock(s.program))
}

// firstFailing returns the smallest k for which the sub-cases from within.first to k fail, given that all
// of within does. It also returns the CPU time that the sub-cases before k take.
func (s *search) firstFailing(ctx context.Context, within span, clock runner.Clock) (k int, before time.Duration) {
	guess := 0
	if s.Verdict == verdict.WA && s.count > 1 {
		whole := s.try(ctx, selection{within}, clock)
		s.require(whole.Verdict == verdict.WA, errUnsteady)
		s.printsAsManyLines = lineCount(whole.Output) == lineCount(s.cases[0].Answer)
		if whole.Line > 0 && s.answers != nil && !s.answers.isProbed() {
			guess = s.answers.partAt(whole.Line) // the sub-case that has the first wrong line
		}
	}
	k = firstTrue(within.first-1, within.last, guess, func(last int) bool {
		result := s.try(ctx, selection{{within.first, last}}, clock)
		if result.Verdict != s.Verdict {
			before = result.CPU
		}
		return result.Verdict == s.Verdict
	})
	if s.err == nil && s.Verdict == verdict.RE && s.inputs.isProbed() {
		s.firstCrash = k
	}
	return k, before
}

// explainCarriedState is for a sub-case k that passes alone. It finds which of the earlier sub-cases must
// come before k for it to fail.
func (s *search) explainCarriedState(ctx context.Context, earlier span, k int, clock runner.Clock) culprit {
	fails := func(selected selection) bool { return s.try(ctx, selected, clock).Verdict == s.Verdict }
	// A selection triggers the failure if it fails with k after it, but not without k.
	triggers := func(selected selection) bool {
		return fails(slices.Concat(selected, only(k))) && s.err == nil && selected.count() > 0 && !fails(selected)
	}
	if !triggers(selection{earlier}) {
		s.giveUp(errUnsteady)
		return culprit{}
	}
	needed := fewestTriggering(earlier, triggers)
	s.require(needed != nil, errUnsteady)
	failed := s.try(ctx, slices.Concat(needed, only(k)), fullClock(s.program))
	s.require(failed.Verdict == s.Verdict, errUnsteady)
	if s.Verdict == verdict.WA && s.Job.Interactor == nil {
		// If it prints "3" and "5" apart and "35" together, it carries no state but lacks a line break.
		apart := slices.Concat(s.try(ctx, needed, fullClock(s.program)).Output, s.try(ctx, only(k), fullClock(s.program)).Output)
		s.require(!bytes.Equal(s.relabel(apart), s.relabel(failed.Output)), errNoNewline)
	}
	return culprit{small: slices.Concat(needed, only(k)), failed: failed}
}
