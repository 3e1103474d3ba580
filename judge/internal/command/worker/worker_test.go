package worker

import (
	"syscall"
	"testing"

	"cpjudge/judge/internal/rules/verdict"
)

func TestOnlyTheJudgesOwnWordsShowAFullDisk(t *testing.T) {
	full := "cannot write: " + syscall.ENOSPC.Error()
	for name, test := range map[string]struct {
		run  verdict.Run
		want bool
	}{
		"in a build":       {verdict.Run{Message: full}, true},
		"in a case":        {verdict.Run{Cases: []verdict.Case{{Verdict: verdict.JE, Reason: full}}}, true},
		"a broken checker": {verdict.Run{Message: "the checker does not compile"}, false},
		"what is printed":  {verdict.Run{Cases: []verdict.Case{{Verdict: verdict.JE, Evidence: verdict.Evidence{Message: full}}}}, false},
	} {
		if err := fullDisk(test.run); (err != nil) != test.want {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
