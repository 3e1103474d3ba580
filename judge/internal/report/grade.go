package report

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/rules/verdict"
)

// The last column takes what the terminal has left, between these widths.
const (
	minCauseWidth = 16
	maxCauseWidth = 80
)

// Grades prints the table of `judge grade`, and under it the verdicts' counts and the cause of each JE.
func (t *Terminal) Grades(results Results) {
	runs := results.Runs
	t.Status("")
	heading := []string{"SUBMISSION", "VERDICT", "SCORE"}
	for _, group := range runs[0].Groups {
		heading = append(heading, text.Escape(group.Name))
	}
	rows := [][]string{append(heading, "PASSED", "TIME", "MEMORY", "FIRST FAILURE")}
	for _, run := range runs {
		rows = append(rows, t.gradeRow(run))
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], min(maxNameColumn, utf8.RuneCountInString(cell)))
		}
	}
	widths[len(widths)-1] = t.causeWidth(widths[:len(widths)-1])

	var page strings.Builder
	page.WriteString(t.paint(bold, gradeLine(rows[0], widths)) + "\n")
	for i, row := range rows[1:] {
		row[1] = t.badge(runs[i].Verdict, widths[1])
		page.WriteString(gradeLine(row, widths) + "\n")
	}
	t.print(page.String() + "\n" + t.paint(bold, verdictCounts(runs, "submission")) + "\n")
	t.judgeErrors(runs)
}

func (t *Terminal) gradeRow(run verdict.Run) []string {
	row := []string{text.Escape(run.Submission), string(run.Verdict), decimal(run.Score)}
	for _, group := range run.Groups {
		row = append(row, decimal(group.Earned))
	}
	failure := errorLine(cause(run))
	// The row begins with the name, so a path to it at the start of the message is dropped.
	if _, rest, ok := strings.Cut(failure, string(filepath.Separator)+run.Submission+": "); ok {
		failure = rest
	}
	failure = text.Escape(t.readable(strings.TrimSpace(failure)))
	if run.Message != "" {
		return append(row, "", "", "", failure)
	}
	cpu, memory := run.Peak()
	return append(row, fmt.Sprintf("%d/%d", run.Passed(), len(run.Cases)), milliseconds(cpu), mebibytes(memory), failure)
}

// gradeLine aligns the numbers to the right of their columns, and the words to the left.
func gradeLine(row []string, widths []int) string {
	last := len(row) - 1
	line := fmt.Sprintf("%-*s  %-*s", widths[0], row[0], widths[1], row[1])
	for i := 2; i < last; i++ {
		line += fmt.Sprintf("  %*s", widths[i], row[i])
	}
	failure := row[last]
	if utf8.RuneCountInString(failure) > widths[last] {
		failure = fmt.Sprintf("%.*s...", widths[last]-len("..."), failure)
	}
	return strings.TrimRight(line+"  "+failure, " ")
}

// causeWidth returns the width that the other columns leave on the screen for the last one.
func (t *Terminal) causeWidth(others []int) int {
	room, _, err := term.GetSize(int(t.err.Fd()))
	if err != nil || !t.colorOut {
		return maxCauseWidth
	}
	for _, width := range others {
		room -= width + 2
	}
	return max(minCauseWidth, min(maxCauseWidth, room))
}

// judgeErrors gives each cause of a JE once and in full, since whoever runs the grading has to fix it.
func (t *Terminal) judgeErrors(runs []verdict.Run) {
	affected := map[string][]string{}
	for _, run := range runs {
		if why := cause(run); run.Verdict == verdict.JE {
			affected[why] = append(affected[why], run.Submission)
		}
	}
	for _, why := range slices.Sorted(maps.Keys(affected)) {
		t.Error(fmt.Errorf("cannot grade %s: %s", text.Escape(text.ListFew(affected[why], 1)), why))
	}
}
