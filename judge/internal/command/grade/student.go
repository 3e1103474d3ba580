package grade

import "cpjudge/judge/internal/rules/verdict"

// Student is a row of the gradebook.
type Student struct {
	Name, ID string // ID is the platform's, or ""
	Late     bool
	Marks    []Mark   // one for each problem, in order
	Notes    []string // about no problem in particular; they name nobody else
}

// Mark is what a student earned on one problem.
type Mark struct {
	Problem string
	// File is what was judged, by the name under which the student handed it in. Run.Submission has its path in the download.
	File string
	Run  *verdict.Run // one of Result.Runs, or nil if nothing was judged
	// InDoubt means that nothing was judged because it is not clear what to judge.
	InDoubt bool
	// Note says why nothing was judged, or why this file was. It names nobody else, and may be "".
	Note string
}

// Points returns false for a mark that must stay empty: one that is in doubt, or that the judge failed to give.
func (m Mark) Points() (points float64, known bool) {
	if m.Run == nil {
		return 0, !m.InDoubt
	}
	return m.Run.Score, m.Run.Verdict != verdict.JE
}
