package harness_test

import (
	"errors"
	"os"
	"testing"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/harness/harnesstest"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/proc"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

func TestTrusted(t *testing.T) {
	p := harnesstest.Open(t, map[string]string{
		"problems/p/solutions/fast/main.go":   harnesstest.Program("1"),
		"problems/p/solutions/slow/main.go":   harnesstest.Program("2"),
		"problems/p/solutions/mine/main.go":   harnesstest.Program("3"),
		"problems/p/solutions/broken/main.go": harnesstest.Program("undefined"),
	}, harness.Options{})
	own := func(name string) *harness.OwnProgram {
		if name == "" {
			return nil
		}
		source, err := p.Harness.Locate(t.Context(), p.Stored, name)
		return &harness.OwnProgram{Name: name, Source: source, Missing: err}
	}
	const oracleFirst, referenceFirst = harness.OracleFirst, harness.ReferenceFirst
	for name, test := range map[string]struct {
		reference, oracle string
		preference        harness.Preference
		underTest         []string
		want              string // a program's name, "" for none, or "error"
	}{
		"the oracle, if preferred":        {"fast", "slow", oracleFirst, []string{"mine"}, "slow"},
		"the reference, if preferred":     {"fast", "slow", referenceFirst, []string{"mine"}, "fast"},
		"no oracle":                       {"fast", "", oracleFirst, []string{"mine"}, "fast"},
		"no reference":                    {"", "slow", referenceFirst, []string{"mine"}, "slow"},
		"neither":                         {"", "", oracleFirst, []string{"mine"}, ""},
		"the oracle alone is under test":  {"fast", "slow", oracleFirst, []string{"slow"}, "fast"},
		"the oracle is one of two":        {"fast", "slow", oracleFirst, []string{"slow", "mine"}, "slow"},
		"the reference is under test":     {"fast", "slow", referenceFirst, []string{"fast"}, "slow"},
		"the reference is one of two":     {"fast", "", oracleFirst, []string{"mine", "fast"}, ""},
		"a broken oracle":                 {"fast", "broken", oracleFirst, []string{"mine"}, "error"},
		"a missing oracle":                {"fast", "gone", oracleFirst, []string{"mine"}, "error"},
		"a broken reference":              {"broken", "", oracleFirst, []string{"mine"}, "error"},
		"a broken reference, and oracle":  {"broken", "slow", referenceFirst, []string{"mine"}, "slow"},
		"a broken one that is not needed": {"broken", "slow", oracleFirst, []string{"mine"}, "slow"},
	} {
		t.Run(name, func(t *testing.T) {
			p.Own.Reference, p.Own.Oracle = own(test.reference), own(test.oracle)
			var underTest []*runner.Job
			for _, name := range test.underTest {
				job, err := p.Prepare(t.Context(), name)
				if err != nil {
					t.Fatal(err)
				}
				underTest = append(underTest, job)
			}
			got := ""
			job, err := p.Trusted(t.Context(), test.preference, underTest...)
			if err != nil {
				got = "error"
			} else if job != nil {
				got = job.Name
			}
			if got != test.want {
				t.Errorf("got %q (%v), want %q", got, err, test.want)
			}
			if _, blamed := errors.AsType[*build.CompileError](err); blamed {
				t.Error("the error would be blamed on the submission")
			}
		})
	}
}
