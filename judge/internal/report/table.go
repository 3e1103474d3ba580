package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/rules/verdict"
)

// Table prints rows in aligned columns, the first as a heading.
func (t *Terminal) Table(rows [][]string) {
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = text.Escape(cell)
		}
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	columns.Flush()
	var page strings.Builder
	for line := range strings.Lines(aligned.String()) {
		line = strings.TrimRight(line, " \n")
		if page.Len() == 0 {
			line = t.paint(bold, line)
		}
		page.WriteString(line + "\n")
	}
	t.print(page.String())
}

// Usage prints to stderr how a single execution ended, and what it used.
func (t *Terminal) Usage(c verdict.Case) {
	usage := fmt.Sprintf("%s CPU, %s wall, %s", milliseconds(c.CPU), milliseconds(c.Wall), mebibytes(c.Memory))
	line := painted(t.colorErr, dim, usage)
	if c.Verdict != verdict.AC {
		line = fmt.Sprintf("%s  %s  %s", painted(t.colorErr, red, string(c.Verdict)), line, t.readable(c.Message()))
	}
	t.write(t.err, line+"\n")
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
