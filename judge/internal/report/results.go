package report

import (
	"os"

	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/rules/verdict"
)

// Results is what a report file is made from.
type Results struct {
	Command string // test, grade or verify
	Runs    []verdict.Run
	Checks  []verify.Check // only from verify
}

// Verified returns the Results of `judge verify`.
func Verified(checks []verify.Check) Results {
	results := Results{Command: "verify", Checks: checks}
	for _, c := range checks {
		if c.Run != nil {
			results.Runs = append(results.Runs, *c.Run)
		}
	}
	return results
}

// plainTerminal words things for a file: as the terminal does, with short paths, but with no colour.
func plainTerminal() *Terminal {
	t := NewTerminal(os.Stdout, os.Stderr)
	t.colorOut = false
	return t
}
