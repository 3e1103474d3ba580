package grade

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

func TestShareUsesEachJobOnce(t *testing.T) {
	for jobs := 1; jobs <= 9; jobs++ {
		for submissions := 1; submissions <= 9; submissions++ {
			workers, total := share(jobs, submissions), 0
			for _, n := range workers {
				total += n
			}
			if total != jobs || len(workers) > submissions || slices.Min(workers) < 1 {
				t.Errorf("share(%d, %d) = %v", jobs, submissions, workers)
			}
		}
	}
}

func TestLightenBoundsAFlood(t *testing.T) {
	flood := strings.Repeat("\x00é", 10000)
	evidence := verdict.Evidence{Message: "why", Stderr: "first" + flood + "last"}
	cases := slices.Repeat([]verdict.Case{{Verdict: verdict.RE, Evidence: evidence}}, 50)
	cases[0].SubCase = &verdict.SubCase{Index: 1, Counterexample: &verdict.Counterexample{Got: flood}}
	lighten(cases)
	if encoded, _ := json.Marshal(cases); len(encoded) > len(flood) {
		t.Errorf("%d bytes are left", len(encoded))
	}
	stderr := cases[0].Evidence.Stderr
	if !strings.HasPrefix(stderr, "first") || !strings.HasSuffix(stderr, "last") || clip(stderr) != stderr {
		t.Errorf("stderr lost an end, or would change when resumed: %q", stderr)
	}
	if cases[49].Evidence.Message != "why" {
		t.Error("the last failure lost its message")
	}
}

func TestJournalKeepsOnlyWhatItCanTrust(t *testing.T) {
	for name, test := range map[string]struct {
		meanwhile func(c casefile.Case, interrupt func()) error
		kept      bool
	}{
		"nothing happens": {func(casefile.Case, func()) error { return nil }, true},
		"Ctrl-C":          {func(_ casefile.Case, interrupt func()) error { interrupt(); return nil }, false},
		"the case is edited": {func(c casefile.Case, _ func()) error {
			return os.WriteFile(c.Input, []byte("22\n"), 0o666)
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			c := casefile.Case{Name: "1", Input: filepath.Join(t.TempDir(), "1.in")}
			written := os.WriteFile(c.Input, []byte("1\n"), 0o666)
			s, stamped := stampOf(c)
			j := &journal{dir: t.TempDir(), cases: map[string]stamp{c.Name: s}}
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			if err := errors.Join(written, stamped, test.meanwhile(c, interrupt)); err != nil {
				t.Fatal(err)
			}
			j.page(ctx, "ann", runner.Job{}).Put(verdict.Case{Name: c.Name, Verdict: verdict.WA})

			j.sweep(time.Now().Add(-time.Hour))
			if _, kept := j.page(t.Context(), "ann", runner.Job{}).Get(c); kept != test.kept {
				t.Errorf("kept = %v, want %v", kept, test.kept)
			}
			j.sweep(time.Now().Add(time.Hour))
			if _, kept := j.page(t.Context(), "ann", runner.Job{}).Get(c); kept {
				t.Error("an old result outlived the sweep")
			}
		})
	}
}
