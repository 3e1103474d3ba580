package harden

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/mutate"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// wrongSolutions lists the entries of solutions/ that must fail.
func (h *hardening) wrongSolutions() ([]workspace.Solution, error) {
	entries, err := h.Stored.Solutions(h.Harness.Languages)
	return slices.DeleteFunc(entries, func(entry workspace.Solution) bool {
		return slices.Contains(h.Stored.Expected(entry.Name), verdict.AC)
	}), err
}

// trySolutions judges the wrong solutions on all cores, and adds the survivors to the result.
func (h *hardening) trySolutions(ctx context.Context, entries []workspace.Solution, stored *storedCases) {
	h.Progress.Status("judging the wrong solutions")
	survivors := make([][]*Survivor, len(entries))
	h.Harness.Runner.Each(len(entries), func(i int) { survivors[i] = h.trySolution(ctx, entries[i], stored) })
	h.result.Survivors = append(h.result.Survivors, slices.Concat(survivors...)...)
}

// trySolution returns a Survivor if a solution passes every case, and one for each group that it earns and should not.
func (h *hardening) trySolution(ctx context.Context, entry workspace.Solution, stored *storedCases) (survivors []*Survivor) {
	source := build.Source{Path: entry.Path}
	job, err := h.PrepareOwn(ctx, &harness.OwnProgram{Name: entry.Name, Source: source})
	if err != nil {
		if ctx.Err() == nil {
			h.Harness.Warn(fmt.Sprintf("the solution %s is left out: %v", entry.Name, err))
		}
		return nil
	}
	expected := h.Stored.Expect[entry.Name]
	constants := sync.OnceValue(func() []int64 {
		mutants, _ := mutate.Mutants(ctx, h.Harness.Builder, source) // without its constants, it is hunted all the same
		return constantsOf(mutants)
	})
	add := func(change, caseName string) {
		tooSlow := !expected.IsWrong() && slices.Contains(h.Stored.Expected(entry.Name), verdict.TLE)
		suspect := search.Suspect{Job: job, Case: caseName, Constants: constants(), TooSlow: tooSlow}
		survivors = append(survivors, &Survivor{Suspect: suspect, File: h.relative(entry.Path), Change: change})
	}
	passesAll := h.passes(ctx, stored, job, everyCase)
	if passesAll && expected.Groups == nil {
		add("expected "+verdict.Join(expected.Overall, " or "), "")
	}
	named := slices.Sorted(maps.Keys(expected.Groups))
	for _, group := range slices.Concat(h.countedGroups(), slices.DeleteFunc(named, func(name string) bool { return h.CountedGroups()[name] })) {
		needed := h.WithRequired(group)
		switch {
		case h.Stored.MayEarn(entry.Name, group):
		case !passesAll && !h.passes(ctx, stored, job, func(c casefile.Case) bool { return needed[c.Group] }):
		case slices.Contains(h.bounded, group):
			add("earns "+group, casefile.NameInGroup(group))
		default:
			h.Harness.Warn(fmt.Sprintf("%s earns the group %s, but its bounds are not known; give it a section [%[2]s] in %s", entry.Name, group, workspace.FormatFile))
		}
	}
	return survivors
}

// passes reports whether a solution passes the cases that are wanted. It warns of a JE.
func (h *hardening) passes(ctx context.Context, stored *storedCases, job *runner.Job, wanted func(casefile.Case) bool) bool {
	result := stored.judge(ctx, job, wanted)
	if result.Verdict == verdict.JE {
		h.Harness.Warn(fmt.Sprintf("the solution %s is left out: it %s", job.Name, describe(h.Disclosure.Apply(result))))
	}
	return result.Verdict == verdict.AC
}
