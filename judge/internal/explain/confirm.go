package explain

import (
	"cmp"
	"context"

	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/runner"
	"cpjudge/judge/internal/verdict"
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
		err = s.confirmByReference(ctx, picks, s.inferred && len(input) <= maxDoubled)
	case s.inferred && s.count > 1 && !s.resynced:
		err = s.confirmByNeighbours(ctx, k)
	}
	if err != nil {
		return finding{}, err
	}
	return finding{subCase: &verdict.SubCase{
		Index: k, Count: s.count, Inferred: s.inferred, After: needed.numbers(),
		Replay: &verdict.Replay{Input: string(input), Expected: string(answer), Got: string(replay.Output), Evidence: replay.Evidence},
	}}, nil
}

// confirmByReference has the reference pass the small case. Twice over, it
// also shows that the input ends where it should: else the copy is misread.
func (s *search) confirmByReference(ctx context.Context, picks selection, twice bool) error {
	trials := []selection{picks}
	if twice {
		trials = append(trials, picks.then(picks...), picks.then(only(1)))
	}
	for _, trial := range trials {
		result, err := s.judge(ctx, s.reference, trial, runner.ClockFor(s.reference.Job().TimeLimit))
		if err != nil {
			return err
		}
		if result.Verdict != verdict.AC && s.inferred {
			return errNoCuts
		} else if result.Verdict != verdict.AC {
			return errNoAnswers
		}
	}
	return nil
}

// confirmByNeighbours cuts out the sub-cases around k in the same way. Each must pass alone; or,
// if the program is wrong on them too, it must print for each alone what it prints for them together.
func (s *search) confirmByNeighbours(ctx context.Context, k int) error {
	first := max(1, min(k-neighbourCount/2, s.count-neighbourCount))
	around := span{first, min(s.count, first+neighbourCount)}
	passed, wrong := 0, 0
	var apart []selection
	for _, j := range (selection{around}).numbers() {
		apart = append(apart, selection{only(j)})
		if j == k {
			continue
		}
		result, err := s.judge(ctx, s.program, selection{only(j)}, s.neighbourClock())
		switch {
		case err != nil:
			return err
		case result.Verdict == verdict.AC:
			passed++
		case result.Verdict == verdict.WA || result.Verdict != s.Verdict:
			wrong++
		}
	}
	if wrong == 0 && passed > 0 {
		return nil
	}
	if s.Verdict != verdict.WA || s.Job.Interactor != nil {
		return errNoCuts
	}
	together, err := s.try(ctx, selection{around}, s.fullClock())
	if err != nil {
		return err
	}
	if same, err := s.printsAsApart(ctx, together.Output, apart...); !same || isBlank(together.Output) {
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
