package report

import (
	"fmt"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/verify"
)

const (
	subjectWidth = 12
	maxRemarks   = 10 // faults or warnings of one check, in the terminal
)

// BeginVerify prints the heading of a problem's checks.
func (t *Terminal) BeginVerify(problem string) {
	t.print(t.paint(bold, text.Escape(problem)) + "\n")
}

// Checked prints a check's line, and under it what is wrong.
func (t *Terminal) Checked(c verify.Check) {
	mark := t.paint(green, "ok  ")
	if len(c.Faults) > 0 {
		mark = t.paint(red, "FAIL")
	}
	line := fmt.Sprintf("  %s  %-*s  ", mark, subjectWidth, text.Escape(c.Subject))
	if c.Run != nil {
		line += t.badge(c.Run.Verdict, 3) + "  "
	}
	line = strings.TrimRight(line+t.paint(dim, text.Escape(c.Summary)), " ")
	for _, timing := range decidingTimes(c.Advice) {
		line += "\n" + blockIndent + "  " + t.paint(dim, text.Escape(timing))
	}
	t.print(line + "\n" + t.remarks(red, "fault", c.Faults) + t.remarks(yellow, "warning", c.Warnings))
}

// decidingTimes has a line for each end of the range of time limits. advice may be nil.
func decidingTimes(advice *verify.Advice) []string {
	if advice == nil {
		return nil
	}
	lines := []string{"slowest accepted: " + advice.Accepted.String()}
	if advice.TooSlow != nil {
		lines = append(lines, "fastest too slow: "+advice.TooSlow.String())
	}
	return lines
}

func (t *Terminal) remarks(s style, kind string, remarks []string) string {
	var block strings.Builder
	for _, remark := range remarks[:min(len(remarks), maxRemarks)] {
		first, rest, _ := strings.Cut(t.readable(remark), "\n")
		block.WriteString(t.paint(s, kind+": ") + first + "\n" + indent("  ", rest))
	}
	if more := len(remarks) - maxRemarks; more > 0 {
		fmt.Fprintf(&block, "and %s; --json lists them all\n", Count(more, "more "+kind))
	}
	return indent(blockIndent+"  ", block.String())
}

// EndVerify sums up the checks in a line.
func (t *Terminal) EndVerify(checks []verify.Check) {
	t.Status("")
	t.print("\n" + t.paint(bold, verifyTotals(checks)) + "\n")
}

func verifyTotals(checks []verify.Check) string {
	faults, warnings := allRemarks(checks)
	return Count(len(faults), "fault") + ", " + Count(len(warnings), "warning")
}

// allRemarks lists the faults and the warnings, each after the name of its problem. Neither list is nil.
func allRemarks(checks []verify.Check) (faults, warnings []string) {
	faults, warnings = []string{}, []string{}
	for _, c := range checks {
		for _, fault := range c.Faults {
			faults = append(faults, c.Problem+": "+fault)
		}
		for _, warning := range c.Warnings {
			warnings = append(warnings, c.Problem+": "+warning)
		}
	}
	return faults, warnings
}
