package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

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
	groups            map[string][]verdict.Verdict // nil unless [expect] has a table for it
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
			groups:     p.Stored.Expect[entry.Name].Groups,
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
	p.Harness.Runner.Each(len(solutions), func(i int) {
		_, _ = p.Harness.Build(ctx, solutions[i].Source) // judging meets the same error, and reports it
	})
}

// plan stops a solution that may fail at its first failure in each column, which decides its verdict there.
// The oracle and the reference run on every case.
func (s solution) plan(cases []casefile.Case, cols columns, explainAll bool) harness.Plan {
	mayFail := slices.ContainsFunc(s.expected, verdict.Verdict.Rejected)
	plan := harness.Plan{Cases: cases, Explain: explainAll || !mayFail}
	if mayFail && !s.oracle && !s.reference {
		plan.FailFast, plan.Part = true, cols.of
	}
	return plan
}

// assess records in c how a run differs from what is expected of s.
func (s solution) assess(c *Check, p *harness.Problem, run verdict.Run) {
	c.Run, c.Expected = &run, s.describeExpected(p)
	switch run.Verdict {
	case verdict.CE:
		c.fault("%s does not compile:\n%s", s.Name, strings.TrimSpace(run.Message))
		return
	case verdict.JE:
		c.markUnexpected(withVerdict(run.Cases, verdict.JE))
		c.markUnjudged(s.Name, run)
		return
	}

	c.Summary = s.summary(run)
	s.checkVerdicts(c, p, run)
	if len(c.Faults) == 0 {
		s.checkLosesPoints(c, p, run)
	}
	if len(c.Faults) == 0 {
		s.warnOfEarnings(c, p, run)
		s.warnOfWeakness(c, run)
	}
}

func (s solution) checkVerdicts(c *Check, p *harness.Problem, run verdict.Run) {
	failures := describeFailures(withVerdict(run.Cases, run.Verdict))
	switch wrong := withVerdict(run.Cases, verdict.WA); {
	case s.reference && run.Verdict != verdict.AC:
		c.markUnexpected(rejectedExcept(run.Cases, nil))
		c.fault("the reference gets %s %s", run.Verdict, failures)
	case s.oracle && len(wrong) > 0:
		c.markUnexpected(wrong)
		c.fault("the oracle %s disagrees with the expected output %s", s.Name, describeFailures(wrong))
	case s.groups != nil:
		s.checkGroups(c, p, run)
	case slices.Contains(s.expected, run.Verdict):
	case run.Verdict == verdict.AC:
		c.markUnexpected(run.Cases)
		c.fault("%s should get %s, but passes every case; %s, or correct [expect]", s.Name, joinWithOr(s.expected), howToReject(p, s.expected))
	default:
		c.markUnexpected(rejectedExcept(run.Cases, s.expected))
		c.fault("%s should get %s, but gets %s %s", s.Name, joinWithOr(s.expected), run.Verdict, failures)
	}
}

// describeExpected returns text like "WA or RE", or "small: AC, large: TLE".
func (s solution) describeExpected(p *harness.Problem) string {
	if s.groups == nil {
		return joinWithOr(s.expected)
	}
	var parts []string
	for _, group := range p.GroupNames() {
		if allowed := s.groups[group]; allowed != nil {
			parts = append(parts, group+": "+joinWithOr(allowed))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "any verdict")
}

// markUnjudged records the cause of a run's JE.
func (c *Check) markUnjudged(name string, run verdict.Run) {
	if run.Message != "" {
		c.markBroken(fmt.Errorf("%s cannot be judged: %s", name, run.Message))
	} else {
		c.markBroken(fmt.Errorf("%s cannot be judged %s", name, describeFailures(withVerdict(run.Cases, verdict.JE))))
	}
}

// warnOfWeakness warns of a result that is allowed, but leaves the problem less well tested than it seems.
func (s solution) warnOfWeakness(c *Check, run verdict.Run) {
	if k := slowest(run.Cases); s.reference && k.CPU > run.TimeLimit/2 {
		c.warn("the reference takes %v on %s, over half the time limit of %v", roundedTime(k.CPU), k.Name, run.TimeLimit)
	}
	if !s.oracle {
		return
	}
	if crashed := slices.DeleteFunc(withVerdict(run.Cases, verdict.RE), s.mayCrashOn); len(crashed) > 0 {
		c.markUnexpected(crashed)
		c.warn("the oracle %s crashes %s", s.Name, describeFailures(crashed))
	}
	if run.Passed() == 0 {
		c.warn("the oracle %s finishes no case, so it confirms nothing; add a small one", s.Name)
	}
}

// mayCrashOn reports whether [expect] names RE for a case.
func (s solution) mayCrashOn(k verdict.Case) bool {
	if s.groups != nil {
		return slices.Contains(s.groups[k.Group], verdict.RE)
	}
	return slices.Contains(s.expected, verdict.RE)
}

func (s solution) summary(run verdict.Run) string {
	if s.oracle {
		return fmt.Sprintf("the oracle; agrees on %d of %d", run.Passed(), len(run.Cases))
	}
	if i := verdict.FirstRejected(run.Cases); i >= 0 {
		return "on " + run.Cases[i].Name
	}
	return fmt.Sprintf("at most %v of %v", roundedTime(slowest(run.Cases).CPU), run.TimeLimit)
}

func withVerdict(cases []verdict.Case, v verdict.Verdict) []verdict.Case {
	return slices.DeleteFunc(slices.Clone(cases), func(k verdict.Case) bool { return k.Verdict != v })
}

func rejectedExcept(cases []verdict.Case, allowed []verdict.Verdict) []verdict.Case {
	return slices.DeleteFunc(slices.Clone(cases), func(k verdict.Case) bool { return !k.Verdict.Rejected() || slices.Contains(allowed, k.Verdict) })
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

// joinWithOr writes a choice of verdicts, as in "WA or RE".
func joinWithOr(verdicts []verdict.Verdict) string { return verdict.Join(verdicts, " or ") }
