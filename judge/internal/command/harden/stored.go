package harden

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// storedCases runs wrong programs on the stored cases, and learns which cases reject soonest. It is safe for concurrent use.
type storedCases struct {
	runner *runner.Runner

	mu    sync.Mutex
	cases []*storedCase
}

type storedCase struct {
	casefile.Case
	cost             time.Duration // for the reference
	runs, rejections int
}

// costPerRejection counts one rejection in two runs beforehand, so that a case that has not been run gets its turn.
func (c *storedCase) costPerRejection() time.Duration {
	return c.cost * time.Duration(c.runs+2) / time.Duration(c.rejections+1)
}

// judgeReference builds the reference. It fails unless that passes every case, since its mutants would then be rejected for nothing.
func (h *hardening) judgeReference(ctx context.Context) (*storedCases, error) {
	var err error
	h.reference, err = h.PrepareReference(ctx)
	if err != nil {
		return nil, err
	}
	run := h.Judge(ctx, harness.Submission{Name: harness.Ref, Source: h.Own.Reference.Source}, harness.Plan{FailFast: true}, harness.Hooks{})
	if i := slices.IndexFunc(run.Cases, func(c verdict.Case) bool { return c.Verdict.Failed() }); i >= 0 {
		return nil, fmt.Errorf("the reference must pass every case first, but %s\n`%s` shows more", describe(run.Cases[i]), h.Stored.Command("test"))
	}
	if run.Verdict != verdict.AC {
		return nil, fmt.Errorf("the reference cannot be judged: %s", run.Message)
	}
	stored := &storedCases{runner: h.Harness.Runner}
	for i, c := range h.Cases {
		stored.cases = append(stored.cases, &storedCase{Case: c, cost: run.Cases[i].CPU + time.Millisecond})
	}
	return stored, nil
}

// describe returns text like "gets WA on sample/01: line 1: expected 3, got 4".
func describe(c verdict.Case) string {
	words := fmt.Sprintf("gets %s on %s", c.Verdict, c.Name)
	if message := c.Message(); message != "" {
		words += ": " + message
	}
	return words
}

// judge runs a job on the cases that are wanted, until one rejects it, and returns that result. If none does,
// the verdict is JE if any case gave that, Skip if ctx has ended, and else AC.
//
// Each case is run once under the real limits. A program that hangs then costs one time limit, and holds up no other work.
func (s *storedCases) judge(ctx context.Context, job *runner.Job, wanted func(casefile.Case) bool) verdict.Case {
	return s.judgeUnder(ctx, job, wanted, func(*storedCase) runner.Clock { return runner.ClockFor(job.TimeLimit) })
}

// judgeQuickly is judge on every case, but stops a job that is much slower than the reference. So its TLE proves nothing.
func (s *storedCases) judgeQuickly(ctx context.Context, job *runner.Job) verdict.Case {
	return s.judgeUnder(ctx, job, everyCase, func(c *storedCase) runner.Clock {
		return runner.ClockFor(min(search.ShortClock(job, c.cost).CPU, job.TimeLimit))
	})
}

func (s *storedCases) judgeUnder(ctx context.Context, job *runner.Job, wanted func(casefile.Case) bool, clockFor func(*storedCase) runner.Clock) verdict.Case {
	worker := s.runner.NewWorker(*job)
	defer worker.Close()
	overall := verdict.Case{Verdict: verdict.AC}
	for _, c := range s.inOrder() {
		if !wanted(c.Case) {
			continue
		}
		test := runner.StoredTest(c.Case)
		test.Clock = clockFor(c)
		result := worker.Judge(ctx, test).Case
		result.Name, result.Hidden = c.Name, c.Hidden
		s.record(c, result.Verdict)
		switch result.Verdict {
		case verdict.AC:
		case verdict.JE:
			overall = result
		default:
			return result
		}
	}
	return overall
}

func everyCase(casefile.Case) bool { return true }

func (s *storedCases) inOrder() []*storedCase {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedStableFunc(slices.Values(s.cases), func(a, b *storedCase) int {
		return cmp.Compare(a.costPerRejection(), b.costPerRejection())
	})
}

func (s *storedCases) record(c *storedCase, v verdict.Verdict) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.runs++
	if v.Rejected() {
		c.rejections++
	}
}
