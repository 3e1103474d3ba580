package report

import (
	"cmp"
	_ "embed" // for the template
	"fmt"
	"html/template"
	"io"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/rules/verdict"
)

var (
	//go:embed html.tmpl
	pageTemplate string
	//go:embed html_parts.tmpl
	partTemplates string
	//go:embed html.css
	pageStyle string
)

const htmlOpening = "<!DOCTYPE html>\n<html lang=\"en\" data-generator=\"cpjudge\">"

// These keep the page quick to load and to read, however large the class.
const (
	maxWideCases   = 32   // with more, the grid's cells are narrow
	maxOpenRuns    = 8    // with more, the runs' details start closed
	maxListedCells = 5000 // in a larger grid, a run lists only its first failures
	maxListedFails = 10
	htmlLines      = 30
	htmlWidth      = 200
	remarkWidth    = 2000 // a warning may hold a whole line to copy into problem.toml
)

type htmlPage struct {
	Command, Totals string
	Gradebook       *htmlGradebook // only by student
	Problems        []*htmlProblem
}

type htmlProblem struct {
	Name             string
	Faults, Warnings []string
	Runs             []htmlRun
	Model            verdict.Run // the grid takes its columns from this, since a problem's runs are all on the same cases
	// Only verify has these.
	Groups groupTable
	Advice *verify.Advice
}

type htmlRun struct {
	*verdict.Run
	ID            int
	Student, File string // only by student
	Expected      string // only from verify
	Open          bool
	Brief         bool // list only the first failures
}

// HTML writes one page that needs no network and no script.
func HTML(w io.Writer, results Results) error {
	return parsePage(pageTemplate).Execute(w, newHTMLPage(results))
}

// parsePage parses the template of a page, together with the parts that all pages share.
func parsePage(source string) *template.Template {
	readable := plainTerminal().readable
	page := template.New("page").Funcs(template.FuncMap{
		"style":     func() template.CSS { return template.CSS(pageStyle) },
		"name":      text.EscapeName,
		"nameAndID": nameAndID,
		"points":    points,
		"total":     total,
		"note":      markNote,
		"meaning":   meaning,
		"earned":    func(run htmlRun, groups int) []string { return earned(*run.Run, groups) },
		"line":      func(s string) string { return text.Escape(readable(s)) },
		"pane":      func(label, content string) labelled { return labelled{label, content} },
		"excerpt":   func(s string) string { return text.Excerpt(readable(strings.TrimRight(s, "\n")), htmlLines, htmlWidth) },
		"remark":    func(s string) string { return text.Excerpt(readable(s), htmlLines, remarkWidth) },
		"stderr":    func(v verdict.Verdict, s string) string { return skipToCrash(v, readable(s), htmlLines, htmlWidth) },
		"dialogue":  func(d verdict.Dialogue) string { return dialogueEnd(d, htmlLines) },
		"cause":     func(run htmlRun) string { return errorLine(cause(*run.Run)) },
		"count":     Count,
		"decimal":   decimal,
		"ms":        milliseconds,
		"mib":       mebibytes,
		"diagnosis": separateDiagnosis,
		"finding":   describeTrace,
		"score":     scoreSoFar,
		"timings":   decidingTimes,
		"diff":      diffLines,
	})
	return template.Must(template.Must(page.Parse(partTemplates)).Parse(source))
}

func newHTMLPage(results Results) *htmlPage {
	noun := "run"
	if results.Command == "grade" {
		noun = "submission"
	}
	page := &htmlPage{Command: results.Command, Totals: verdictCounts(results.Runs, noun)}
	for _, c := range results.Checks {
		problem := page.problem(c.Problem)
		problem.Faults, problem.Warnings = append(problem.Faults, c.Faults...), append(problem.Warnings, c.Warnings...)
		problem.Groups, problem.Advice = append(problem.Groups, newGroupTable([]verify.Check{c})...), cmp.Or(c.Advice, problem.Advice)
		if c.Run != nil {
			problem.Runs = append(problem.Runs, htmlRun{Run: c.Run, Expected: c.Expected, Open: len(c.Faults) > 0})
		}
	}
	if results.Checks != nil {
		page.Totals = verifyTotals(results.Checks)
	} else {
		page.addRuns(results)
	}
	id := 0
	for _, problem := range page.Problems {
		problem.Model = modelRun(results.Runs, problem.Name)
		for i := range problem.Runs {
			id++
			problem.Runs[i].ID, problem.Runs[i].Brief = id, len(problem.Runs)*len(problem.Model.Cases) > maxListedCells
		}
	}
	if results.isByStudent() {
		page.Totals, page.Gradebook = classTotals(results), newHTMLGradebook(results, page.Problems)
	}
	return page
}

func (p *htmlPage) addRuns(results Results) {
	for e := range results.entries() {
		if e.Run == nil {
			continue
		}
		run := htmlRun{Run: e.Run, Open: len(results.Runs) == 1 || len(results.Runs) <= maxOpenRuns && e.Run.Verdict.Failed()}
		if e.student != nil {
			run.Student, run.File = nameAndID(*e.student), e.File
		}
		problem := p.problem(e.Problem)
		problem.Runs = append(problem.Runs, run)
	}
}

// problem returns the page's last section if it has that name, and else adds a new one.
func (p *htmlPage) problem(name string) *htmlProblem {
	if n := len(p.Problems); n == 0 || p.Problems[n-1].Name != name {
		p.Problems = append(p.Problems, &htmlProblem{Name: name})
	}
	return p.Problems[len(p.Problems)-1]
}

// First is the run that shows which optional columns the grid has.
func (p *htmlProblem) First() htmlRun { return p.Runs[0] }

// Narrow reports whether the grid has too many cases for cells of full width.
func (p *htmlProblem) Narrow() bool { return len(p.Model.Cases) > maxWideCases }

// Percent is how much of the time limit a case used, up to all of it.
func (r htmlRun) Percent(c verdict.Case) int {
	if c.Verdict == verdict.TLE {
		return 100
	}
	return int(min(100, 100*c.CPU/max(1, r.TimeLimit)))
}

// Worst makes up a case with the run's peak time and memory, for the summary. It is a TLE if any case is.
func (r htmlRun) Worst() verdict.Case {
	var worst verdict.Case
	worst.CPU, worst.Memory = r.Peak()
	if verdict.Count(r.Cases, verdict.TLE) > 0 {
		worst.Verdict = verdict.TLE
	}
	return worst
}

// Listed returns the cases that get a line in the run's details.
func (r htmlRun) Listed() []verdict.Case {
	var listed []verdict.Case
	for _, c := range r.Cases {
		if c.Verdict != verdict.Skip && (!r.Brief || c.Verdict.Failed() && len(listed) < maxListedFails) {
			listed = append(listed, c)
		}
	}
	return listed
}

// Cells is the run's row of the grid. It is written by hand, since a template takes seconds over 100,000 cells.
func (r htmlRun) Cells(narrow bool) template.HTML {
	var cells strings.Builder
	for _, c := range r.Cases {
		label, tip := string(c.Verdict), text.Escape(c.Name)+": "+string(c.Verdict)
		if c.Verdict != verdict.Skip {
			tip += ", " + milliseconds(c.CPU)
		}
		if c.Verdict == verdict.Skip || narrow && c.Verdict == verdict.AC {
			label = ""
		} else if narrow {
			label = label[:1]
		}
		escape := template.HTMLEscapeString
		fmt.Fprintf(&cells, `<td class="c %s" style="--t:%d%%" title="%s">%s`, escape(string(c.Verdict)), r.Percent(c), escape(tip), escape(label))
	}
	return template.HTML(cells.String())
}

// labelled is a pane with its caption, or a line of a diff with its class.
type labelled struct{ Label, Text string }

func diffLines(diff string) []labelled {
	var lines []labelled
	for line := range strings.Lines(text.EscapeLines(diff)) {
		class := map[byte]string{'-': "want", '+': "got", '@': "dim"}[line[0]]
		lines = append(lines, labelled{class, line})
	}
	return lines
}
