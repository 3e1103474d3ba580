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

// maxNeeded is how many earlier sub-cases are picked out one by one before all the rest are blamed together.
const maxNeeded = 6

// search looks for the failing sub-case under one layout.
type search struct {
	*explainer
	layout
	startUp  time.Duration // the least CPU time of any run that ended well
	weak     bool          // see finding
	resynced bool          // the cuts around the failing sub-case are already proven
}

func (e *explainer) search(ctx context.Context, l layout) (finding, error) {
	s := &search{explainer: e, layout: l}
	found, err := s.run(ctx)
	if l.inferred && (errors.Is(err, errUnsteady) || errors.Is(err, errNoAnswers)) {
		err = errNoCuts // the likelier cause
	}
	return found, err
}

func (s *search) run(ctx context.Context) (finding, error) {
	if s.Verdict == verdict.TLE && s.count > 1 {
		if found, settled, err := s.blameTime(ctx); settled || err != nil {
			return found, err
		}
	}
	k, _, err := s.firstFailing(ctx, span{1, s.count}, s.fullClock())
	if err != nil {
		return finding{}, err
	}
	alone, err := s.tryAlone(ctx, k)
	switch {
	case err != nil:
		return finding{}, err
	case alone.Verdict == s.Verdict:
		return s.conclude(ctx, nil, k, alone)
	case s.Verdict == verdict.OLE:
		return finding{note: "too much output only in total: the sub-case that crosses the limit is within it alone"}, nil
	}
	return s.blameState(ctx, span{1, k - 1}, k, s.fullClock())
}

func (s *search) fullClock() runner.Clock { return runner.ClockFor(s.Job.TimeLimit) }

// try runs the program on the selected sub-cases.
func (s *search) try(ctx context.Context, picks selection, clock runner.Clock) (runner.Result, error) {
	if len(picks) == 1 && picks[0].first == 1 {
		return s.tryInput(ctx, s.prefix(picks[0].last), picks, clock)
	}
	input, err := s.input(ctx, picks)
	if err != nil {
		return runner.Result{}, err
	}
	return s.tryInput(ctx, input, picks, clock)
}

// tryInput checks the output only if that can decide whether the failure recurs.
func (s *search) tryInput(ctx context.Context, input []byte, picks selection, clock runner.Clock) (runner.Result, error) {
	keep := min(maxOutput, 1<<20+4*int64(len(s.expected))) // more than that is a flood
	test := runner.Test{Input: casefile.Bytes(input), Keep: keep, Clock: clock}
	run := s.program.Execute
	if s.Verdict == verdict.WA || s.Job.Interactor != nil {
		answer, err := s.answer(ctx, picks)
		if err != nil {
			return runner.Result{}, err
		}
		test.Answer, run = casefile.Bytes(answer), s.program.Judge
	}
	result := run(ctx, test)
	switch {
	case result.Verdict == verdict.JE:
		return result, errUnjudgable
	case result.Verdict == verdict.AC && (s.startUp == 0 || result.CPU < s.startUp):
		s.startUp = result.CPU
	}
	return result, ctx.Err()
}

// tryAlone runs sub-case k as a complete file, under the real limits.
func (s *search) tryAlone(ctx context.Context, k int) (runner.Result, error) {
	if err := s.resync(ctx, k); err != nil {
		return runner.Result{}, err
	}
	if _, err := s.inputs.end(ctx, k); err != nil {
		return runner.Result{}, err
	}
	return s.try(ctx, selection{only(k)}, s.fullClock())
}

// firstFailing returns the sub-case at which a run of those within starts to fail, given
// that all of them together do, and the time that the ones before it take.
func (s *search) firstFailing(ctx context.Context, within span, clock runner.Clock) (k int, before time.Duration, err error) {
	guess := 0
	if s.Verdict == verdict.WA && s.count > 1 {
		whole, err := s.try(ctx, selection{within}, clock)
		if err != nil {
			return 0, 0, err
		}
		if whole.Verdict != verdict.WA {
			return 0, 0, errUnsteady
		}
		if whole.Line > 0 && s.answers.locate == nil {
			guess = s.answers.partAt(whole.Line)
		}
	}
	k, err = firstHolding(within.first-1, within.last, guess, func(last int) (bool, error) {
		result, err := s.try(ctx, selection{{within.first, last}}, clock)
		if result.Verdict != s.Verdict {
			before = result.CPU
		}
		return result.Verdict == s.Verdict, err
	})
	if err == nil && s.Verdict == verdict.RE && s.inputs.locate != nil {
		s.onset = k
	}
	return k, before, err
}

// blameState finds the earlier sub-cases that k, which passes alone, needs in order to fail.
func (s *search) blameState(ctx context.Context, earlier span, k int, clock runner.Clock) (finding, error) {
	triggers := func(picks selection) (bool, error) {
		with, err := s.try(ctx, picks.then(only(k)), clock)
		if err != nil || with.Verdict != s.Verdict || picks.count() == 0 {
			return false, err
		}
		without, err := s.try(ctx, picks, clock)
		return without.Verdict != s.Verdict, err
	}
	needed, err := fewestTriggering(earlier, triggers)
	if err != nil {
		return finding{}, err
	}
	replay, err := s.try(ctx, needed.then(only(k)), s.fullClock())
	switch {
	case err != nil:
		return finding{}, err
	case replay.Verdict != s.Verdict:
		return finding{}, errUnsteady
	}
	if s.Verdict == verdict.WA && s.Job.Interactor == nil {
		if same, err := s.printsAsApart(ctx, replay.Output, needed, selection{only(k)}); same || err != nil {
			return finding{}, cmp.Or[error](err, errRunOn)
		}
	}
	return s.conclude(ctx, needed, k, replay)
}

// fewestTriggering picks from earlier a selection that triggers the failure, and needs all it holds.
func fewestTriggering(earlier span, triggers func(selection) (bool, error)) (selection, error) {
	if ok, err := triggers(selection{earlier}); !ok {
		return nil, cmp.Or[error](err, errUnsteady)
	}
	if ok, err := triggers(selection{only(earlier.last)}); ok || err != nil {
		return selection{only(earlier.last)}, err
	}
	// Each round finds the last sub-case that is needed, and keeps those before it in the running.
	var needed selection
	for enough := false; !enough; {
		if len(needed) == maxNeeded {
			return selection{earlier}.then(needed...), nil
		}
		last, err := firstHolding(earlier.first-1, earlier.last, 0, func(last int) (bool, error) {
			return triggers(selection{{earlier.first, last}}.then(needed...))
		})
		if err != nil {
			return nil, err
		}
		if last < earlier.first {
			return nil, errUnsteady
		}
		needed, earlier.last = selection{only(last)}.then(needed...), last-1
		if enough, err = triggers(needed); err != nil {
			return nil, err
		}
	}
	for i := len(needed) - 1; i > 0; i-- {
		fewer := slices.Delete(slices.Clone(needed), i, i+1)
		if ok, err := triggers(fewer); err != nil {
			return nil, err
		} else if ok {
			needed = fewer
		}
	}
	return needed, nil
}

// printsAsApart reports whether output is just what the program prints for each selection in a file of its own.
func (s *search) printsAsApart(ctx context.Context, output []byte, apart ...selection) (bool, error) {
	var joined []byte
	for _, picks := range apart {
		result, err := s.try(ctx, picks, s.fullClock())
		if err != nil {
			return false, err
		}
		joined = append(joined, result.Output...)
	}
	if s.labelled {
		joined, output = renumbered(joined), renumbered(output)
	}
	return bytes.Equal(joined, output), nil
}
