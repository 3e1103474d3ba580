package request

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/rules/verdict"
)

func TestTrimEvidenceBoundsHugeOutput(t *testing.T) {
	flood := strings.Repeat("\x00é", 10000)
	evidence := verdict.Evidence{Message: "why", Stderr: "first" + flood + "last"}
	cases := slices.Repeat([]verdict.Case{{Verdict: verdict.RE, Evidence: evidence}}, 50)
	cases[0].SubCase = &verdict.SubCase{Index: 1, Counterexample: &verdict.Counterexample{Got: flood}}
	trimEvidence(cases)
	if encoded, _ := json.Marshal(cases); len(encoded) > len(flood) {
		t.Errorf("%d bytes are left", len(encoded))
	}
	stderr := cases[0].Evidence.Stderr
	if !strings.HasPrefix(stderr, "first") || !strings.HasSuffix(stderr, "last") || TrimStderr(stderr) != stderr {
		t.Errorf("stderr lost an end, or would change when resumed: %q", stderr)
	}
	if cases[49].Evidence.Message != "why" {
		t.Error("the last failure lost its message")
	}
}

func TestTrimmedStderrKeepsTheCrash(t *testing.T) {
	const crash = "panic: boom\n\ngoroutine 1 [running]:\n"
	for _, lines := range []int{0, 170, 200, 220, 5000} {
		kept := TrimStderr(strings.Repeat("debug\n", lines) + crash + strings.Repeat("main.f()\n\ta.go:8\n", 200))
		if !strings.Contains(kept, crash) || TrimStderr(kept) != kept {
			t.Errorf("after %d lines, it kept:\n%s", lines, kept)
		}
	}
}

func TestTrimmedStderrCutsNoShortLine(t *testing.T) {
	const frame = "  at /home/teacher/class/a.py:3\n"
	for pad := range len(frame) {
		kept := TrimStderr(strings.Repeat("\n", pad) + strings.Repeat(frame, 200) + strings.Repeat("\n", pad))
		if rest := strings.TrimSpace(strings.ReplaceAll(kept, frame, "")); rest != "..." {
			t.Errorf("beside whole lines, it kept %q", rest)
		}
	}
}
