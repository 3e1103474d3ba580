package stress

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/harness/harnesstest"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

// evenChecker accepts any even number.
const evenChecker = `package main
import ("fmt"; "os")
func main() {
	var got int
	output, _ := os.Open(os.Args[2])
	fmt.Fscan(output, &got)
	if got == 0 { os.Exit(3) }
	if got%2 != 0 { fmt.Fprintln(os.Stderr, "wrong answer"); os.Exit(1) }
}`

func TestWhoIsWrong(t *testing.T) {
	p := harnesstest.Open(t, map[string]string{
		"problems/p/problem.toml":            "time_limit = 0.3\nprotocol = 'testlib'\nchecker = 'tools/even'",
		"problems/p/tools/even/main.go":      evenChecker,
		"problems/p/solutions/two/main.go":   harnesstest.Program("2"),
		"problems/p/solutions/four/main.go":  harnesstest.Program("4"),
		"problems/p/solutions/odd/main.go":   harnesstest.Program("3"),
		"problems/p/solutions/zero/main.go":  harnesstest.Program("0"),
		"problems/p/solutions/crash/main.go": harnesstest.Program("1 / (n - n)"),
		"problems/p/solutions/hang/main.go":  harnesstest.Program("func() int { for {} }()"),
	}, harness.Options{})
	prepare := func(t *testing.T, name string, checked bool) *runner.Job {
		if name == "" {
			return nil
		}
		job, err := p.Prepare(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		if !checked {
			job.Checker = nil
		}
		return job
	}
	type result struct {
		Verdict  verdict.Verdict
		Answer   verdict.AnswerKind // of a rejection
		TooLarge bool
		Err      string // its first words
	}
	for name, test := range map[string]struct {
		program, oracle string
		checked         bool
		want            result
	}{
		"the same answer":             {"two", "two", false, result{Verdict: verdict.AC}},
		"another answer":              {"four", "two", false, result{Verdict: verdict.WA}},
		"the program crashes":         {"crash", "two", false, result{Verdict: verdict.RE}},
		"the program hangs":           {"hang", "two", false, result{Verdict: verdict.TLE}},
		"the oracle is too slow":      {"crash", "hang", false, result{Verdict: verdict.Skip, TooLarge: true}},
		"the oracle crashes":          {"two", "crash", false, result{Err: "the oracle crash"}},
		"no oracle, any output":       {"odd", "", false, result{Verdict: verdict.AC}},
		"no oracle, a crash":          {"crash", "", false, result{Verdict: verdict.RE, Answer: verdict.NoAnswer}},
		"a checker allows another":    {"four", "two", true, result{Verdict: verdict.AC}},
		"a checker rejects":           {"odd", "two", true, result{Verdict: verdict.WA}},
		"a checker, and no oracle":    {"odd", "", true, result{Verdict: verdict.WA}},
		"a checker fails":             {"zero", "two", true, result{Err: "cannot judge zero:"}},
		"a checker fails, no oracle":  {"zero", "", true, result{Err: "cannot judge zero:"}},
		"a checker, and only a crash": {"crash", "", true, result{Verdict: verdict.RE}},
	} {
		t.Run(name, func(t *testing.T) {
			judge := (&Test{Program: prepare(t, test.program, test.checked), Oracle: prepare(t, test.oracle, test.checked), Problem: p}).newJudge()
			defer judge.Close()
			outcome, err := judge.Try(t.Context(), search.Attempt{Input: []byte("1\n")})
			got := result{Verdict: outcome.Verdict, TooLarge: outcome.TooLarge}
			if err != nil {
				got = result{Err: strings.Join(strings.Fields(err.Error())[:3], " ")}
			} else if outcome.Verdict.Rejected() {
				got.Answer = outcome.Counterexample().Answer
				if outcome.Program.Name != test.program {
					t.Errorf("%s is blamed", outcome.Program.Name)
				}
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
