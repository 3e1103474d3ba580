package report

import (
	"fmt"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/judging/harness"
)

// StressView shows `judge stress` as it happens.
type StressView struct {
	huntView
	match *stress.Match
}

// BeginStress prints who is held to what.
func (t *Terminal) BeginStress(problem string, match *stress.Match) *StressView {
	terms := " has no oracle to differ from, so this hunts crashes and broken limits"
	switch {
	case match.Oracle != nil:
		terms = " against " + match.Oracle.Name
	case !match.Subject.NeedsAnswers():
		terms += ", and output that the problem's own program rejects"
	}
	t.print(t.paint(bold, text.Escape(problem)) + "  " + text.Escape(match.Subject.Name+terms) + "\n")
	return &StressView{huntView{t}, match}
}

// Interrupted prints what was tried before the user stopped the hunt.
func (v *StressView) Interrupted(tally stress.Tally) { v.terminal.Say("\n%s", tried(tally)) }

// End prints the failure, which may be nil, and what was tried.
func (v *StressView) End(tally stress.Tally, found *stress.Counterexample, keeping Keeping) {
	t := v.terminal
	t.Status("")
	if found != nil {
		if found.Standard == nil && found.Tried.NeedsAnswers() {
			keeping.Command = "" // there is no answer to keep with it
		}
		body := t.replay(string(found.Input), string(found.Expected), string(found.Output), brief(found.Evidence)) + t.afterword(found.Evidence, found)
		t.print(t.findingBlock(found.Verdict, found.Message(), body+t.keeping(keeping)))
		t.print(fmt.Sprintf("\n%s  found after %s\n", t.badge(found.Verdict, 0), tried(tally)))
		return
	}
	sought := "crash"
	if oracle := v.match.Oracle; oracle != nil {
		sought = "difference"
		if tally.TooLarge > 0 {
			note := fmt.Sprintf("  %s had no answer in time for %s", oracle.Name, Count(tally.TooLarge, "larger input"))
			if oracle.Name != harness.Ref && v.match.Subject.Name != harness.Ref {
				note += "; --oracle ref may reach them"
			}
			t.print(t.paint(dim, text.Escape(note)) + "\n")
		}
	}
	t.print(fmt.Sprintf("\n%s  no %s in %s\n", t.paint(green, "OK"), sought, tried(tally)))
}
