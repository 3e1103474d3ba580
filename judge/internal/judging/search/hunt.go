package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

// graceTime, plus one run of a program that hangs, is what a Hunt may take beyond its time.
// That is for the inputs that the lanes owe, and to confirm what it has seen.
const graceTime = 2 * time.Second

// Hunt is a search for inputs on which programs under suspicion fail, going by the answers of a reference.
//
// It tries one input at a time, and shares the cores among the suspects. So each input is drawn and
// answered only once, and the order of the finds does not depend on the number of cores.
type Hunt struct {
	Runner    *runner.Runner
	Reference *runner.Job
	Suspects  []*Suspect
	// Sources has the inputs of each group, the widest first. A group may have one from its format and one from a generator.
	Sources []*inputs.Source
	// Constants are numbers in the reference. An input with such a value may reach code that no other does.
	Constants []int64
	Seed      uint64
	For       time.Duration
	Progress  HuntProgress
}

// HuntProgress is told how a Hunt goes. It must be safe for concurrent use.
type HuntProgress interface {
	Progress
	Caught(suspects int)
	Timing(atMost time.Duration) // a suspect that may hang
}

// Suspect is a program that may be wrong.
type Suspect struct {
	Job       *runner.Job
	Case      string  // if set, only an input from a Source with this Case counts
	Constants []int64 // numbers at which it may go wrong
	TooSlow   bool    // it is expected to time out, so it gets the largest inputs first, and those are not shrunk

	// The Hunt sets these.
	Verdict verdict.Verdict // on the input that caught it; "" if none did
	Doubt   Doubt

	program *ProgramRunner // nil unless it is kept open between inputs
	slow    bool           // it overran the short clock but did end, so it now gets the long one
	overdue bool           // it overran its clock, and waits to be timed in full
	spent   [laneCount]time.Duration
}

// Caught reports whether an input was found on which s fails.
func (s *Suspect) Caught() bool { return s.Verdict != "" }

// A Doubt says why a suspect that was not caught may be wrong all the same. It is "" if nothing suggests so.
type Doubt string

// The doubts.
const (
	Flaky       Doubt = "fails only now and then"
	Slow        Doubt = "slow, but not clearly over the limit"
	Untimed     Doubt = "may hang; no time was left to see"
	Unconfirmed Doubt = "failed once; no time was left to confirm that"
	NoVerdict   Doubt = "got JE on some input"
)

// Find is an input, and the suspects that fail on it every time.
type Find struct {
	Input, Expected []byte
	Case            string // that of the Source in which the input is valid
	Suspects        []*Suspect
}

// hunter is the state of a Hunt. It is the Judge of the only worker of its pool, and never rejects an input.
type hunter struct {
	*Hunt
	search    *Search
	lanes     *lanes
	reference *ProgramRunner

	finds    []*Find
	timeouts []failure     // those of the suspects that are overdue
	startUp  time.Duration // the reference's least time so far

	spentCatching, spentTiming time.Duration
}

// Run hunts until the time is up or every suspect is caught. If ctx ends, it returns the finds so far and the error of ctx.
func (h *Hunt) Run(ctx context.Context) (Tally, []*Find, error) {
	longest := slices.MaxFunc(h.Suspects, func(a, b *Suspect) int { return cmp.Compare(a.Job.TimeLimit, b.Job.TimeLimit) })
	atMost := h.For + graceTime + clockWithMargin(longest.Job).CPU // the lanes stop the search sooner
	s := &Search{Runner: h.Runner, Source: h.Sources[0], Seed: h.Seed, For: atMost, Progress: h.Progress}
	if err := s.drawFirst(ctx); err != nil {
		return Tally{}, nil, err
	}
	withGrace, cancel := context.WithTimeout(ctx, atMost)
	defer cancel()
	searching, stop := context.WithCancel(withGrace)
	defer stop()

	k := &hunter{Hunt: h, search: s, reference: NewProgramRunner(h.Runner, h.Reference), lanes: newLanes(h, stop)}
	defer k.release()
	s.NewJudge = func() Judge { return k }
	pool := s.newWorkerPool(k.lanes, 1)
	var err error
	if failed := pool.findFailure(searching); failed != nil {
		err = failed.err
	}
	for err == nil && len(k.timeouts) > 0 && withGrace.Err() == nil {
		err = k.settleTimeouts(withGrace)
	}
	pool.tally.Elapsed = time.Since(pool.began)
	if err != nil && ctx.Err() == nil {
		return pool.tally, nil, s.withSeed(err)
	}
	return pool.tally, k.finds, ctx.Err()
}

// Try has the reference answer an input, and catches the suspects of the round that fail on it. It returns the answer.
func (k *hunter) Try(ctx context.Context, a Attempt) (Outcome, error) {
	if !k.lanes.isOwed {
		a.Deadline = k.lanes.deadline()
	}
	inTime, cancel := context.WithDeadline(ctx, a.Deadline)
	defer cancel()
	answer := k.reference.Run(inTime, a)
	if answer.Verdict != verdict.AC {
		return answer, k.referenceFault(ctx, answer)
	}
	if k.startUp == 0 || answer.CPU < k.startUp {
		k.startUp = answer.CPU
	}
	failures := k.runSuspects(inTime, k.lanes.takers, answer)
	k.lanes.charge()
	err := k.catch(ctx, failures)
	for err == nil && ctx.Err() == nil && k.isTimeForTimeouts() {
		err = k.settleTimeouts(ctx)
	}
	if k.caught() == len(k.Suspects) {
		k.lanes.stop()
	}
	return answer, err
}

// Close does nothing, since the hunter outlives its pool.
func (k *hunter) Close() {}

func (k *hunter) release() {
	k.reference.Close()
	for _, s := range k.Suspects {
		s.release()
	}
}

// referenceFault returns the error for an outcome of the reference, or nil if that is no failure.
func (k *hunter) referenceFault(ctx context.Context, outcome Outcome) error {
	if !outcome.Verdict.Rejected() {
		return outcome.Err()
	}
	if outcome.Verdict == verdict.RE {
		outcome = k.shrink(ctx, failure{Outcome: outcome})
	}
	return fmt.Errorf("the reference gets %s on a valid input: %s\nfix the reference, or rule such inputs out in format.txt or the validator",
		outcome.Verdict, outcome.Describe())
}

func (k *hunter) caught() (count int) {
	for _, find := range k.finds {
		count += len(find.Suspects)
	}
	return count
}

// open returns the suspects that may yet be caught by an input for the named case.
func (h *Hunt) open(caseName string) []*Suspect {
	return slices.DeleteFunc(slices.Clone(h.Suspects), func(s *Suspect) bool {
		return s.Caught() || s.overdue || s.Case != "" && s.Case != caseName
	})
}

func (s *Suspect) release() {
	if s.program != nil {
		s.program.Close()
		s.program = nil
	}
}
