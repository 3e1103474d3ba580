package compare

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/rules/verdict"
)

func TestCaseToReport(t *testing.T) {
	cases := func(verdicts string) (cases []verdict.Case) {
		for v := range strings.FieldsSeq(verdicts) {
			cases = append(cases, verdict.Case{Verdict: verdict.Verdict(v)})
		}
		return cases
	}
	for _, test := range []struct {
		old, new string
		index    int
		wrong    WrongProgram
	}{
		{"AC TLE MLE", "AC AC AC", 0, ""},
		{"AC AC AC", "AC TLE WA", 1, NewWrong},
		{"TLE", "WA", 0, NewWrong},
		{"AC RE WA", "AC AC AC", 1, OldWrong},
		{"AC TLE WA", "AC TLE WA", 1, BothWrong},
		{"TLE WA AC", "TLE AC WA", 2, NewWrong},
		{"TLE WA WA", "TLE AC WA", 1, OldWrong},
	} {
		if index, wrong := caseToReport(cases(test.old), cases(test.new)); index != test.index || wrong != test.wrong {
			t.Errorf("old %s, new %s: got %d %q, want %d %q", test.old, test.new, index, wrong, test.index, test.wrong)
		}
	}
}
