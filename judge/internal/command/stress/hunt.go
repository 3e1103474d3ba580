package stress

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/rules/verdict"
)

// Hunt is a search for an input that a Referee rejects.
type Hunt struct {
	Problem    *harness.Problem
	Supply     *inputs.Supply
	NewReferee func() Referee
	Seed       uint64
	For        time.Duration
	Progress   Progress
}

// Progress is told how a Hunt goes, never twice at once.
type Progress interface {
	Searching(Tally)
	Shrinking(v verdict.Verdict, bytes int)
}

// Tally is what a Hunt has tried.
type Tally struct {
	Seed         uint64
	SubCases     int
	Unsplit      bool   // with no format, each whole input counts as one
	Largest      string // as "N=8 Q=5"; "" where only LargestBytes is known
	LargestBytes int
	TooLarge     int // inputs on which the answer could not be had
	Elapsed      time.Duration
}

// Add counts an input on which a Referee has ruled.
func (t *Tally) Add(input gen.Input, outcome Outcome) {
	if outcome.TooLarge {
		t.TooLarge++
	}
	if outcome.Verdict == verdict.Skip {
		return
	}
	t.SubCases += input.SubCases
	if input.LargestBytes > t.LargestBytes {
		t.Largest, t.LargestBytes = input.Largest, input.LargestBytes
	}
}

// Run searches until the time is up or an input fails. The Counterexample is nil if none did.
func (h *Hunt) Run(ctx context.Context) (Tally, *Counterexample, error) {
	// This builds the problem's tools off the clock, and ends a hopeless hunt at once.
	tap := h.Supply.NewTap()
	_, err := tap.Insist(ctx, gen.Request{Seed: h.Seed, SubCases: 1})
	if tap.Close(); err != nil {
		return Tally{}, nil, err
	}

	format := h.Supply.Format
	s := &search{
		Hunt:     h,
		schedule: newSchedule(h.Seed, h.Supply.Scalable(), format != nil && format.HasCases()),
		tally:    Tally{Seed: h.Seed, Unsplit: format == nil},
		running:  map[int]func(){},
	}
	var found *Counterexample
	for found == nil {
		end := s.run(ctx)
		if end == nil {
			break
		}
		if end.err != nil {
			return s.tally, nil, fmt.Errorf("%w\n--seed %d repeats this", end.err, h.Seed)
		}
		if found = h.reduce(ctx, end.failure, s.schedule.startUp); found == nil && ctx.Err() == nil {
			h.Problem.Warn("a " + string(end.failure.Verdict) + " did not come again on replay, so it does not count; the program may be near a limit")
		}
	}
	s.tally.Elapsed = time.Since(s.schedule.began)
	return s.tally, found, ctx.Err()
}

// search is the state that a Hunt's workers share.
type search struct {
	*Hunt
	schedule *schedule

	mu      sync.Mutex
	tally   Tally
	running map[int]func() // cancels a round, by its number
	end     *ending
}

// An ending is a failure or an error. Of several, that of the earliest round stands.
type ending struct {
	round   int
	failure Counterexample
	err     error
}

func (s *search) deadline() time.Time { return s.schedule.began.Add(s.For) }

func (s *search) run(ctx context.Context) *ending {
	s.end = nil
	var workers sync.WaitGroup
	for range s.Problem.Runner.Jobs() {
		workers.Go(func() {
			tap, referee := s.Supply.NewTap(), s.NewReferee()
			defer tap.Close()
			defer referee.Close()
			for s.play(ctx, tap, referee) {
			}
		})
	}
	workers.Wait()
	return s.end
}

// play tries the next round, and reports whether more should follow.
func (s *search) play(ctx context.Context, tap *inputs.Tap, referee Referee) bool {
	r := s.schedule.next()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if !s.begin(ctx, r, cancel) {
		s.schedule.done(r, 0, Outcome{})
		return false
	}
	input, outcome, err := s.try(ctx, tap, referee, r)
	s.record(r, input, outcome, err)
	s.schedule.done(r, input.SubCases, outcome)
	return true
}

func (s *search) begin(ctx context.Context, r round, cancel func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() != nil || time.Now().After(s.deadline()) || s.end != nil && s.end.round < r.number {
		return false
	}
	s.running[r.number] = cancel
	return true
}

func (s *search) try(ctx context.Context, tap *inputs.Tap, referee Referee, r round) (gen.Input, Outcome, error) {
	timely, cancel := context.WithDeadline(ctx, s.deadline())
	defer cancel()
	input, err := tap.Draw(timely, r.request)
	switch {
	case timely.Err() != nil, errors.Is(err, inputs.ErrRejected), errors.Is(err, inputs.ErrUnmet):
		return gen.Input{}, Outcome{}, nil
	case err != nil:
		return gen.Input{}, Outcome{}, err
	}
	outcome, err := referee.Try(ctx, Attempt{Input: input.Text, Patience: r.patience, Deadline: s.deadline()})
	return input, outcome, err
}

func (s *search) record(r round, input gen.Input, outcome Outcome, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.running, r.number)
	if err == nil {
		s.tally.Add(input, outcome)
	}
	s.tally.Elapsed = time.Since(s.schedule.began)
	s.Progress.Searching(s.tally)

	if failed := err != nil || input.SubCases > 0 && outcome.Verdict.Rejected(); !failed || s.end != nil && s.end.round < r.number {
		return
	}
	s.end = &ending{r.number, Counterexample{Input: input.Text, Outcome: outcome}, err}
	for number, cancel := range s.running {
		if number > r.number {
			cancel()
		}
	}
}
