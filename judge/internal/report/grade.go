package report

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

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
	t.Status("")
	if results.isByStudent() {
		t.gradebook(results)
	} else {
		t.submissionTable(results.Runs)
	}
	t.judgeErrors(results)
}

func (t *Terminal) submissionTable(runs []verdict.Run) {
	heading, groups := []string{"SUBMISSION", "VERDICT", "SCORE"}, modelRun(runs, runs[0].Problem).Groups
	for _, group := range groups {
		heading = append(heading, text.Escape(group.Name))
	}
	rows := [][]string{append(heading, "PASSED", "TIME", "MEMORY", "FIRST FAILURE")}
	for _, run := range runs {
		rows = append(rows, t.gradeRow(run, len(groups)))
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], min(maxNameColumn, text.Width(cell)))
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
}

func (t *Terminal) gradeRow(run verdict.Run, groups int) []string {
	row := append([]string{text.Escape(run.Submission), string(run.Verdict), decimal(run.Score)}, earned(run, groups)...)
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
	line := fmt.Sprintf("%s%s  %-*s", row[0], padding(row[0], widths[0]), widths[1], row[1])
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
	room, onScreen := t.screenWidth()
	if !onScreen {
		return maxCauseWidth
	}
	for _, width := range others {
		room -= width + 2
	}
	return max(minCauseWidth, min(maxCauseWidth, room))
}

// judgeErrors gives each cause of a JE once and in full, since whoever runs the grading has to fix it.
func (t *Terminal) judgeErrors(results Results) {
	affected := map[string][]string{}
	for e := range results.entries() {
		if e.Run == nil || e.Run.Verdict != verdict.JE {
			continue
		}
		why, name := cause(*e.Run), e.Run.Submission
		if e.student != nil {
			name = e.File + " of " + nameAndID(*e.student)
		}
		affected[why] = append(affected[why], name)
	}
	for _, why := range slices.Sorted(maps.Keys(affected)) {
		t.Error(fmt.Errorf("cannot grade %s: %s", text.Escape(text.ListFew(affected[why], 1)), why))
	}
}
