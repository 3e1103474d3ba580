package explain

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// A search looks for the failing sub-case under one layout.
// To "fail" always means to get the verdict that the whole case got.
type search struct {
	*explainer
	layout
	startUp     time.Duration // the least CPU time of any AC run, as an estimate of the program's start-up time
	endVerified bool          // restStartsAt has shown where the failing sub-case ends
}

// search returns what it finds under one layout, or else why it cannot tell.
func (e *explainer) search(ctx context.Context, l layout) (finding, error) {
	e.err = nil
	found := (&search{explainer: e, layout: l}).find(ctx)
	if l.inferred && (errors.Is(e.err, errUnsteady) || errors.Is(e.err, errAnswerCut)) {
		return found, errInputCut // a wrong cut of the input is the likelier cause
	}
	return found, e.err
}

// find takes steps 2 to 4 of the package comment.
func (s *search) find(ctx context.Context) finding {
	if s.Verdict == verdict.TLE && s.count > 1 {
		if found := s.explainTLE(ctx); found != (finding{}) {
			return found
		}
	}
	k, _ := s.firstFailing(ctx, span{1, s.count}, fullClock(s.program))
	alone := s.tryAlone(ctx, k)
	switch {
	case alone.Verdict == s.Verdict:
		return s.confirm(ctx, nil, k, alone)
	case s.Verdict == verdict.OLE:
		return finding{note: "too much output only in total: the sub-case that crosses the limit is within it alone"}
	}
	return s.explainCarriedState(ctx, span{1, k - 1}, k, fullClock(s.program))
}

// try runs the program on a file of the selected sub-cases. It checks the output only for a WA or with an
// interactor. Otherwise the output cannot show whether the failure recurs, and AC means only a normal exit.
func (s *search) try(ctx context.Context, selected selection, clock runner.Clock) runner.Result {
	keep := min(maxOutput, 1<<20+4*int64(len(s.expected))) // output far longer than the expected one is of no use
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
	s.giveUp(ctx.Err())
	if result.Verdict == verdict.AC && (s.startUp == 0 || result.CPU < s.startUp) {
		s.startUp = result.CPU
	}
	return result
}

// tryAlone finds where sub-case k ends, and runs it as a file of its own under the real limits.
func (s *search) tryAlone(ctx context.Context, k int) runner.Result {
	s.verifyEnd(ctx, k)
	s.inputs.end(ctx, k) // for k = 1, try would otherwise leave the later sub-cases in the file
	return s.try(ctx, only(k), fullClock(s.program))
}

// firstFailing returns the smallest k for which the sub-cases from within.first to k fail, given that all
// of within does. It also returns the CPU time that the sub-cases before k take.
func (s *search) firstFailing(ctx context.Context, within span, clock runner.Clock) (k int, before time.Duration) {
	guess := 0
	if s.Verdict == verdict.WA && s.count > 1 {
		whole := s.try(ctx, selection{within}, clock)
		s.require(whole.Verdict == verdict.WA, errUnsteady)
		if whole.Line > 0 && !s.answers.isProbed() {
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
func (s *search) explainCarriedState(ctx context.Context, earlier span, k int, clock runner.Clock) finding {
	fails := func(selected selection) bool { return s.try(ctx, selected, clock).Verdict == s.Verdict }
	// A selection triggers the failure if it fails with k after it, but not without k.
	triggers := func(selected selection) bool {
		return fails(slices.Concat(selected, only(k))) && s.err == nil && selected.count() > 0 && !fails(selected)
	}
	if !triggers(selection{earlier}) {
		s.giveUp(errUnsteady)
		return finding{}
	}
	s.err = nil // the failure has recurred, so go on even if the file without k could not be judged
	needed := fewestTriggering(earlier, triggers)
	s.require(needed != nil, errUnsteady)
	failed := s.try(ctx, slices.Concat(needed, only(k)), fullClock(s.program))
	s.require(failed.Verdict == s.Verdict, errUnsteady)
	if s.Verdict == verdict.WA && s.Job.Interactor == nil {
		// If it prints "3" and "5" apart and "35" together, it carries no state but lacks a line break.
		s.require(!s.printsSameApart(ctx, failed.Output, needed, only(k)), errNoNewline)
	}
	return s.confirm(ctx, needed, k, failed)
}

// printsSameApart runs each selection as a file of its own, and reports whether their outputs, joined, are output.
func (s *search) printsSameApart(ctx context.Context, output []byte, apart ...selection) bool {
	var joined []byte
	for _, selected := range apart {
		joined = append(joined, s.try(ctx, selected, fullClock(s.program)).Output...)
	}
	return bytes.Equal(s.relabel(joined), s.relabel(output))
}
