package search

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	// maxKeptOpen bounds the idle supervisors. With more suspects than this, each run starts its own.
	maxKeptOpen = 64

	// A suspect is first stopped at shortFactor times the reference's time, plus shortTime and its start-up.
	shortFactor = 5
	shortTime   = 100 * time.Millisecond

	// A failure must come again minReplays times, and up to maxReplays times if that fits in replayTime.
	minReplays = 2
	maxReplays = 12
	replayTime = 300 * time.Millisecond

	minShrinkTime = 100 * time.Millisecond
	largeBytes    = 64 << 10
)

// A failure is a rejection that has yet to be confirmed.
type failure struct {
	Outcome
	suspect *Suspect // nil if it is the reference that fails
}

// answer is the reference's outcome on the same input, as far as checking needs it.
func (o Outcome) answer() Outcome {
	answer := Outcome{Program: o.AnsweredBy, Input: o.Input, CaseName: o.CaseName}
	answer.Output = o.Expected
	return answer
}

// runSuspects runs suspects on an answered input, and returns their failures. Those that overrun their clock become overdue.
func (k *hunter) runSuspects(ctx context.Context, suspects []*Suspect, answer Outcome) []failure {
	outcomes := make([]Outcome, len(suspects))
	k.Runner.Each(len(suspects), func(i int) {
		outcomes[i] = k.runSuspect(ctx, suspects[i], answer, suspects[i].clock(answer.CPU))
	})
	var failures []failure
	for i, s := range suspects {
		switch f := (failure{outcomes[i], s}); {
		case f.Verdict == verdict.JE:
			s.Doubt = NoVerdict
		case f.Verdict == verdict.TLE:
			s.overdue, s.Doubt, k.timeouts = true, Untimed, append(k.timeouts, f)
		case f.Verdict.Rejected():
			s.Doubt, failures = cmp.Or(s.Doubt, Unconfirmed), append(failures, f)
		}
	}
	return failures
}

// ShortClock is enough for a job that does about the same work as the reference, which took the given time.
func ShortClock(job *runner.Job, reference time.Duration) runner.Clock {
	return runner.ClockFor(shortFactor*reference + shortTime + job.Program.MaxStartUp())
}

// clock is what s may take on an input for which the reference took the given time.
func (s *Suspect) clock(reference time.Duration) runner.Clock {
	long, short := clockWithMargin(s.Job), ShortClock(s.Job, reference)
	if s.slow || short.CPU > long.CPU {
		return long
	}
	return short
}

func (k *hunter) runSuspect(ctx context.Context, s *Suspect, answer Outcome, clock runner.Clock) Outcome {
	if ctx.Err() != nil {
		return skipped()
	}
	if s.program == nil {
		s.program = NewProgramRunner(k.Runner, s.Job)
	}
	if len(k.Suspects)-k.caught() > maxKeptOpen {
		defer s.release()
	}
	outcome := s.program.RunAndCheck(ctx, Attempt{Input: answer.Input, Case: answer.CaseName, Clock: clock}, answer)
	s.spent[k.lanes.current] += outcome.Wall
	return outcome
}

// catch shrinks and confirms each failure, unless the result of an earlier one catches that suspect too.
func (k *hunter) catch(ctx context.Context, failures []failure) error {
	for _, f := range failures {
		if f.suspect.Caught() || f.suspect.overdue || ctx.Err() != nil {
			continue
		}
		small, began := f, time.Now()
		if f.Verdict != verdict.MLE { // that would end right at the limit, where it fails only now and then
			small.Outcome = k.shrink(ctx, f)
		}
		var err error
		switch {
		case k.confirm(ctx, small):
			err = k.addFind(ctx, small, failures)
		case len(small.Input) < len(f.Input) && k.confirm(ctx, f):
			err = k.addFind(ctx, f, failures)
		default:
			f.suspect.spent[k.lanes.current] += time.Since(began)
		}
		k.spentCatching += time.Since(began)
		if err != nil {
			return err
		}
	}
	return nil
}

// confirm reports whether a failure comes every time. If it does not, the suspect is in doubt.
func (k *hunter) confirm(ctx context.Context, f failure) bool {
	program := NewProgramRunner(k.Runner, f.Program)
	defer program.Close()
	fails := FailsEveryTime(ctx, program.Worker, program.test(Attempt{Input: f.Input, Case: f.CaseName}, f.Expected))
	if !fails && ctx.Err() == nil {
		f.suspect.Doubt = Flaky
	}
	return fails
}

// FailsEveryTime reports whether a test rejects a program under its real limits, and not by chance. It runs the program
// several times, since undefined behaviour may not repeat. A TLE takes one run, which has a margin over the limit.
func FailsEveryTime(ctx context.Context, worker *runner.Worker, test runner.Test) bool {
	job, began := worker.Job(), time.Now()
	test.Clock = clockWithMargin(&job)
	for i := 0; i < minReplays || i < maxReplays && time.Since(began) < replayTime; i++ {
		if v := worker.Judge(ctx, test).Verdict; v == verdict.TLE || !v.Rejected() {
			return v == verdict.TLE
		}
	}
	return true
}

// addFind records a confirmed failure, and tries its input on the other suspects.
// A large input is tried only on those among the failures of its round, since the rest have passed one much like it.
func (k *hunter) addFind(ctx context.Context, f failure, ofRound []failure) error {
	i := slices.IndexFunc(k.finds, func(find *Find) bool { return find.Case == f.CaseName && bytes.Equal(find.Input, f.Input) })
	if i >= 0 {
		k.markCaught(k.finds[i], f)
		return nil
	}
	// The reference must pass with its own answer, which a checker or a second run may show that it does not.
	again := k.reference.RunAndCheck(ctx, Attempt{Input: f.Input, Case: f.CaseName}, f.answer())
	if again.Verdict.Failed() {
		return k.referenceFault(ctx, again)
	}
	find := &Find{Input: f.Input, Expected: f.Expected, Case: f.CaseName}
	k.finds = append(k.finds, find)
	k.markCaught(find, f)

	answer := f.answer()
	answer.CPU = again.CPU
	open := slices.DeleteFunc(k.open(f.CaseName), func(s *Suspect) bool {
		return len(f.Input) > largeBytes && !slices.ContainsFunc(ofRound, func(other failure) bool { return other.suspect == s })
	})
	others := k.runSuspects(ctx, open, answer)
	confirmed := make([]bool, len(others))
	k.Runner.Each(len(others), func(i int) { confirmed[i] = k.confirm(ctx, others[i]) })
	for i, other := range others {
		if confirmed[i] {
			k.markCaught(find, other)
		}
	}
	return nil
}

func (k *hunter) markCaught(find *Find, f failure) {
	f.suspect.Verdict, f.suspect.Doubt = f.Verdict, ""
	f.suspect.release()
	find.Suspects = append(find.Suspects, f.suspect)
	k.Progress.Caught(k.caught())
}

// shrink returns the smallest form of a failure that it finds in its share of the time. Each failure may
// take a quarter of what is left for catching, which is a third of the hunt, so the search is never starved.
func (k *hunter) shrink(ctx context.Context, f failure) Outcome {
	budget := max(minShrinkTime, min((k.For/3-k.spentCatching)/4, time.Until(k.lanes.deadline()), shrinkTime))
	source := k.Sources[slices.IndexFunc(k.Sources, func(s *inputs.Source) bool { return s.Case == f.CaseName })].Clone()
	defer source.Close()
	judge := duel{reference: NewProgramRunner(k.Runner, k.Reference)}
	clock := runner.Clock{}
	if f.suspect != nil {
		judge.suspect, clock = NewProgramRunner(k.Runner, f.Program), f.suspect.clock(f.Cost)
	}
	defer judge.Close()
	shrinker := shrinker{k.search, source, judge, f.Outcome}
	if f.Verdict == verdict.TLE {
		return shrinker.shrinkHang(ctx, budget/2, k.startUp)
	}
	return shrinker.shrink(ctx, budget, func([]byte) runner.Clock { return clock })
}

// duel is the Judge for shrinking the failure of one suspect, or of the reference if suspect is nil.
type duel struct{ reference, suspect *ProgramRunner }

func (d duel) Try(ctx context.Context, a Attempt) (Outcome, error) {
	outcome := d.reference.Answer(ctx, a)
	if outcome.Verdict == verdict.AC && d.suspect != nil {
		outcome = d.suspect.RunAndCheck(ctx, a, outcome)
	}
	return outcome, outcome.Err()
}

func (d duel) Close() {
	d.reference.Close()
	if d.suspect != nil {
		d.suspect.Close()
	}
}
