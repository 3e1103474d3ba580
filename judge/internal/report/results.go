package report

import (
	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/rules/verdict"
)

// Results is what the JSON document and the report files are made from.
type Results struct {
	Command string // test, grade or verify
	OK      bool   // the exit status is 0
	Runs    []verdict.Run
	Checks  []verify.Check // only from verify
	// Only grade has these, and only when it grades by student.
	Problems []string
	Students []grade.Student
}

// Verified returns the Results of `judge verify`.
func Verified(checks []verify.Check) Results {
	results := Results{Checks: checks}
	for _, c := range checks {
		if c.Run != nil {
			results.Runs = append(results.Runs, *c.Run)
		}
	}
	return results
}
