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

// program is a solution and what is asked of it.
type program struct {
	harness.Submission
	expected          []verdict.Verdict
	reference, oracle bool
}

// programsOf lists the reference, if there is one, and then the other entries of solutions/.
func programsOf(ctx context.Context, p *harness.Problem, entries []workspace.Solution) []program {
	var programs []program
	reference, _ := p.Source(ctx, harness.Ref) // checkSettings says why there is none
	if reference.Path == p.Dir {
		programs = append(programs, program{
			Submission: harness.Submission{Name: harness.Ref, Source: reference},
			expected:   []verdict.Verdict{verdict.AC},
			reference:  true,
		})
	}
	for _, entry := range entries {
		s := program{
			Submission: harness.Submission{Name: entry.Name, Source: build.Source{Path: entry.Path}},
			expected:   p.Expected(entry.Name),
			reference:  entry.Path == reference.Path,
			oracle:     entry.Name == p.Oracle,
		}
		if _, listed := p.Expect[entry.Name]; s.oracle && !s.reference && !listed {
			s.expected = []verdict.Verdict{verdict.AC, verdict.TLE}
		}
		if s.reference {
			programs = slices.Insert(programs, 0, s)
		} else {
			programs = append(programs, s)
		}
	}
	return programs
}

// buildAll fills the cache on all cores, since the programs are then judged one by one.
func buildAll(ctx context.Context, p *harness.Problem, programs []program) {
	var group errgroup.Group
	group.SetLimit(p.Runner.Jobs())
	for _, s := range programs {
		group.Go(func() error {
			_, err := p.Build(ctx, s.Source)
			return err
		})
	}
	_ = group.Wait() // judging meets the same error, and reports it
}

func (s program) mayFail() bool { return slices.ContainsFunc(s.expected, verdict.Verdict.Rejected) }

// plan stops at the first failure where that settles all that is asked.
func (s program) plan(cases []casefile.Case, explainAll bool) harness.Plan {
	return harness.Plan{
		Cases:    cases,
		FailFast: s.mayFail() && !s.oracle && !s.reference,
		Explain:  explainAll || !s.mayFail(),
	}
}

// assess holds a run to what is asked of its program.
func (s program) assess(c *Check, run verdict.Run) {
	c.Run, c.Expected = &run, s.expected
	switch {
	case run.Verdict == verdict.CE:
		c.fault("%s does not compile:\n%s", s.Name, strings.TrimSpace(run.Message))
		return
	case run.Verdict == verdict.JE && run.Message != "":
		c.broke(fmt.Errorf("%s cannot be judged: %s", s.Name, run.Message))
		return
	case run.Verdict == verdict.JE:
		c.broke(fmt.Errorf("%s cannot be judged %s", s.Name, where(casesWith(run, verdict.JE))))
		return
	}

	c.Summary = s.summary(run)
	switch wrong := casesWith(run, verdict.WA); {
	case s.reference && run.Verdict != verdict.AC:
		c.fault("the reference gets %s %s", run.Verdict, where(casesWith(run, run.Verdict)))
	case s.oracle && len(wrong) > 0:
		c.fault("the oracle %s disagrees with the expected output %s", s.Name, where(wrong))
	case slices.Contains(s.expected, run.Verdict):
	case run.Verdict == verdict.AC:
		c.fault("%s should get %s, but passes every case; add one that it fails, or correct [expect]", s.Name, Either(s.expected))
	default:
		c.fault("%s should get %s, but gets %s %s", s.Name, Either(s.expected), run.Verdict, where(casesWith(run, run.Verdict)))
	}
	if len(c.Faults) == 0 {
		s.caution(c, run)
	}
}

// caution warns of what is allowed, but leaves the problem weak.
func (s program) caution(c *Check, run verdict.Run) {
	if k := slowest(run); s.reference && k.CPU > run.TimeLimit/2 {
		c.warn("the reference takes %v on %s, over half the time limit of %v", k.CPU.Round(time.Millisecond), k.Name, run.TimeLimit)
	}
	if !s.oracle {
		return
	}
	if crashed := casesWith(run, verdict.RE); len(crashed) > 0 && !slices.Contains(s.expected, verdict.RE) {
		c.warn("the oracle %s crashes %s", s.Name, where(crashed))
	}
	if run.Passed() == 0 {
		c.warn("the oracle %s finishes no case, so it confirms nothing; add a small one", s.Name)
	}
}

func (s program) summary(run verdict.Run) string {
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

// where names the first of some failing cases, counts the rest, and gives the cause.
func where(failed []verdict.Case) string {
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

// Either words a choice of verdicts: "WA or RE".
func Either(verdicts []verdict.Verdict) string {
	words := make([]string, len(verdicts))
	for i, v := range verdicts {
		words[i] = string(v)
	}
	return strings.Join(words, " or ")
}
