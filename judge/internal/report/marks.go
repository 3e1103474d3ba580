package report

import (
	"cmp"
	"fmt"
	"slices"

	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/rules/verdict"
)

// points is "" for a mark that must stay empty.
func points(mark grade.Mark) string {
	earned, known := mark.Points()
	if !known {
		return ""
	}
	return decimal(earned)
}

// total is "" if any of the student's marks must stay empty.
func total(student grade.Student) string {
	sum := 0.0
	for _, mark := range student.Marks {
		earned, known := mark.Points()
		if !known {
			return ""
		}
		sum += earned
	}
	return decimal(verdict.Rounded(sum))
}

func lateness(student grade.Student) string {
	if student.Late {
		return "yes"
	}
	return ""
}

// nameAndID tells apart two students who have the same name.
func nameAndID(student grade.Student) string {
	if student.ID == "" {
		return student.Name
	}
	return student.Name + " (" + student.ID + ")"
}

func hasIDs(students []grade.Student) bool {
	return slices.ContainsFunc(students, func(s grade.Student) bool { return s.ID != "" })
}

// markNote is the mark's note. It is never "" if nothing was judged.
func markNote(mark grade.Mark) string {
	switch {
	case mark.Run != nil:
		return mark.Note
	case mark.InDoubt:
		return cmp.Or(mark.Note, "it is not clear which file to judge")
	}
	return cmp.Or(mark.Note, "no file")
}

// doubtsAndNotes lists why each mark is in doubt, and all other notes. Each names its student, after its problem if it
// has one. Neither list is nil.
func doubtsAndNotes(students []grade.Student) (doubts, notes []string) {
	doubts, notes = []string{}, []string{}
	for _, student := range students {
		for _, mark := range student.Marks {
			note := markNote(mark)
			if line := mark.Problem + ": " + nameAndID(student) + ": " + note; mark.InDoubt {
				doubts = append(doubts, line)
			} else if note != "" {
				notes = append(notes, line)
			}
		}
		for _, note := range student.Notes {
			notes = append(notes, nameAndID(student)+": "+note)
		}
	}
	return doubts, notes
}

// classTotals returns text like "3 students, 5 submissions: 4 AC, 1 WA; 1 mark in doubt".
func classTotals(results Results) string {
	missing, inDoubt := 0, 0
	for e := range results.entries() {
		if e.InDoubt {
			inDoubt++
		} else if e.Run == nil {
			missing++
		}
	}
	totals := Count(len(results.Students), "student") + ", " + verdictCounts(results.Runs, "submission")
	if missing > 0 {
		totals += fmt.Sprintf("; %s without a file to judge", Count(missing, "mark"))
	}
	if inDoubt > 0 {
		totals += fmt.Sprintf("; %s in doubt", Count(inDoubt, "mark"))
	}
	return totals
}
