package harness_test

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/harness/harnesstest"
)

func TestAPlansGeneratorIsNotAnIgnoredSource(t *testing.T) {
	p := harnesstest.Open(t, map[string]string{
		"problems/p/problem.toml": "[[plan]]\nname = 'a'\nrun = ['gen.py']\n",
		"problems/p/solve.go":     harnesstest.Program("n"),
		"problems/p/gen.py":       "print(1)\n",
		"problems/p/stray.py":     "print(1)\n",
	}, harness.Options{})
	warnings := strings.Join(p.Harness.IgnoredWarnings(p.Stored), "\n")
	if strings.Contains(warnings, "gen.py") || !strings.Contains(warnings, "stray.py") {
		t.Errorf("got %q, want a warning of stray.py alone", warnings)
	}
}
