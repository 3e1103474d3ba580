package report

import (
	"fmt"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// StressView shows `judge stress` as it happens.
type StressView struct {
	*Terminal
	test *stress.Test
}

// BeginStress prints which program is tested, and against what.
func (t *Terminal) BeginStress(problem string, test *stress.Test) *StressView {
	against := " has no oracle to differ from, so this hunts crashes and broken limits"
	switch {
	case test.Oracle != nil:
		against = " against " + test.Oracle.Name
	case !test.Program.NeedsAnswers():
		against += ", and output that the problem's own program rejects"
	}
	t.print(t.paint(bold, text.Escape(problem)) + "  " + text.Escape(test.Program.Name+against) + "\n")
	t.UsingDraft(test.Draft)
	return &StressView{t, test}
}

// Interrupted prints what was tried before the user stopped the search.
func (v *StressView) Interrupted(tally search.Tally) { v.Say("\n%s", describeTally(tally)) }

// End prints the failure, which may be nil, and what was tried.
func (v *StressView) End(tally search.Tally, found *verdict.Counterexample, saving Saving) {
	v.Status("")
	if found != nil {
		heading := found.Evidence.Message
		v.print(v.findingBlock(found.Verdict, heading, v.counterexample(*found, heading)+v.draftCaution(v.test.Draft)+v.savingLine(saving)))
		v.print(fmt.Sprintf("\n%s  found after %s\n", v.badge(found.Verdict, 0), describeTally(tally)))
		return
	}
	sought := "crash"
	if oracle := v.test.Oracle; oracle != nil {
		sought = "difference"
		if tally.TooLarge > 0 {
			note := fmt.Sprintf("  %s had no answer in time for %s", oracle.Name, Count(tally.TooLarge, "larger input"))
			if oracle.Name != harness.Ref && v.test.Program.Name != harness.Ref && v.test.Problem.Own.Reference != nil {
				note += "; --oracle ref may reach them"
			}
			v.print(v.paint(dim, text.Escape(note)) + "\n")
		}
	}
	v.print(v.paint(dim, indent("  ", v.readable(draftLimits(v.test.Draft, tally)))))
	v.print(fmt.Sprintf("\n%s  no %s in %s\n", v.paint(green, "OK"), sought, describeTally(tally)))
}
