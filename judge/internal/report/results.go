package report

import (
	"bytes"
	"io"
	"os"

	"cpjudge/judge/internal/verdict"
	"cpjudge/judge/internal/verify"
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

// IsReport reports whether path is an ordinary file that begins as the judge's own reports do.
func IsReport(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 256)) // what cannot be read is no report
	for _, opening := range []string{csvHeader, junitOpening, htmlOpening, `{"schema":1,"ok":`} {
		if bytes.HasPrefix(start, []byte(opening)) {
			return true
		}
	}
	return false
}
