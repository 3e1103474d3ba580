package report

import (
	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/rules/verdict"
)

// htmlGradebook is the table of students at the top of the page.
type htmlGradebook struct {
	Problems []string
	Students []grade.Student
	HasIDs   bool
	runIDs   map[*verdict.Run]int
}

func newHTMLGradebook(results Results, sections []*htmlProblem) *htmlGradebook {
	book := &htmlGradebook{Problems: results.Problems, Students: results.Students, HasIDs: hasIDs(results.Students), runIDs: map[*verdict.Run]int{}}
	for _, section := range sections {
		for _, run := range section.Runs {
			book.runIDs[run.Run] = run.ID
		}
	}
	return book
}

// RunID is the number by which a link leads to a run's details.
func (b *htmlGradebook) RunID(run *verdict.Run) int { return b.runIDs[run] }

// Notes returns the lines that go under a student's row.
func (*htmlGradebook) Notes(student grade.Student) []string {
	var notes []string
	if student.Late {
		notes = append(notes, "handed in late")
	}
	for _, mark := range student.Marks {
		if note := markNote(mark); note != "" {
			notes = append(notes, mark.Problem+": "+note)
		}
	}
	return append(notes, student.Notes...)
}

// NoteColumns counts the columns after the student's name: the total, two for each problem, and any ID.
func (b *htmlGradebook) NoteColumns() int {
	columns := 1 + 2*len(b.Problems)
	if b.HasIDs {
		columns++
	}
	return columns
}
