package grade

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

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
			r, files, described := request.For(t.Context(), &harness.Problem{Harness: &harness.Harness{}, Cases: []casefile.Case{c}}, false)
			j := &journal{dir: t.TempDir(), caseKeys: map[string]string{c.Name: string(r.Cases[0].Input)}, files: files}
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			if err := errors.Join(written, described, test.meanwhile(c, interrupt)); err != nil {
				t.Fatal(err)
			}
			j.open(ctx, runner.Job{Name: "ann"}).Put(verdict.Case{Name: c.Name, Verdict: verdict.WA})

			removeUnusedResults(j.dir, time.Now().Add(-time.Hour))
			if _, kept := j.open(t.Context(), runner.Job{Name: "ann"}).Get(c); kept != test.kept {
				t.Errorf("kept = %v, want %v", kept, test.kept)
			}
			removeUnusedResults(j.dir, time.Now().Add(time.Hour))
			if _, kept := j.open(t.Context(), runner.Job{Name: "ann"}).Get(c); kept {
				t.Error("an old result was not removed")
			}
		})
	}
}
