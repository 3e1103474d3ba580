package harden

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/mutate"
	"cpjudge/judge/internal/rules/verdict"
)

// The mutants are tried on the stored cases for mutantTime, or for mutantTimeFactor times Options.For if that is longer.
const (
	mutantTime       = time.Minute
	mutantTimeFactor = 3
)

// A triedMutant is a mutant, and how it did on the stored cases.
type triedMutant struct {
	Survivor
	stored verdict.Case // CE if it does not compile; Skip if it was not judged in time
}

// tryMutants builds and judges the mutants on all cores within a bound, and adds to the result what came of them.
// One that hangs costs a whole time limit. So those that are slow at first are timed in full only after all the others.
func (h *hardening) tryMutants(ctx context.Context, mutants []mutate.Mutant, stored *storedCases, bound time.Duration) error {
	inTime, cancel := context.WithTimeout(ctx, bound)
	defer cancel()
	order, tried, changes := fairOrder(mutants), make([]triedMutant, len(mutants)), distinctChanges(mutants)
	var mu sync.Mutex
	var done, survivors int
	finish := func(v verdict.Verdict) {
		mu.Lock()
		defer mu.Unlock()
		done++
		if v == verdict.AC {
			survivors++
		}
		h.Progress.TryingMutants(done, len(mutants), survivors)
	}

	h.Progress.TryingMutants(0, len(mutants), 0)
	errs := make([]error, len(mutants))
	h.Harness.Runner.Each(len(order), func(turn int) {
		i := order[turn]
		tried[i], errs[i] = h.tryMutant(inTime, mutants[i], changes[i], stored)
		if errs[i] != nil {
			cancel()
		}
		if tried[i].stored.Verdict != verdict.TLE {
			finish(tried[i].stored.Verdict)
		}
	})
	slow := slices.DeleteFunc(order, func(i int) bool { return tried[i].stored.Verdict != verdict.TLE })
	h.Harness.Runner.Each(len(slow), func(turn int) {
		mutant := &tried[slow[turn]]
		mutant.stored = stored.judge(inTime, mutant.Job, everyCase)
		finish(mutant.stored.Verdict)
	})

	h.count(tried)
	err := cmp.Or(ctx.Err(), cmp.Or(errs...))
	if err == nil && h.result.Untried > 0 {
		const wording = "%d of %d mutants were not judged in %s; to give them longer, set --for above %s"
		h.Harness.Warn(fmt.Sprintf(wording, h.result.Untried, len(mutants), bound, bound/mutantTimeFactor))
	}
	return err
}

// distinctChanges returns the change of each mutant, with its column if another on that line has the same words.
func distinctChanges(mutants []mutate.Mutant) []string {
	type label struct {
		file, change string
		line         int
	}
	uses := map[label]int{}
	for _, m := range mutants {
		uses[label{m.File, m.Change, m.Line}]++
	}
	changes := make([]string, len(mutants))
	for i, m := range mutants {
		changes[i] = m.Change
		if uses[label{m.File, m.Change, m.Line}] > 1 {
			changes[i] += fmt.Sprintf(" (column %d)", m.Column)
		}
	}
	return changes
}

func (h *hardening) tryMutant(ctx context.Context, mutant mutate.Mutant, change string, stored *storedCases) (triedMutant, error) {
	tried := triedMutant{stored: verdict.Case{Verdict: verdict.Skip}}
	if ctx.Err() != nil {
		return tried, nil
	}
	tried.Survivor = Survivor{File: h.relative(mutant.File), Line: mutant.Line, Change: change, Code: mutant.Code}
	job := *h.reference
	job.Name = fmt.Sprintf("the mutant at %s:%d (%s)", tried.File, mutant.Line, mutant.Change)
	var err error
	job.Program, err = h.Harness.Build(ctx, mutant.Source)
	switch _, broken := errors.AsType[*build.CompileError](err); {
	case ctx.Err() != nil:
	case broken:
		tried.stored.Verdict = verdict.CE
	case err != nil:
		return tried, fmt.Errorf("cannot build %s: %w", job.Name, err)
	default:
		tried.Job, tried.Constants = &job, mutant.Constants
		tried.stored = stored.judgeQuickly(ctx, &job)
	}
	return tried, nil
}

func (h *hardening) count(tried []triedMutant) {
	var unjudged []triedMutant
	for _, mutant := range tried {
		switch mutant.stored.Verdict {
		case verdict.CE:
		case verdict.Skip:
			h.result.Untried++
		case verdict.JE:
			unjudged = append(unjudged, mutant)
		case verdict.AC:
			h.result.Survivors = append(h.result.Survivors, &mutant.Survivor)
		default:
			h.result.Rejected++
		}
	}
	h.result.Mutants = h.result.Rejected + len(h.result.Survivors)
	if len(unjudged) > 0 {
		const wording = "a mutant that gets JE is not counted, and there were %d; %s %s"
		h.Harness.Warn(fmt.Sprintf(wording, len(unjudged), unjudged[0].Job.Name, describe(h.Disclosure.Apply(unjudged[0].stored))))
	}
}

// fairOrder returns the indexes of the mutants: first one for each line and one for each kind, then a second, and so on.
// So if the time runs out, those that were tried are spread over the program. The order is the same for every seed.
func fairOrder(mutants []mutate.Mutant) []int {
	type place struct {
		file string
		line int
	}
	order := rand.New(rand.NewPCG(0, 0)).Perm(len(mutants))
	turn, ofLine, ofKind := make([]int, len(mutants)), map[place]int{}, map[mutate.Kind]int{}
	for _, i := range order {
		line, kind := place{mutants[i].File, mutants[i].Line}, mutants[i].Kind
		turn[i] = min(ofLine[line], ofKind[kind])
		ofLine[line]++
		ofKind[kind]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return turn[a] - turn[b] })
	return order
}
