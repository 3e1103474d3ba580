package report

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/rules/verdict"
)

func TestGroupTableFitsTheScreen(t *testing.T) {
	const groups = 40
	check := verify.Check{Subject: "\x1b[31m" + strings.Repeat("é", 200), Run: &verdict.Run{Score: 12.5}}
	for i := range groups {
		check.Row = append(check.Row, verify.Cell{Column: fmt.Sprintf("%s\n<%d>", strings.Repeat("g", i), i), Verdict: verdict.TLE, Unexpected: true})
	}
	var out strings.Builder
	(&Terminal{out: &out}).GroupTable([]verify.Check{{Subject: "settings"}, check})
	table := out.String()
	for line := range strings.SplitSeq(table, "\n") {
		if utf8.RuneCountInString(line) > tableWidth || strings.Contains(line, "\x1b") {
			t.Errorf("too wide, or not escaped: %q", line)
		}
	}
	for i := range groups {
		if !strings.Contains(table, fmt.Sprintf(`\n<%d>`, i)) {
			t.Errorf("group %d has no heading", i)
		}
	}
	if strings.Count(table, "TLE!") != groups || strings.Count(table, "12.5") != 1 {
		t.Errorf("want a cell for each group, and one score:\n%s", table)
	}
}
