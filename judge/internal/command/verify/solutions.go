package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// solution is the reference or an entry of solutions/, with the verdicts that it may get.
type solution struct {
	harness.Submission
	expected          []verdict.Verdict
	reference, oracle bool
}

// solutionsOf lists the reference, if there is one, and then the other entries of solutions/.
// A stub in place of the reference is judged too, so that a problem that nothing solves does not pass.
func solutionsOf(p *harness.Problem, entries []workspace.Solution) []solution {
	var solutions []solution
	var reference build.Source
	if p.Own.Reference != nil {
		reference = p.Own.Reference.Source
	}
	asRef := func(source build.Source, isReference bool) solution {
		return solution{Submission: harness.Submission{Name: harness.Ref, Source: source}, expected: []verdict.Verdict{verdict.AC}, reference: isReference}
	}
	isEntry := slices.ContainsFunc(entries, func(entry workspace.Solution) bool { return entry.Path == reference.Path })
	if p.Own.Stub != nil {
		solutions = append(solutions, asRef(p.Own.Stub.Source, false))
	} else if reference.Path != "" && !isEntry {
		solutions = append(solutions, asRef(reference, true))
	}
	for _, entry := range entries {
		s := solution{
			Submission: harness.Submission{Name: entry.Name, Source: build.Source{Path: entry.Path}},
			expected:   p.Stored.Expected(entry.Name),
			reference:  entry.Path == reference.Path,
			oracle:     entry.Name == p.Stored.Oracle,
		}
		if _, listed := p.Stored.Expect[entry.Name]; s.oracle && !s.reference && !listed {
			s.expected = []verdict.Verdict{verdict.AC, verdict.TLE}
		}
		if s.reference {
			solutions = slices.Insert(solutions, 0, s)
		} else {
			solutions = append(solutions, s)
		}
	}
	return solutions
}

// buildAll fills the cache on all cores, since the solutions are then judged one by one.
func buildAll(ctx context.Context, p *harness.Problem, solutions []solution) {
	var group errgroup.Group
	group.SetLimit(p.Harness.Runner.Jobs())
	for _, s := range solutions {
		group.Go(func() error {
			_, err := p.Harness.Build(ctx, s.Source)
			return err
		})
	}
	_ = group.Wait() // judging meets the same error, and reports it
}

// plan stops a solution that may fail at its first failure, which decides its verdict. The oracle and the reference run on every case.
func (s solution) plan(cases []casefile.Case, explainAll bool) harness.Plan {
	mayFail := slices.ContainsFunc(s.expected, verdict.Verdict.Rejected)
	return harness.Plan{Cases: cases, FailFast: mayFail && !s.oracle && !s.reference, Explain: explainAll || !mayFail}
}

// assess records in c how a run differs from what is expected of s.
func (s solution) assess(c *Check, run verdict.Run) {
	c.Run, c.Expected = &run, s.expected
	switch run.Verdict {
	case verdict.CE:
		c.fault("%s does not compile:\n%s", s.Name, strings.TrimSpace(run.Message))
		return
	case verdict.JE:
		c.markUnjudged(s.Name, run)
		return
	}

	c.Summary = s.summary(run)
	switch wrong := casesWith(run, verdict.WA); {
	case s.reference && run.Verdict != verdict.AC:
		c.fault("the reference gets %s %s", run.Verdict, describeFailures(casesWith(run, run.Verdict)))
	case s.oracle && len(wrong) > 0:
		c.fault("the oracle %s disagrees with the expected output %s", s.Name, describeFailures(wrong))
	case slices.Contains(s.expected, run.Verdict):
	case run.Verdict == verdict.AC:
		c.fault("%s should get %s, but passes every case; add one that it fails, or correct [expect]", s.Name, JoinWithOr(s.expected))
	default:
		c.fault("%s should get %s, but gets %s %s", s.Name, JoinWithOr(s.expected), run.Verdict, describeFailures(casesWith(run, run.Verdict)))
	}
	if len(c.Faults) == 0 {
		s.warnOfWeakness(c, run)
	}
}

// checkLosesPoints faults a solution that fails as it must, but only on cases that do not bear on the score, such as
// the samples. Its run may have stopped at one of those, so it is judged again on the others.
func (s solution) checkLosesPoints(ctx context.Context, c *Check, p *harness.Problem, cases []casefile.Case) {
	counted, first := p.CountedGroups(), verdict.FirstRejected(c.Run.Cases)
	if len(c.Faults) > 0 || first < 0 || slices.Contains(s.expected, verdict.AC) {
		return
	}
	scored := slices.DeleteFunc(slices.Clone(cases), func(k casefile.Case) bool { return !counted[k.Group] })
	lostPoints := slices.ContainsFunc(c.Run.Cases, func(k verdict.Case) bool { return counted[k.Group] && k.Verdict.Rejected() })
	if len(scored) == 0 || lostPoints {
		return
	}
	switch run := p.Judge(ctx, s.Submission, harness.Plan{Cases: scored, FailFast: true}, harness.Hooks{}); run.Verdict {
	case verdict.JE:
		c.markUnjudged(s.Name, run)
	case verdict.AC:
		c.fault("%s should get %s, but scores %g: it fails %s, and no case that counts for points; add one that it fails to a group",
			s.Name, JoinWithOr(s.expected), run.Score, c.Run.Cases[first].Name)
	}
}

// markUnjudged records the cause of a run's JE.
func (c *Check) markUnjudged(name string, run verdict.Run) {
	if run.Message != "" {
		c.markBroken(fmt.Errorf("%s cannot be judged: %s", name, run.Message))
	} else {
		c.markBroken(fmt.Errorf("%s cannot be judged %s", name, describeFailures(casesWith(run, verdict.JE))))
	}
}

// warnOfWeakness warns of a result that is allowed, but leaves the problem less well tested than it seems.
func (s solution) warnOfWeakness(c *Check, run verdict.Run) {
	if k := slowest(run); s.reference && k.CPU > run.TimeLimit/2 {
		c.warn("the reference takes %v on %s, over half the time limit of %v", k.CPU.Round(time.Millisecond), k.Name, run.TimeLimit)
	}
	if !s.oracle {
		return
	}
	if crashed := casesWith(run, verdict.RE); len(crashed) > 0 && !slices.Contains(s.expected, verdict.RE) {
		c.warn("the oracle %s crashes %s", s.Name, describeFailures(crashed))
	}
	if run.Passed() == 0 {
		c.warn("the oracle %s finishes no case, so it confirms nothing; add a small one", s.Name)
	}
}

func (s solution) summary(run verdict.Run) string {
	if s.oracle {
		return fmt.Sprintf("the oracle; agrees on %d of %d", run.Passed(), len(run.Cases))
	}
	if i := verdict.FirstRejected(run.Cases); i >= 0 {
		return "on " + run.Cases[i].Name
	}
	return fmt.Sprintf("at most %v of %v", max(time.Millisecond, slowest(run).CPU.Round(time.Millisecond)), run.TimeLimit)
}

func slowest(run verdict.Run) verdict.Case {
	return slices.MaxFunc(run.Cases, func(a, b verdict.Case) int { return cmp.Compare(a.CPU, b.CPU) })
}

func casesWith(run verdict.Run, v verdict.Verdict) []verdict.Case {
	return slices.DeleteFunc(slices.Clone(run.Cases), func(k verdict.Case) bool { return k.Verdict != v })
}

// describeFailures names the first of some failing cases, counts the rest, and gives the cause.
func describeFailures(failed []verdict.Case) string {
	first := failed[0]
	words := "on " + first.Name
	if first.SubCase != nil {
		words += fmt.Sprintf(" (sub-case %d)", first.SubCase.Index)
	}
	if len(failed) > 1 {
		words += fmt.Sprintf(" and %d more", len(failed)-1)
	}
	if message := first.Message(); message != "" {
		words += ": " + message
	}
	return words
}

// JoinWithOr writes a choice of verdicts, as in "WA or RE".
func JoinWithOr(verdicts []verdict.Verdict) string { return verdict.Join(verdicts, " or ") }
