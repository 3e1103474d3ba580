package report

import (
	"fmt"
	"time"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/rules/verdict"
)

// GradeProgress shows how far `judge grade` has got.
func (t *Terminal) GradeProgress(p grade.Progress) {
	workers := ""
	if q := p.Queue; q != nil && q.Connected {
		workers = fmt.Sprintf("; %s, %d in the queue", Count(q.Workers, "worker"), q.Waiting)
	} else if q != nil {
		workers = "; waiting for the server"
	}
	t.Progress("%d of %d submissions graded%s", p.Done, p.Total, workers)
}

// WorkerJudged prints a line of a worker's log.
func (t *Terminal) WorkerJudged(run verdict.Run) {
	t.print(fmt.Sprintf("%s  %s  %s  %s\n", time.Now().Format(time.TimeOnly), t.badge(run.Verdict, 3), text.Escape(run.Problem), text.Escape(run.Submission)))
}
