package verify

import (
	"maps"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// maxNamed is how many groups a message lists.
const maxNamed = 4

// checkGroups holds a solution to the verdict of each group that its table in [expect] names.
func (s solution) checkGroups(c *Check, p *harness.Problem, run verdict.Run) {
	for _, group := range p.GroupNames() {
		allowed, cases := s.groups[group], casesIn(run, group)
		if allowed == nil || len(cases) == 0 {
			continue
		}
		switch got := verdict.Overall(cases); {
		case slices.Contains(allowed, got):
		case got == verdict.AC:
			c.markUnexpected(cases)
			c.fault("%s should get %s in group %s, but passes every case there; %s, or correct [expect]", s.Name, joinWithOr(allowed), group, howToReject(p, allowed))
		default:
			c.markUnexpected(cases)
			c.fault("%s should get %s in group %s, but gets %s %s", s.Name, joinWithOr(allowed), group, got, describeFailures(withVerdict(cases, got)))
		}
	}
}

// checkLosesPoints faults a solution that fails as it must, but only on cases that do not bear on the score, such as
// the samples. A table in [expect] says itself where the solution fails.
func (s solution) checkLosesPoints(c *Check, p *harness.Problem, run verdict.Run) {
	counted, first := p.CountedGroups(), verdict.FirstRejected(run.Cases)
	if first < 0 || s.groups != nil || slices.Contains(s.expected, verdict.AC) {
		return
	}
	scored := slices.DeleteFunc(slices.Clone(run.Cases), func(k verdict.Case) bool { return !counted[k.Group] })
	if verdict.OfGroup(scored) == verdict.AC {
		c.markUnexpected(scored)
		c.fault("%s should get %s, but scores %g: it fails %s, and no case that counts for points; %s",
			s.Name, joinWithOr(s.expected), run.Score, run.Cases[first].Name, howToReject(p, s.expected))
	}
}

// warnOfEarnings warns of the groups that a wrong solution earns in full, though [expect] does not say that it may.
func (s solution) warnOfEarnings(c *Check, p *harness.Problem, run verdict.Run) {
	var earned []string
	for _, group := range run.Groups {
		if group.IsEarned() && !p.Stored.MayEarn(s.Name, group.Name) {
			earned = append(earned, group.Name)
			c.markUnexpected(casesIn(run, group.Name))
		}
	}
	if len(earned) == 0 {
		return
	}
	noun := "group"
	if len(earned) > 1 {
		noun = "groups"
	}
	c.warn("%s is a wrong solution, but earns %s %s; run `%s` to find a case that it fails there, or allow it in [expect]:\n%s",
		s.Name, noun, text.ListFew(earned, maxNamed), hardenCommand(p), p.Stored.ExpectLine(s.Name, s.allowing(run, earned)))
}

// allowing returns an expectation that lets s earn some groups, and still holds it to its failures in the others.
func (s solution) allowing(run verdict.Run, earned []string) workspace.Expectation {
	groups := map[string][]verdict.Verdict{}
	maps.Copy(groups, s.groups)
	for _, group := range run.Groups {
		switch {
		case slices.Contains(earned, group.Name):
			groups[group.Name] = []verdict.Verdict{verdict.AC}
		case s.groups != nil || !group.Verdict.Rejected():
		case slices.Contains(s.expected, group.Verdict):
			groups[group.Name] = s.expected
		default:
			groups[group.Name] = []verdict.Verdict{group.Verdict}
		}
	}
	return workspace.Expectation{Groups: groups}
}

// howToReject tells the user how to get a case on which a solution gets one of the verdicts.
func howToReject(p *harness.Problem, verdicts []verdict.Verdict) string {
	switch {
	case p.Own.Reference == nil || p.NeedsDraft():
		return "add one that it fails"
	case slices.Contains(verdicts, verdict.WA) || slices.Contains(verdicts, verdict.RE):
	case awaitsDefaultPlan(p):
		return "run `" + p.Stored.Command("cases") + "` to make large ones"
	case len(p.Stored.Plan) > 0:
		return "add a larger one to the [[plan]] and run `" + p.Stored.Command("cases") + "`"
	}
	return "run `" + hardenCommand(p) + "` to find one that it fails"
}

// awaitsDefaultPlan reports whether `judge cases` would make the default cases from format.txt for the first time.
func awaitsDefaultPlan(p *harness.Problem) bool {
	return p.Format != nil && len(p.Stored.Plan) == 0 && !casefile.HasPlanned(p.Stored.CasesDir)
}

func hardenCommand(p *harness.Problem) string { return p.Stored.Command("harden") + " --save" }

func casesIn(run verdict.Run, group string) []verdict.Case {
	return slices.DeleteFunc(slices.Clone(run.Cases), func(k verdict.Case) bool { return k.Group != group })
}
