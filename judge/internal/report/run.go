package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/rules/verdict"
)

const maxNameColumn = 40

// RunView shows one run as it happens.
type RunView struct {
	*Terminal
	// Brief leaves out the diff and the failing sub-case.
	Brief bool
	// Partial leaves out the score, which means little when only some cases are judged.
	Partial bool
	// SaveCommand is the command that would keep the failing sub-case.
	SaveCommand string

	nameWidth int
	judged    int
	total     int
}

// BeginRun prints the heading of a run on the named cases.
func (t *Terminal) BeginRun(problem, submission string, cases []string) *RunView {
	v := &RunView{Terminal: t, total: len(cases)}
	for _, name := range cases {
		v.nameWidth = min(maxNameColumn, max(v.nameWidth, utf8.RuneCountInString(name)))
	}
	t.print(t.paint(bold, text.Escape(problem)) + "  " + text.Escape(submission) + "\n")
	t.Status("building and judging")
	return v
}

// PartialRun prints a finished run on some of a problem's cases.
func (t *Terminal) PartialRun(run verdict.Run) {
	var names []string
	for _, c := range run.Cases {
		names = append(names, c.Name)
	}
	view := t.BeginRun(run.Problem, run.Submission, names)
	view.Partial = true
	for _, c := range run.Cases {
		view.Judged(c)
	}
	view.End(run)
}

// Judged prints a case's line.
func (v *RunView) Judged(c verdict.Case) {
	v.judged++
	v.Progress("%d of %d cases judged", v.judged, v.total)
	if c.Verdict == verdict.Skip {
		return
	}
	usage := fmt.Sprintf("%8s %10s", milliseconds(c.CPU), mebibytes(c.Memory))
	if c.Wall == 0 { // the program was never started
		usage = strings.Repeat(" ", len(usage))
	}
	line := fmt.Sprintf("  %s %-*s %s   %s", v.badge(c.Verdict, 3), v.nameWidth, text.Escape(c.Name), v.paint(dim, usage), v.readable(c.Message()))
	v.print(strings.TrimRight(line, " ") + "\n")
}

// Explaining says that the search for a failing sub-case has begun.
func (v *RunView) Explaining(name string) {
	v.Status("looking for the failing sub-case of " + name)
}

// End prints the first failure in detail, the score and the verdict.
func (v *RunView) End(run verdict.Run) {
	v.Status("")
	page := indent("  ", text.Excerpt(v.readable(run.Message), messageLines, messageWidth))
	if i := verdict.FirstRejected(run.Cases); i >= 0 {
		page += v.failure(run.Cases[i])
	}
	if i := slices.IndexFunc(run.Cases, func(c verdict.Case) bool { return c.Verdict == verdict.JE }); i >= 0 {
		page += v.failure(run.Cases[i])
	}
	conclusion := summary(run)
	if len(run.Groups) > 0 && !v.Partial && run.Message == "" {
		page += "\n" + v.subtasks(run.Groups)
		conclusion += fmt.Sprintf("; total score %s of %s", decimal(run.Score), decimal(verdict.MaxScore(run.Groups)))
	}
	v.print(fmt.Sprintf("%s\n%s  %s\n", page, v.badge(run.Verdict, 0), conclusion))
}

func summary(run verdict.Run) string {
	switch skipped := verdict.Count(run.Cases, verdict.Skip); {
	case run.Verdict == verdict.CE:
		return "it does not compile"
	case run.Message != "":
		return "it could not be judged"
	case skipped > 0:
		return fmt.Sprintf("%s, %d skipped", passedOf(run), skipped)
	}
	return passedOf(run)
}

func (t *Terminal) subtasks(groups []verdict.GroupScore) string {
	width := 0
	for _, group := range groups {
		width = max(width, utf8.RuneCountInString(group.Name))
	}
	var lines strings.Builder
	for _, group := range groups {
		detail := fmt.Sprintf("%d of %s", group.Passed, Count(group.Total, "case"))
		if group.Unmet != "" {
			detail += "; needs " + text.Escape(group.Unmet)
		}
		points := fmt.Sprintf("%3s of %s points", decimal(group.Earned), decimal(group.Points))
		fmt.Fprintf(&lines, "  subtask %-*s  %s %s   %s\n", width, text.Escape(group.Name), t.badge(group.Verdict, 4), points, t.paint(dim, detail))
	}
	return lines.String()
}

// failure is the block under the list of cases: the cause, the smallest input, the next step.
func (v *RunView) failure(c verdict.Case) string {
	heading, body := describeTrace(c), v.details(c)
	if heading == "" && body == "" {
		return ""
	}
	block := fmt.Sprintf("\n  %s %s   %s", v.badge(c.Verdict, 3), text.Escape(c.Name), v.paint(bold, text.Escape(heading)))
	block = strings.TrimRight(block, " ") + "\n"
	if body != "" {
		block += "\n" + indent(blockIndent, body)
	}
	return block
}

// details shows the evidence of a failure, shortened to fit one screen.
func (v *RunView) details(c verdict.Case) string {
	evidence := c.Evidence
	var fields []string
	if sub := c.SubCase; sub != nil && sub.Counterexample != nil {
		evidence = sub.Counterexample.Evidence
		fields = v.fieldsAboveDiff(*sub.Counterexample)
	} else if v.Brief {
		evidence.Diff = ""
	}
	end := v.field("hint", c.Evidence.Hint, 2) + v.nextStep(c)
	return strings.TrimPrefix(v.fitted(fields, c.Verdict, evidence, bodyLines-height(end))+end, "\n")
}

// nextStep says how to see or save the failing sub-case, or under which name it was saved.
func (v *RunView) nextStep(c verdict.Case) string {
	switch sub := c.SubCase; {
	case sub == nil:
		return ""
	case sub.SavedAs != "":
		return v.savingLine(Saving{SavedAs: sub.SavedAs})
	case sub.Count == 0: // the case is concealed
		return "\n" + v.paint(dim, hiddenNote) + "\n"
	case sub.Counterexample != nil && sub.Counterexample.Answer == verdict.NoAnswer:
		return "\n" + v.paint(dim, "its expected output is not shown, since the case's answers cannot be cut with certainty") + "\n"
	case sub.Count == 1: // the sub-case is the whole case, which is stored already
		return ""
	}
	return v.savingLine(Saving{Command: v.SaveCommand})
}

// Usage prints to stderr how a single execution ended, and what it used. It names an AC only if the answer was judged.
func (t *Terminal) Usage(c verdict.Case, isJudged bool) {
	usage := fmt.Sprintf("%s CPU, %s wall, %s", milliseconds(c.CPU), milliseconds(c.Wall), mebibytes(c.Memory))
	line := painted(t.colorErr, dim, usage)
	if c.Verdict != verdict.AC {
		line = fmt.Sprintf("%s  %s  %s", painted(t.colorErr, red, string(c.Verdict)), line, t.readable(c.Message()))
	} else if isJudged {
		line = painted(t.colorErr, green, string(c.Verdict)) + "  " + line
	}
	t.write(t.err, line+"\n")
	if remark := cmp.Or(c.Evidence.Hint, c.Note); remark != "" {
		t.Note("%s", remark)
	}
}

// Totals sums up several runs in a line.
func (t *Terminal) Totals(runs []verdict.Run) {
	var failed []string
	for _, run := range runs {
		if run.Verdict != verdict.AC {
			failed = append(failed, fmt.Sprintf("%s %s %s", text.Escape(run.Problem), text.Escape(run.Submission), t.badge(run.Verdict, 0)))
		}
	}
	line := t.paint(bold, fmt.Sprintf("%d of %s accepted", len(runs)-len(failed), Count(len(runs), "run")))
	t.print("\n" + line + "\n" + indent("  ", strings.Join(failed, "\n")))
}
