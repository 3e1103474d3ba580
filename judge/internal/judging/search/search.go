// Package search looks among fresh inputs for one that shows a failure, and shrinks it.
//
// The caller supplies a Judge, which says whether an input fails: for `judge stress` a program differs
// from the oracle, and for `judge compare` two programs differ. The search does the rest. Its schedule
// hands out numbered rounds, from tiny inputs up to maximal ones, with a few short inputs of extreme
// values early on. A worker for each core draws the round's input and tries it. The failure of the
// earliest round wins, so that a seed finds the same failure with any number of workers. That failure
// is then shrunk, and run once more.
//
// A Hunt, for `judge harden`, uses the same loop and the same shrinker on many programs at once. It takes its rounds
// from lanes in place of the schedule, and it goes on after a failure until every program has one.
package search

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Search is a search for an input that a Judge rejects.
type Search struct {
	Runner   *runner.Runner
	Source   *inputs.Source
	NewJudge func() Judge // called once for each worker
	Seed     uint64
	For      time.Duration
	Progress Progress
	Warn     func(string)
}

// Progress is told how a Search goes. Its methods are never called at the same time.
type Progress interface {
	Searching(Tally)
	Shrinking(v verdict.Verdict, bytes int)
}

// Run searches until the time is up or an input fails. It returns the failure, shrunk, or nil if there is none.
// If ctx ends while it shrinks, it returns both the smallest failure so far and the error of ctx.
func (s *Search) Run(ctx context.Context) (Tally, *Outcome, error) {
	if err := s.drawFirst(ctx); err != nil {
		return Tally{}, nil, err
	}
	spec := s.Source.Format
	schedule := newSchedule(s.Seed, s.Source.Scalable(), spec != nil && spec.HasSubCases())
	p := s.newWorkerPool(schedule, s.Runner.Jobs())
	var found *Outcome
	for found == nil {
		first := p.findFailure(ctx)
		if first == nil {
			break
		}
		if first.err != nil {
			return p.tally, nil, s.withSeed(first.err)
		}
		found = s.shrinkAndConfirm(ctx, first.outcome, schedule.startUp)
		if found == nil && ctx.Err() == nil {
			s.Warn("a " + string(first.outcome.Verdict) + " did not come again on replay, so it does not count; the program may be near a limit")
		}
	}
	p.tally.Elapsed = time.Since(p.began)
	if found != nil {
		test := runner.Test{Input: casefile.Bytes(found.Input), Answer: casefile.Bytes(found.Expected)}
		s.Runner.AddDialogue(ctx, *found.Program, test, &found.Case)
	}
	if t := p.tally; found == nil && ctx.Err() == nil && t.nearlyAllUnjudged() {
		return t, nil, fmt.Errorf("nearly nothing was tried: %d of %d guessed inputs could not be judged; on one, %w\nif that input is valid, fix the program; if not, %s",
			t.Unjudged, t.Unjudged+t.Judged, t.WhyUnjudged, s.Source.Draft.HowToCorrect())
	}
	return p.tally, found, ctx.Err()
}

// drawFirst draws an input before the clock starts. That builds the generator
// and the validator, and finds out at once if no input can be made.
func (s *Search) drawFirst(ctx context.Context) error {
	source := s.Source.Clone()
	defer source.Close()
	_, err := source.DrawWithRetry(ctx, gen.Request{Seed: s.Seed, SubCases: 1})
	return err
}

func (s *Search) withSeed(err error) error {
	return fmt.Errorf("%w\n--seed %d repeats this", err, s.Seed)
}

// A scheduler hands out rounds, each of which must be given back to done.
type scheduler interface {
	next() round
	done(r round, made int, outcome Outcome)
}

// workerPool is the state that the workers of a Search share.
type workerPool struct {
	*Search
	schedule scheduler
	workers  int
	began    time.Time

	mu       sync.Mutex
	tally    Tally
	running  map[int]func() // cancels a round, by its number
	earliest *failedRound
}

func (s *Search) newWorkerPool(schedule scheduler, workers int) *workerPool {
	return &workerPool{
		Search: s, schedule: schedule, workers: workers, began: time.Now(),
		tally: Tally{Seed: s.Seed, Unsplit: s.Source.Format == nil}, running: map[int]func(){},
	}
}

// A failedRound ended with a rejection or an error.
type failedRound struct {
	number  int
	outcome Outcome
	err     error
}

func (p *workerPool) deadline() time.Time { return p.began.Add(p.For) }

// failedBefore reports whether an earlier round than r has failed, which makes r needless. p.mu must be held.
func (p *workerPool) failedBefore(r round) bool {
	return p.earliest != nil && p.earliest.number < r.number
}

// findFailure runs rounds on all workers. It returns the earliest that fails, or nil once the time is up.
func (p *workerPool) findFailure(ctx context.Context) *failedRound {
	p.earliest = nil
	var workers sync.WaitGroup
	for range p.workers {
		workers.Go(func() {
			source, judge := p.Source.Clone(), p.NewJudge()
			defer source.Close()
			defer judge.Close()
			for p.runNextRound(ctx, source, judge) {
			}
		})
	}
	workers.Wait()
	return p.earliest
}

// runNextRound reports whether the worker should go on to another.
func (p *workerPool) runNextRound(ctx context.Context, source *inputs.Source, judge Judge) bool {
	r := p.schedule.next()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if !p.begin(ctx, r, cancel) {
		p.schedule.done(r, 0, Outcome{})
		return false
	}
	input, outcome, err := p.try(ctx, source, judge, r)
	p.record(r, input, outcome, err)
	p.schedule.done(r, input.SubCases, outcome)
	return true
}

// begin notes that r is running, unless the search is over.
func (p *workerPool) begin(ctx context.Context, r round, cancel func()) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	hopeless := p.tally.Unjudged >= enoughUnjudged && p.tally.nearlyAllUnjudged()
	if ctx.Err() != nil || time.Now().After(p.deadline()) || p.failedBefore(r) || hopeless {
		return false
	}
	p.running[r.number] = cancel
	return true
}

// try draws the input of r and judges it. If that round gives no input, all its results are zero.
func (p *workerPool) try(ctx context.Context, source *inputs.Source, judge Judge, r round) (gen.Input, Outcome, error) {
	drawCtx, cancel := context.WithDeadline(ctx, p.deadline())
	defer cancel()
	if r.source != nil {
		source = r.source.WithToolsOf(source)
	}
	input, err := source.Draw(drawCtx, r.request)
	switch {
	case drawCtx.Err() != nil, errors.Is(err, inputs.ErrRejected), errors.Is(err, inputs.ErrCannotGenerate):
		return gen.Input{}, Outcome{}, nil
	case err != nil:
		return gen.Input{}, Outcome{}, err
	}
	outcome, err := judge.Try(ctx, Attempt{Input: input.Text, Case: source.Case, AnswerTime: r.answerTime, Deadline: p.deadline()})
	switch {
	case err == nil, ctx.Err() != nil:
	case r.isProbe():
		// A brute force with a small table crashes on large values. That must not hide a bug that small ones show.
		outcome.Verdict, outcome.TooLarge, err = verdict.Skip, true, nil
	case source.Draft != nil:
		outcome.Verdict, outcome.Unjudged, err = verdict.Skip, err, nil
	}
	return input, outcome, err
}

// record counts a round. If it is the earliest to have failed, it cancels the later ones.
func (p *workerPool) record(r round, input gen.Input, outcome Outcome, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.running, r.number)
	if droppedProbe := r.isProbe() && outcome.TooLarge; err == nil && !droppedProbe {
		p.tally.Add(input, outcome)
	}
	p.tally.Elapsed = time.Since(p.began)
	p.Progress.Searching(p.tally)

	failed := err != nil || input.SubCases > 0 && outcome.Verdict.Rejected()
	if !failed || p.failedBefore(r) {
		return
	}
	p.earliest = &failedRound{r.number, outcome, err}
	for number, cancel := range p.running {
		if number > r.number {
			cancel()
		}
	}
}
