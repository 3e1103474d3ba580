package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/grade"
)

const (
	unknownMark = "?" // in a table, it stands for a mark or a total that must stay empty
	// maxScreenName is for the names of students and files, so that a student, an ID and a mark fit in 80 columns.
	maxScreenName = 28
)

// gradebook prints a row for each student. The notes follow, and the doubts come last, where they stay on the screen.
func (t *Terminal) gradebook(results Results) {
	width, nameWidth := math.MaxInt, math.MaxInt
	if screen, ok := t.screenWidth(); ok {
		width, nameWidth = screen, maxScreenName
	}
	doubts, notes := doubtsAndNotes(results.Students)
	t.print(t.gradebookTable(results, width, nameWidth) + t.noteBlock(yellow, "note", notes) + t.noteBlock(magenta, "in doubt", doubts) +
		"\n" + t.paint(bold, classTotals(results)) + "\n")
	if len(doubts) > 0 {
		t.Error(fmt.Errorf("%s left empty, since it is not clear what to judge; settle each doubt in the files, and grade again", Count(len(doubts), "mark")))
	}
}

// gradebookTable fits in width, and cuts the names of students and files to nameWidth.
func (t *Terminal) gradebookTable(results Results, width, nameWidth int) string {
	students := results.Students
	names := []tableColumn{t.studentColumn(students, "STUDENT", func(s grade.Student) string { return cutMiddle(text.EscapeName(s.Name), nameWidth) })}
	if hasIDs(students) {
		names = append(names, t.studentColumn(students, "ID", func(s grade.Student) string { return text.Escape(s.ID) }))
	}
	var rest []tableColumn
	if slices.ContainsFunc(students, func(s grade.Student) bool { return s.Late }) {
		rest = append(rest, t.studentColumn(students, "LATE", lateness))
	}
	rest = append(rest, t.studentColumn(students, "TOTAL", func(s grade.Student) string {
		return fmt.Sprintf("%*s", len("TOTAL"), cmp.Or(total(s), unknownMark))
	}))
	for i, problem := range results.Problems {
		rest = append(rest, t.markColumn(students, problem, i, nameWidth))
	}
	return strings.Join(tableBlocks(names, rest, width), "\n")
}

// studentColumn takes cells that are already escaped.
func (t *Terminal) studentColumn(students []grade.Student, heading string, cell func(grade.Student) string) tableColumn {
	column := tableColumn{cells: []string{heading}, width: text.Width(heading)}
	for _, student := range students {
		content := cell(student)
		column.cells, column.width = append(column.cells, content), max(column.width, min(maxNameColumn, text.Width(content)))
	}
	for i, content := range column.cells {
		column.cells[i] += padding(content, column.width)
	}
	column.cells[0] = t.paint(bold, heading) + padding(heading, column.width)
	return column
}

// markColumn has each student's points for one problem, and then the verdict and the file.
func (t *Terminal) markColumn(students []grade.Student, problem string, index, nameWidth int) tableColumn {
	digits := len(unknownMark)
	for _, student := range students {
		digits = max(digits, len(points(student.Marks[index])))
	}
	column := t.studentColumn(students, text.Escape(problem), func(s grade.Student) string {
		mark := s.Marks[index]
		status, file := markStatus(mark), ""
		if mark.Run != nil {
			file = cutMiddle(text.Escape(mark.File), nameWidth)
		}
		return fmt.Sprintf("%*s %-3s %s", digits, cmp.Or(points(mark), unknownMark), status, file)
	})
	// Colour comes last, since it has no width.
	for i, student := range students {
		mark := student.Marks[index]
		status := markStatus(mark)
		colored := t.paint(dim, status)
		if mark.Run != nil {
			colored = t.badge(mark.Run.Verdict, 0)
		} else if mark.InDoubt {
			colored = t.paint(magenta, status)
		}
		column.cells[i+1] = strings.Replace(column.cells[i+1], status, colored, 1)
	}
	return column
}

func markStatus(mark grade.Mark) string {
	switch {
	case mark.Run != nil:
		return string(mark.Run.Verdict)
	case mark.InDoubt:
		return "in doubt"
	}
	return "no file"
}

// noteBlock has a line for each note, after a blank line. It is "" if there are none.
func (t *Terminal) noteBlock(s style, kind string, notes []string) string {
	if len(notes) == 0 {
		return ""
	}
	var block strings.Builder
	for _, note := range notes {
		block.WriteString("\n" + t.paint(s, kind+": ") + text.EscapeName(note))
	}
	return block.String() + "\n"
}
