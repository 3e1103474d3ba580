package report

import (
	"cmp"
	_ "embed" // for the template
	"fmt"
	"html/template"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/rules/verdict"
)

//go:embed feedback.tmpl
var feedbackTemplate string

const feedbackOpening = "<!DOCTYPE html>\n<html lang=\"en\" data-generator=\"cpjudge feedback\">"

// A feedbackPage is all that one student may see. It is filled in field by field, and holds no whole
// run, so that a field which is added to the results stays off the page until it is added here.
type feedbackPage struct {
	Name, ID string
	Late     bool
	Total    string // "" if it is not known
	OutOf    float64
	Notes    []string
	Marks    []feedbackMark
}

type feedbackMark struct {
	Problem, File, Note string
	Points              string  // "" if they are not known
	OutOf               float64 // 0 if no run of the problem tells
	InDoubt             bool

	Verdict       verdict.Verdict // "" if nothing was judged
	Compiler      string
	Groups        []verdict.GroupScore
	Passed, Cases int
	CaseRows      template.HTML
	Failure       *verdict.Case // the first rejected case, unless it is hidden
}

// ShowsDiff reports whether the failure, which must not be nil, is shown with a diff.
func (m feedbackMark) ShowsDiff() bool {
	if small := m.Failure.SubCase.Counterexample; small != nil {
		return small.Evidence.Diff != ""
	}
	return m.Failure.Evidence.Diff != ""
}

// recipients returns the students, or else makes one up for each submission.
func recipients(results Results) []grade.Student {
	if results.isByStudent() {
		return results.Students
	}
	var students []grade.Student
	for e := range results.entries() {
		e.File = e.Run.Submission
		students = append(students, grade.Student{Name: e.File, Marks: []grade.Mark{e.Mark}})
	}
	return students
}

// maxScores has the most that can be earned on each problem, if any of its runs tells.
func maxScores(runs []verdict.Run) map[string]float64 {
	scores := map[string]float64{}
	for _, run := range runs {
		if len(run.Cases) > 0 {
			scores[run.Problem] = verdict.MaxScore(run.Groups)
		}
	}
	return scores
}

func newFeedbackPage(student grade.Student, outOf map[string]float64, paths pathShortener) feedbackPage {
	page := feedbackPage{Name: student.Name, ID: student.ID, Late: student.Late, Total: total(student)}
	for _, note := range student.Notes {
		page.Notes = append(page.Notes, paths.shorten(note, grade.Mark{}))
	}
	for _, mark := range student.Marks {
		page.Marks = append(page.Marks, newFeedbackMark(mark, outOf[mark.Problem], paths))
		page.OutOf = verdict.Rounded(page.OutOf + outOf[mark.Problem])
	}
	if slices.ContainsFunc(page.Marks, func(m feedbackMark) bool { return m.OutOf == 0 }) {
		page.OutOf = 0
	}
	return page
}

func newFeedbackMark(mark grade.Mark, outOf float64, paths pathShortener) feedbackMark {
	shorten := func(message string) string { return paths.shorten(message, mark) }
	shown := feedbackMark{Problem: mark.Problem, Note: shorten(markNote(mark)), Points: points(mark), OutOf: outOf, InDoubt: mark.InDoubt}
	run := mark.Run
	if run == nil {
		return shown
	}
	shown.File, shown.Verdict = mark.File, run.Verdict
	switch run.Verdict {
	case verdict.JE: // its cause is about the teacher's machine or checker, and its other results are no mark
		return shown
	case verdict.CE:
		shown.Compiler = shorten(run.Message)
		return shown
	}
	shown.Groups, shown.Passed, shown.Cases, shown.CaseRows = run.Groups, run.Passed(), len(run.Cases), caseRows(run.Cases)
	// Visible cases come first, so if this one is hidden, no visible case failed.
	if i := verdict.FirstRejected(run.Cases); i >= 0 && !run.Cases[i].Hidden {
		shown.Failure = feedbackFailure(run.Cases[i], run.FailedInput, shorten)
	}
	return shown
}

// caseRows shows of each case only what may be shown of a hidden one. It is written by hand, since a template takes
// seconds over 100,000 rows.
func caseRows(cases []verdict.Case) template.HTML {
	escape := func(s string) string { return template.HTMLEscapeString(text.Escape(s)) }
	var rows strings.Builder
	for _, c := range cases {
		fmt.Fprintf(&rows, `<tr><td><span class="badge %[1]s">%[1]s</span><td class="message">%s <span class="dim">%s</span><td class="n dim">%s`+"\n",
			escape(string(c.Verdict)), escape(c.Name), escape(c.Reason), milliseconds(c.CPU))
	}
	return template.HTML(rows.String())
}

// feedbackFailure leaves out the case's note and hint, which tell the teacher what to change in the problem.
func feedbackFailure(c verdict.Case, input string, shorten func(string) string) *verdict.Case {
	evidence := func(v verdict.Verdict, e verdict.Evidence) verdict.Evidence {
		if v != verdict.WA { // that message quotes the outputs, which must stay as they are
			e.Message = shorten(e.Message)
		}
		return verdict.Evidence{Message: e.Message, Diff: e.Diff, Stderr: shorten(e.Stderr), Dialogue: e.Dialogue}
	}
	shown := &verdict.Case{Name: c.Name, Verdict: c.Verdict, Reason: c.Reason, Evidence: evidence(c.Verdict, c.Evidence)}
	if c.SubCase == nil { // the whole case is shown as its own only sub-case
		whole := &verdict.Counterexample{Verdict: c.Verdict, Input: input, Evidence: shown.Evidence}
		shown.SubCase = &verdict.SubCase{Index: 1, Count: 1, Inferred: true, Counterexample: whole}
		return shown
	}
	shown.SubCase = new(*c.SubCase)
	if small := c.SubCase.Counterexample; small != nil {
		shown.SubCase.Counterexample = new(*small)
		shown.SubCase.Counterexample.Evidence = evidence(small.Verdict, small.Evidence)
	}
	return shown
}

// meaning explains a verdict to someone who has not met it before.
func meaning(v verdict.Verdict) string {
	return cmp.Or(map[verdict.Verdict]string{
		verdict.AC:  "Accepted",
		verdict.WA:  "Wrong answer",
		verdict.TLE: "Over the time limit",
		verdict.MLE: "Over the memory limit",
		verdict.OLE: "Too much output",
		verdict.RE:  "The program crashed, or ended with an error",
		verdict.CE:  "The program could not be compiled",
		verdict.JE:  "The judge failed, which is no fault of your program",
	}[v], "Not run")
}
