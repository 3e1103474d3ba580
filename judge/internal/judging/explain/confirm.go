package explain

import (
	"cmp"
	"context"
	"slices"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	neighbourCount = 8
	maxDoubled     = 64 << 10 // a larger input, twice over, could break the problem's own bounds
)

// conclude reports sub-case k, whose replay has failed, once the cuts are shown to be right.
func (s *search) conclude(ctx context.Context, needed selection, k int, replay runner.Result) (finding, error) {
	picks := needed.then(only(k))
	input, err := s.input(ctx, picks)
	if err != nil {
		return finding{}, err
	}
	answer, err := s.answer(ctx, picks)
	if err != nil {
		return finding{}, err
	}
	switch {
	case s.reference != nil:
		err = s.confirmByReference(ctx, picks, len(input))
	case s.inferred && s.count > 1 && !s.resynced:
		err = s.confirmByNeighbours(ctx, k, needed.numbers())
	case s.inferred && k > 1 && s.inputs.locate != nil:
		err = s.confirmReading(ctx, k-1) // its end is proven, but not yet its start
	}
	if err == nil && s.answersSelfCut() && len(needed) == 0 {
		err = s.confirmAnswerStart(ctx, k, input, replay.Output)
	}
	if err != nil {
		return finding{}, err
	}
	return finding{weak: s.weak, subCase: &verdict.SubCase{
		Index: k, Count: s.count, Inferred: s.inferred, After: needed.numbers(),
		Counterexample: &verdict.Counterexample{Verdict: replay.Verdict, Input: string(input), Expected: string(answer), Got: string(replay.Output), Evidence: replay.Evidence},
	}}, nil
}

// confirmByReference has the reference pass the small case, and its last sub-case alone. Twice over,
// an inferred one also shows that it ends where it should: else the copy is misread.
func (s *search) confirmByReference(ctx context.Context, picks selection, size int) error {
	last := picks[len(picks)-1:]
	trials, failure := []selection{picks}, errNoAnswers
	if len(picks) > 1 {
		trials = append(trials, last)
	}
	if s.inferred && size <= maxDoubled {
		trials = append(trials, picks.then(picks...), picks.then(only(1)))
	}
	if s.inferred {
		failure = errNoCuts
	}
	for _, trial := range trials {
		result, err := s.judge(ctx, s.reference, trial, runner.ClockFor(s.reference.Job().TimeLimit))
		if err != nil || result.Verdict != verdict.AC {
			return cmp.Or[error](err, failure)
		}
	}
	if !s.inferred || s.count == 1 {
		return nil
	}
	k := last[0].first
	if k > 1 {
		if err := s.confirmReading(ctx, k-1); err != nil {
			return err
		}
	}
	return s.confirmReading(ctx, k)
}

// confirmReading has the witness read sub-case k, as it is cut, exactly.
func (s *search) confirmReading(ctx context.Context, k int) error {
	input, err := s.input(ctx, selection{only(k)})
	if err == nil && !s.readsExactly(ctx, input) {
		err = errNoCuts
	}
	return err
}

// confirmByNeighbours cuts out the sub-cases around k in the same way. Each must pass alone; or,
// if the program is wrong on them too, it must print for each alone what it prints for them together.
func (s *search) confirmByNeighbours(ctx context.Context, k int, needed []int) error {
	// So few could pass by luck under a shape that fits by chance, so the program's reading must bear it out.
	// With one line for each sub-case there is no other way to cut.
	doubtful := s.count <= neighbourCount && s.inputs.locate == nil && !s.evident && s.inputs.lines() > s.count
	// Under a shape with a header, those at fault are excused: the fault may be that they leave lines unread.
	if doubtful && s.even && s.Verdict == verdict.WA {
		if err := s.confirmReading(ctx, k); err != nil {
			return err
		}
	}
	around := s.neighbourhood(k)
	passed, wrong := 0, 0
	for j := around.first; j <= around.last; j++ {
		if j == k && needed == nil {
			continue
		}
		result, err := s.judge(ctx, s.program, selection{only(j)}, s.neighbourClock())
		excused := !s.even && slices.Contains(needed, j)
		if err == nil && doubtful && !excused && (result.Verdict == verdict.AC || result.Verdict == verdict.WA) {
			err = s.confirmReading(ctx, j)
		}
		switch {
		case err != nil:
			return err
		case result.Verdict == verdict.AC:
			passed++
		case result.Verdict == verdict.WA || result.Verdict != s.Verdict:
			wrong++
		}
	}
	switch {
	case wrong == 0 && passed > 0, s.evident && s.Verdict != verdict.WA:
		return nil
	case s.Verdict != verdict.WA || s.Job.Interactor != nil:
		return errNoCuts
	}
	s.weak = true
	return s.confirmPrinting(ctx, around)
}

func (s *search) neighbourhood(k int) span {
	neighbours := neighbourCount
	if s.inputs.locate != nil {
		neighbours /= 2 // each costs several runs to cut out
	}
	first := max(1, min(k-neighbours/2, s.count-neighbours))
	return span{first, min(s.count, first+neighbours)}
}

// confirmPrinting has the program print for each of some sub-cases alone what it prints for them together.
func (s *search) confirmPrinting(ctx context.Context, around span) error {
	together, err := s.try(ctx, selection{around}, s.fullClock())
	if err != nil {
		return err
	}
	var apart []selection
	for j := around.first; j <= around.last; j++ {
		apart = append(apart, selection{only(j)})
	}
	if same, err := s.printsAsApart(ctx, together.Output, apart...); !same || isBlank(together.Output) && !s.evident {
		return cmp.Or[error](err, errNoCuts)
	}
	return nil
}

func (s *search) neighbourClock() runner.Clock {
	if s.Verdict == verdict.TLE {
		return s.quickClock()
	}
	return s.fullClock()
}

func (s *search) judge(ctx context.Context, worker *runner.Worker, picks selection, clock runner.Clock) (runner.Result, error) {
	input, err := s.input(ctx, picks)
	if err != nil {
		return runner.Result{}, err
	}
	answer, err := s.answer(ctx, picks)
	if err != nil {
		return runner.Result{}, err
	}
	return worker.Judge(ctx, runner.Test{Input: casefile.Bytes(input), Answer: casefile.Bytes(answer), Clock: clock}), ctx.Err()
}
