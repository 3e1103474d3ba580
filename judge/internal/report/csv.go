package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	csvHeader        = "submission,verdict,score,cpu_ms,memory_kib"
	studentCSVHeader = "student,id,late"
)

// CSV writes a row for each student, or else for each run. Those runs are all of one problem.
func CSV(w io.Writer, results Results) error {
	if results.isByStudent() {
		return csv.NewWriter(w).WriteAll(studentRows(results))
	}
	return csv.NewWriter(w).WriteAll(runRows(results.Runs))
}

func runRows(runs []verdict.Run) [][]string {
	header, groups := strings.Split(csvHeader, ","), modelRun(runs, runs[0].Problem).Groups
	for _, group := range groups {
		header = append(header, spreadsheetText(group.Name))
	}
	rows := [][]string{header}
	for _, run := range runs {
		cpu, memory := run.Peak()
		row := []string{
			spreadsheetText(run.Submission), string(run.Verdict), decimal(run.Score),
			decimal(fractionalMilliseconds(cpu)), strconv.FormatInt(memory>>10, 10),
		}
		rows = append(rows, append(row, earned(run, len(groups))...))
	}
	return rows
}

func studentRows(results Results) [][]string {
	header := strings.Split(studentCSVHeader, ",")
	for _, problem := range results.Problems {
		header = append(header, spreadsheetText(problem))
	}
	rows := [][]string{append(header, "total", "notes")}
	readable := plainTerminal().readable
	for _, student := range results.Students {
		row := []string{withoutFormula(text.EscapeName(student.Name)), spreadsheetText(student.ID), lateness(student)}
		var notes []string
		for _, mark := range student.Marks {
			row = append(row, points(mark))
			notes = append(notes, mark.Problem+": "+readable(describeMark(mark)))
		}
		notes = append(notes, student.Notes...)
		rows = append(rows, append(row, total(student), spreadsheetText(strings.Join(notes, "; "))))
	}
	return rows
}

// describeMark names the file that was judged, with any note and the cause of a JE, or else says why there is none.
func describeMark(mark grade.Mark) string {
	if mark.Run == nil {
		return markNote(mark)
	}
	description := mark.File
	if strings.HasPrefix(mark.Note, mark.File+" ") {
		description = mark.Note
	} else if mark.Note != "" {
		description += " (" + mark.Note + ")"
	}
	if mark.Run.Verdict == verdict.JE {
		description += " got JE: " + errorLine(cause(*mark.Run))
	}
	return description
}

func spreadsheetText(s string) string { return withoutFormula(text.Escape(s)) }

// withoutFormula puts an apostrophe wherever a spreadsheet could see a formula begin. That is at the
// start, and also after a semicolon, since in many countries a spreadsheet splits a line at semicolons.
func withoutFormula(escaped string) string {
	parts := strings.Split(escaped, ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, " \"\u00a0\u3000\u200c\u200d"), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
