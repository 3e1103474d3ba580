package compare

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/harness/harnesstest"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

// bestEvenChecker asks for an even number that is as large as the answer, give or take its sign.
// Like a real checker, it fails if the output is better than the answer.
const bestEvenChecker = `package main
import ("fmt"; "os")
func read(path string) (n int) { file, _ := os.Open(path); fmt.Fscan(file, &n); return max(n, -n) }
func main() {
	got, want := read(os.Args[2]), read(os.Args[3])
	if got%2 != 0 || got < want { fmt.Fprintln(os.Stderr, "wrong answer"); os.Exit(1) }
	if got > want { os.Exit(3) }
}`

// fixture is a problem with a checker, and programs named after what they do.
type fixture struct{ *harness.Problem }

func newFixture(t *testing.T) fixture {
	files := map[string]string{
		"problems/p/problem.toml":       "time_limit = 0.3\nprotocol = 'testlib'\nchecker = 'tools/even'",
		"problems/p/tools/even/main.go": bestEvenChecker,
	}
	for name, expression := range map[string]string{
		"2": "2", "-2": "-2", "3": "3", "4": "4", "9": "9", "crash": "1 / (n - n)", "hang": "func() int { for {} }()",
	} {
		files["problems/p/solutions/"+name+"/main.go"] = harnesstest.Program(expression)
	}
	return fixture{harnesstest.Open(t, files, harness.Options{})}
}

// compare returns the comparison of two programs. The oracle may be "".
func (f fixture) compare(t *testing.T, oldName, newName, oracle string, checked bool) *Comparison {
	p := *f.Problem
	if !checked {
		p.Own.Checker = nil
	}
	if oracle != "" {
		source, err := p.Harness.Locate(t.Context(), p.Stored, oracle)
		p.Own.Oracle = &harness.OwnProgram{Name: oracle, Source: source, Missing: err}
	}
	p.Cases = []casefile.Case{{Name: "unused"}}
	c, err := New(t.Context(), &p, oldName, newName)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func try(t *testing.T, c *Comparison, answerTime time.Duration) search.Outcome {
	both := c.newPair()
	defer both.Close()
	outcome, err := both.Try(t.Context(), search.Attempt{Input: []byte("1\n"), AnswerTime: answerTime})
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestWhichProgramIsRejected(t *testing.T) {
	f := newFixture(t)
	for name, test := range map[string]struct {
		old, new   string
		checked    bool
		answerTime time.Duration
		want       string
	}{
		"the same answer":                  {"2", "2", false, 0, "AC"},
		"different answers":                {"2", "4", false, 0, "WA of new against old"},
		"NEW crashes":                      {"2", "crash", false, 0, "RE of new against old"},
		"NEW hangs":                        {"2", "hang", false, 0, "TLE of new against old"},
		"OLD crashes":                      {"crash", "2", false, 0, "RE of old against new"},
		"both crash":                       {"crash", "crash", false, 0, "SKIP"},
		"OLD crashes, NEW is too slow":     {"crash", "hang", false, 0, "SKIP, too large"},
		"OLD is too slow":                  {"hang", "2", false, 0, "SKIP, too large"},
		"OLD is too slow, NEW crashes":     {"hang", "crash", false, 0, "RE of new"},
		"OLD is stopped early":             {"hang", "crash", false, 100 * time.Millisecond, "SKIP, too large"},
		"two right answers":                {"2", "-2", true, 0, "AC"},
		"NEW's answer is worse":            {"4", "2", true, 0, "WA of new against old"},
		"OLD's answer is worse":            {"2", "4", true, 0, "WA of old against new"},
		"NEW's is invalid, but seems best": {"2", "9", true, 0, "WA of new against old"},
		"OLD's is invalid, but seems best": {"9", "2", true, 0, "WA of old against new"},
		"the same invalid answer":          {"3", "3", true, 0, "SKIP"},
		"two invalid answers":              {"3", "9", true, 0, "SKIP"},
	} {
		t.Run(name, func(t *testing.T) {
			c := f.compare(t, test.old, test.new, "", test.checked)
			outcome := try(t, c, test.answerTime)
			got := string(outcome.Verdict)
			if outcome.Verdict.Rejected() {
				got += map[*runner.Job]string{c.old: " of old", c.new: " of new"}[outcome.Program]
				got += map[*runner.Job]string{c.old: " against old", c.new: " against new"}[outcome.AnsweredBy]
			} else if outcome.TooLarge {
				got += ", too large"
			}
			if got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

// blamed is what a Finding says of its example.
type blamed struct {
	Wrong         WrongProgram
	Expected, Got string
	Answer        verdict.AnswerKind
}

func blamedIn(f *Finding) blamed {
	return blamed{f.Wrong, strings.TrimSpace(f.Example.Expected), strings.TrimSpace(f.Example.Got), f.Example.Answer}
}

func TestWhoIsBlamedForADifference(t *testing.T) {
	f := newFixture(t)
	for name, test := range map[string]struct {
		old, new, oracle string
		want             blamed
	}{
		"the oracle agrees with OLD":     {"2", "4", "2", blamed{NewWrong, "2", "4", verdict.TrustedAnswer}},
		"the oracle agrees with NEW":     {"2", "4", "4", blamed{OldWrong, "4", "2", verdict.TrustedAnswer}},
		"the oracle agrees with neither": {"2", "4", "3", blamed{BothWrong, "3", "4", verdict.TrustedAnswer}},
		"a crash beside a wrong answer":  {"crash", "4", "3", blamed{BothWrong, "3", "4", verdict.TrustedAnswer}},
		"the oracle has no answer":       {"2", "4", "hang", blamed{"", "2", "4", verdict.UnconfirmedAnswer}},
		"the oracle is missing":          {"2", "4", "gone", blamed{"", "2", "4", verdict.UnconfirmedAnswer}},
		"no oracle":                      {"2", "4", "", blamed{"", "2", "4", verdict.UnconfirmedAnswer}},
		"no oracle, OLD crashes":         {"crash", "4", "", blamed{OldWrong, "4", "", verdict.UnconfirmedAnswer}},
		"no oracle, NEW crashes":         {"2", "crash", "", blamed{NewWrong, "2", "", verdict.UnconfirmedAnswer}},
		"no answer from anyone":          {"hang", "crash", "", blamed{NewWrong, "", "", verdict.NoAnswer}},
	} {
		t.Run(name, func(t *testing.T) {
			c := f.compare(t, test.old, test.new, test.oracle, false)
			finding := c.assignBlame(t.Context(), try(t, c, 0))
			if diff := cmp.Diff(test.want, blamedIn(finding)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if finding.Savable() != (test.want.Answer != verdict.NoAnswer) {
				t.Errorf("Savable is %t", finding.Savable())
			}
		})
	}
}

func TestASmallerExampleMustShowTheStoredCasesBug(t *testing.T) {
	f := newFixture(t)
	storedExample := &verdict.Counterexample{Expected: "stored", Got: "stored"}
	for name, test := range map[string]struct {
		wrong        WrongProgram // on the stored case, with a WA
		new, oracle  string
		want         blamed
		savesSmaller bool
	}{
		"the stored case blames NEW":    {NewWrong, "4", "", blamed{NewWrong, "2", "4", verdict.UnconfirmedAnswer}, false},
		"the stored case blames OLD":    {OldWrong, "4", "", blamed{OldWrong, "4", "2", verdict.UnconfirmedAnswer}, false},
		"the stored case blames both":   {BothWrong, "4", "", blamed{BothWrong, "stored", "stored", verdict.TrustedAnswer}, false},
		"the oracle blames the same":    {NewWrong, "4", "2", blamed{NewWrong, "2", "4", verdict.TrustedAnswer}, true},
		"the oracle blames the other":   {NewWrong, "4", "4", blamed{NewWrong, "stored", "stored", verdict.TrustedAnswer}, false},
		"the example fails another way": {NewWrong, "crash", "2", blamed{NewWrong, "stored", "stored", verdict.TrustedAnswer}, false},
	} {
		t.Run(name, func(t *testing.T) {
			c := f.compare(t, "2", test.new, test.oracle, false)
			stored := &Finding{
				Verdict: verdict.WA, Wrong: test.wrong, FromOld: test.wrong == OldWrong,
				Case: &verdict.Case{Hidden: true}, Example: storedExample, savable: storedExample,
			}
			finding := c.withExample(t.Context(), stored, try(t, c, 0))
			if diff := cmp.Diff(test.want, blamedIn(finding)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if smaller := finding.savable != storedExample; smaller != test.savesSmaller || smaller && !finding.savable.Hidden {
				t.Errorf("it would save %+v", finding.savable)
			}
		})
	}
}
