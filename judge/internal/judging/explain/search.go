package explain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// search looks for the failing sub-case under one layout.
// To "fail" always means to get the verdict that the whole case got.
type search struct {
	*explainer
	layout
	startUp     time.Duration // the least CPU time of any AC run, as an estimate of the program's start-up time
	endVerified bool          // restStartsAt has shown where the failing sub-case ends
}

func (e *explainer) search(ctx context.Context, l layout) (finding, error) {
	found, err := (&search{explainer: e, layout: l}).run(ctx)
	if l.inferred && (errors.Is(err, errUnsteady) || errors.Is(err, errAnswerCut)) {
		err = errInputCut // a wrong cut of the input is the likelier cause
	}
	return found, err
}

func (s *search) run(ctx context.Context) (finding, error) {
	if s.Verdict == verdict.TLE && s.count > 1 {
		if found, err := s.explainTLE(ctx); found != (finding{}) || err != nil {
			return found, err
		}
	}
	k, _, err := s.firstFailing(ctx, span{1, s.count}, fullClock(s.program))
	if err != nil {
		return finding{}, err
	}
	alone, err := s.tryAlone(ctx, k)
	switch {
	case err != nil:
		return finding{}, err
	case alone.Verdict == s.Verdict:
		return s.confirm(ctx, nil, k, alone)
	case s.Verdict == verdict.OLE:
		return finding{note: "too much output only in total: the sub-case that crosses the limit is within it alone"}, nil
	}
	return s.explainCarriedState(ctx, span{1, k - 1}, k, fullClock(s.program))
}

// try runs the program on a file of the selected sub-cases. It checks the output only for a WA or with an
// interactor. Otherwise the output cannot show whether the failure recurs, and AC means only a normal exit.
func (s *search) try(ctx context.Context, selected selection, clock runner.Clock) (result runner.Result, err error) {
	var input []byte
	if len(selected) == 1 && selected[0].first == 1 {
		input = s.prefix(selected[0].last)
	} else {
		input, err = s.input(ctx, selected)
	}
	if err != nil {
		return runner.Result{}, err
	}
	keep := min(maxOutput, 1<<20+4*int64(len(s.expected))) // output far longer than the expected one is of no use
	test := runner.Test{Input: casefile.Bytes(input), Keep: keep, Clock: clock}
	run := s.program.Execute
	if s.Verdict == verdict.WA || s.Job.Interactor != nil {
		answer, err := s.answer(ctx, selected)
		if err != nil {
			return runner.Result{}, err
		}
		test.Answer, run = casefile.Bytes(answer), s.program.Judge
	}
	result = run(ctx, test)
	switch {
	case result.Verdict == verdict.JE:
		return result, errJudgeError
	case result.Verdict == verdict.AC && (s.startUp == 0 || result.CPU < s.startUp):
		s.startUp = result.CPU
	}
	return result, ctx.Err()
}

// tryAlone finds where sub-case k ends, and runs it as a file of its own under the real limits.
func (s *search) tryAlone(ctx context.Context, k int) (runner.Result, error) {
	if err := s.verifyEnd(ctx, k); err != nil {
		return runner.Result{}, err
	}
	if _, err := s.inputs.end(ctx, k); err != nil {
		return runner.Result{}, err
	}
	return s.try(ctx, only(k), fullClock(s.program))
}

// firstFailing returns the smallest k for which the sub-cases from within.first to k fail, given that all
// of within does. It also returns the CPU time that the sub-cases before k take.
func (s *search) firstFailing(ctx context.Context, within span, clock runner.Clock) (k int, before time.Duration, err error) {
	guess := 0
	if s.Verdict == verdict.WA && s.count > 1 {
		whole, err := s.try(ctx, selection{within}, clock)
		if err != nil || whole.Verdict != verdict.WA {
			return 0, 0, cmp.Or(err, errUnsteady)
		}
		if whole.Line > 0 && !s.answers.isProbed() {
			guess = s.answers.partAt(whole.Line) // the sub-case that has the first wrong line
		}
	}
	k, err = firstTrue(within.first-1, within.last, guess, func(last int) (bool, error) {
		result, err := s.try(ctx, selection{{within.first, last}}, clock)
		if result.Verdict != s.Verdict {
			before = result.CPU
		}
		return result.Verdict == s.Verdict, err
	})
	if err == nil && s.Verdict == verdict.RE && s.inputs.isProbed() {
		s.firstCrash = k
	}
	return k, before, err
}

// explainCarriedState is for a sub-case k that passes alone. It finds which of the earlier sub-cases must
// come before k for it to fail.
func (s *search) explainCarriedState(ctx context.Context, earlier span, k int, clock runner.Clock) (finding, error) {
	// A selection triggers the failure if it fails with k after it, but not without k.
	needed, err := fewestTriggering(earlier, func(selected selection) (bool, error) {
		with, err := s.try(ctx, slices.Concat(selected, only(k)), clock)
		if err != nil || with.Verdict != s.Verdict || selected.count() == 0 {
			return false, err
		}
		without, err := s.try(ctx, selected, clock)
		return without.Verdict != s.Verdict, err
	})
	if err != nil {
		return finding{}, err
	}
	failed, err := s.try(ctx, slices.Concat(needed, only(k)), fullClock(s.program))
	if err != nil || failed.Verdict != s.Verdict {
		return finding{}, cmp.Or(err, errUnsteady)
	}
	if s.Verdict == verdict.WA && s.Job.Interactor == nil {
		// If it prints "3" and "5" apart and "35" together, it carries no state but lacks a line break.
		if same, err := s.printsSameApart(ctx, failed.Output, needed, only(k)); same || err != nil {
			return finding{}, cmp.Or(err, errNoNewline)
		}
	}
	return s.confirm(ctx, needed, k, failed)
}

// printsSameApart runs each selection as a file of its own, and reports whether their outputs, joined, are output.
func (s *search) printsSameApart(ctx context.Context, output []byte, apart ...selection) (bool, error) {
	var joined []byte
	for _, selected := range apart {
		result, err := s.try(ctx, selected, fullClock(s.program))
		if err != nil {
			return false, err
		}
		joined = append(joined, result.Output...)
	}
	return bytes.Equal(s.relabel(joined), s.relabel(output)), nil
}
