package report

import (
	"fmt"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/rules/verdict"
)

// Diagnosing says that the debug build is being made, to run on a failing input.
func (t *Terminal) Diagnosing() { t.Status("trying the debug build on that input") }

// Diagnosed prints under a verdict what the debug build found, if there was such a build.
func (t *Terminal) Diagnosed(d *harness.Diagnosis) {
	t.Status("")
	switch {
	case d == nil:
	case d.Fault != "":
		t.print(t.diagnosisLine(d.Fault))
	case d.Unfinished != "":
		t.dimNote("    the debug build could not tell why: " + d.Unfinished + "; --debug shows more")
	case d.HasWarnings:
		t.dimNote("    the debug build found no overflow or bad access, but the compiler has warnings; --debug shows them")
	default:
		t.dimNote("    the debug build found no overflow or bad access on that input")
	}
}

func (t *Terminal) diagnosisLine(fault string) string {
	if fault == "" {
		return ""
	}
	return fmt.Sprintf("    %s %s\n", t.paint(dim, "debug build:"), t.paint(bold, t.readable(fault)))
}

// separateDiagnosis returns the diagnosis of c, unless that is its message too, as under --debug.
func separateDiagnosis(c verdict.Case) string {
	if c.Evidence.Diagnosis == c.Evidence.Message {
		return ""
	}
	return c.Evidence.Diagnosis
}

func (t *Terminal) dimNote(note string) {
	t.write(t.err, painted(t.colorErr, dim, t.readable(note))+"\n")
}
