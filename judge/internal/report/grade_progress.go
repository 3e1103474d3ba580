package report

import "cpjudge/judge/internal/command/grade"

// GradeProgress shows how far `judge grade` has got.
func (t *Terminal) GradeProgress(p grade.Progress) {
	t.Progress("%d of %d submissions graded", p.Done, p.Total)
}
