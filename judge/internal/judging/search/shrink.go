package search

import (
	"bytes"
	"context"
	"time"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/format/shrink"
	"cpjudge/judge/internal/judging/explain"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	shrinkTime     = 20 * time.Second
	hangShrinkTime = 6 * time.Second
	slowShrinkRuns = 6 // a program that is slow, but does end, is shrunk for this many time limits

	// While a TLE is being shrunk, a run counts as a hang once it takes
	// hangTime more than its start-up and timePerByte for each byte of input.
	hangTime    = 25 * time.Millisecond
	timePerByte = 2 * time.Microsecond

	// Without a format, this many more of the generator's inputs are searched for a shorter failure.
	extraSeeds    = 100
	extraSeedTime = 3 * time.Second
)

// Shrink returns the smallest form of an input that fails as it does, or nil if it does not fail.
func (s *Search) Shrink(ctx context.Context, a Attempt) *Outcome {
	judge := s.NewJudge()
	outcome, err := judge.Try(ctx, a)
	judge.Close()
	if err != nil || !outcome.Verdict.Rejected() {
		return nil
	}
	return s.shrinkAndConfirm(ctx, outcome, 0)
}

// A shrinker looks for smaller inputs on which the same program gets the same verdict.
type shrinker struct {
	*Search
	source   *inputs.Source
	judge    Judge
	original Outcome
}

// shrinkAndConfirm shrinks a failure and runs the result again. A TLE or an MLE that does
// not come again was chance, and gives nil. Any other failure is then reported as Flaky.
// If ctx ends first, it returns the smallest failure so far.
func (s *Search) shrinkAndConfirm(ctx context.Context, original Outcome, startUp time.Duration) *Outcome {
	original.Shrinking = verdict.PartlyShrunk
	k := shrinker{s, s.Source.Clone(), s.NewJudge(), original}
	defer k.source.Close()
	defer k.judge.Close()

	if original.Verdict == verdict.TLE {
		return k.shrinkTimeout(ctx, startUp)
	}
	small := k.shrink(ctx, shrinkTime, func([]byte) runner.Clock { return runner.Clock{} })
	switch confirmed := k.confirm(ctx, small); {
	case confirmed != nil:
		if confirmed.Shrinking == verdict.Minimal && carriesState(s.Source.Format, *confirmed) {
			confirmed.Shrinking = verdict.StateCarried
		}
		return confirmed
	case ctx.Err() != nil:
		return &small
	case original.Verdict == verdict.MLE:
		return k.confirm(ctx, original)
	}
	small.Shrinking = verdict.Flaky
	return &small
}

// shrinkTimeout first assumes that the program hangs, which a short clock shows as well as a long one, and
// far sooner. If the result then passes under the real limit, the program is only slow. It is shrunk again, under
// a clock of 1.5 times the limit, since an input right at the limit would fail only now and then.
func (k shrinker) shrinkTimeout(ctx context.Context, startUp time.Duration) *Outcome {
	limit := k.original.Program.TimeLimit
	hang := k.shrinkHang(ctx, hangShrinkTime, startUp)
	if confirmed := k.confirm(ctx, hang); confirmed != nil {
		return confirmed
	}
	slow := k.shrink(ctx, slowShrinkRuns*limit, func([]byte) runner.Clock { return clockWithMargin(k.original.Program) })
	slow.Shrinking = verdict.PartlyShrunk
	confirmed := k.confirm(ctx, slow)
	if ctx.Err() != nil {
		return &slow // unlike hang, it has run over the real limit
	}
	return confirmed
}

// shrinkHang shrinks a TLE under a short clock, so the result may pass under the real limit.
func (k shrinker) shrinkHang(ctx context.Context, budget, startUp time.Duration) Outcome {
	return k.shrink(ctx, budget, func(input []byte) runner.Clock {
		clock := runner.ClockFor(min(k.original.Program.TimeLimit, hangTime+3*startUp+timePerByte*time.Duration(len(input))))
		if k.original.Idle {
			clock.Wall = min(clock.Wall, 4*clock.CPU)
		}
		return clock
	})
}

// clockWithMargin is a clock that a program overruns only if it is clearly too slow.
func clockWithMargin(job *runner.Job) runner.Clock { return runner.ClockFor(job.TimeLimit * 3 / 2) }

// confirm runs a failure again under the problem's own limits. It returns the new outcome, or nil if that is not the same failure.
func (k shrinker) confirm(ctx context.Context, failure Outcome) *Outcome {
	again, same := k.try(ctx, Attempt{Input: failure.Input})
	if !same {
		return nil
	}
	again.Shrinking = failure.Shrinking
	return &again
}

// try reports whether an input fails as the original did. An error from
// the oracle or the checker counts as no, so that the failure in hand is not lost.
func (k shrinker) try(ctx context.Context, a Attempt) (outcome Outcome, same bool) {
	a.Case = k.original.CaseName
	outcome, err := k.judge.Try(ctx, a)
	return outcome, err == nil && outcome.Verdict == k.original.Verdict && outcome.Program == k.original.Program
}

// shrink returns the smallest failure that it finds within budget. clockFor limits the program under test.
func (k shrinker) shrink(ctx context.Context, budget time.Duration, clockFor func(input []byte) runner.Clock) Outcome {
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	best := k.original
	k.Progress.Shrinking(best.Verdict, len(best.Input))
	fails := func(input []byte) bool {
		if valid, _ := k.source.ValidatorAccepts(ctx, input, k.original.CaseName); !valid {
			return false
		}
		outcome, same := k.try(ctx, Attempt{Input: input, Clock: clockFor(input)})
		if same {
			best = outcome
			k.Progress.Shrinking(best.Verdict, len(input))
		}
		return same
	}

	if k.source.Format != nil {
		shrink.Minimize(ctx, k.source.Format, best.Input, fails)
	} else {
		k.drawShorter(ctx, len(best.Input), fails)
		if part := k.failingSubCases(ctx, best); part != nil && len(part) < len(best.Input) {
			fails(part)
		}
	}
	best.Shrinking = verdict.PartlyShrunk
	if k.source.Format != nil && ctx.Err() == nil {
		best.Shrinking = verdict.Minimal
	}
	return best
}

// drawShorter draws more of the generator's inputs, and passes to fails each that is shorter than the shortest failure so far.
func (k shrinker) drawShorter(ctx context.Context, length int, fails func([]byte) bool) {
	ctx, cancel := context.WithTimeout(ctx, extraSeedTime)
	defer cancel()
	for i := range uint64(extraSeeds) {
		input, err := k.source.Draw(ctx, gen.Request{Seed: k.Seed + i})
		if err != nil {
			return
		}
		if len(input.Text) < length && fails(input.Text) {
			length = len(input.Text)
		}
	}
}

// failingSubCases cuts an input down to the sub-cases that fail, where there is no format to split it by. It may return nil.
func (k shrinker) failingSubCases(ctx context.Context, failure Outcome) []byte {
	if failure.AnsweredBy == nil {
		return nil
	}
	sub, _ := explain.Explain(ctx, explain.Failure{
		Runner:    k.Runner,
		Job:       *failure.Program,
		Case:      failure.CaseName,
		Input:     casefile.Bytes(failure.Input),
		Answer:    casefile.Bytes(failure.Expected),
		Verdict:   failure.Verdict,
		Reference: func(context.Context) (runner.Job, error) { return *failure.AnsweredBy, nil },
	})
	if sub == nil {
		return nil
	}
	return []byte(sub.Counterexample.Input)
}

// carriesState reports whether a minimal failure has several sub-cases because one leaves state behind for the next.
// There are three other reasons to need several: output adds up to an OLE, right answers are printed
// with nothing between them, or the format allows no input of just one.
func carriesState(spec *format.Spec, failure Outcome) bool {
	withoutSpace := func(text []byte) []byte { return bytes.Join(bytes.Fields(text), nil) }
	runTogether := failure.Verdict == verdict.WA && bytes.EqualFold(withoutSpace(failure.Output), withoutSpace(failure.Expected))
	if failure.Verdict == verdict.OLE || runTogether {
		return false
	}
	subcases, err := spec.Split("", failure.Input)
	return err == nil && len(subcases) > 1 && spec.Validate("", spec.Join(subcases[len(subcases)-1:])) == nil
}
