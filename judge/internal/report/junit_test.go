package report

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/rules/verdict"
)

// soaked returns results of each command with s in every text that a user or a program chooses.
func soaked(s string) []Results {
	evidence := verdict.Evidence{Message: s, Hint: s, Diff: s, Stderr: s}
	replay := &verdict.Counterexample{Input: s, Expected: s, Got: s, Evidence: evidence}
	cases := []verdict.Case{
		{Name: s, Verdict: verdict.WA, Evidence: evidence, SubCase: &verdict.SubCase{Index: 1, Count: 2, Counterexample: replay}},
		{Name: s, Verdict: verdict.JE, Reason: s, Note: s, Evidence: evidence},
	}
	groups := []verdict.GroupScore{{Group: verdict.Group{Name: s}}}
	runs := []verdict.Run{
		{Problem: s, Submission: s, Verdict: verdict.JE, Cases: cases, Groups: groups},
		{Problem: s, Submission: s, Verdict: verdict.CE, Message: s, Groups: groups},
	}
	check := verify.Check{Problem: s, Subject: s, Faults: []string{s}, Warnings: []string{s}, Run: &runs[0]}
	check.Expected, check.Row = s, []verify.Cell{{Column: s, Verdict: verdict.WA, Unexpected: true}}
	timing := verify.Timing{Solution: s, Case: s, CPU: time.Second, Factor: 1}
	advice := verify.Check{Problem: s, Subject: s, Warnings: []string{s}, Advice: &verify.Advice{Accepted: timing, TooSlow: &timing}}
	rejected := verdict.Run{Problem: s, Submission: s, Verdict: verdict.WA, Cases: cases[:1], Groups: groups}
	class := Results{Command: "grade", Runs: append([]verdict.Run{rejected}, runs...), Problems: []string{s}}
	for _, run := range []*verdict.Run{&class.Runs[0], &class.Runs[1], &class.Runs[2], nil, nil} {
		mark := grade.Mark{Problem: s, File: s, Run: run, Note: s, InDoubt: len(class.Students) == 4}
		class.Students = append(class.Students, grade.Student{Name: s, ID: s, Late: true, Marks: []grade.Mark{mark}, Notes: []string{s}})
	}
	return []Results{{Command: "grade", Runs: runs}, Verified([]verify.Check{check, advice}), class}
}

func addAwkwardTexts(f *testing.F) {
	for _, s := range []string{
		"", "\n", "\x00\x1b[31m\xff\xc0", "\ufffe\uffff\xed\xa0\x80", "]]>&amp;<!--", `"><script>alert(1)</script>`,
		"</pre></style><img src=x>", "=1+1", " @SUM(A1)", "\t-2", "a;=1+1", "a,\"b\"\r\n=1",
	} {
		f.Add(s)
	}
}

func rendered(t *testing.T, render func(io.Writer, Results) error, results Results) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	if err := render(&out, results); err != nil {
		t.Fatal(err)
	}
	return &out
}

func FuzzJUnitIsValidXML(f *testing.F) {
	addAwkwardTexts(f)
	f.Fuzz(func(t *testing.T, s string) {
		for _, results := range soaked(s) {
			decoder := xml.NewDecoder(rendered(t, JUnit, results))
			var err error
			for err == nil {
				_, err = decoder.Token()
			}
			if !errors.Is(err, io.EOF) {
				t.Fatal(err)
			}
		}
	})
}

func TestJUnit(t *testing.T) {
	got := rendered(t, JUnit, Results{Command: "test", Runs: []verdict.Run{
		{Problem: "p", Submission: "a.c", Verdict: verdict.JE, Cases: []verdict.Case{
			{Name: "1", Verdict: verdict.AC, CPU: 2 * time.Millisecond},
			{Name: "2", Verdict: verdict.TLE, CPU: time.Second, Reason: "slow"},
			{Name: "3", Verdict: verdict.JE, Reason: "no answer"},
		}},
		{Problem: "p", Submission: "b.c", Verdict: verdict.CE, Message: "In main:\nb.c:1: error: no", Cases: []verdict.Case{
			{Name: "1", Verdict: verdict.Skip},
		}},
	}})
	want := `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="judge test" tests="5" failures="2" errors="1" time="1.002">
  <testsuite name="p/a.c" tests="3" failures="1" errors="1" time="1.002" skipped="0">
    <testcase classname="p/a.c" name="1" time="0.002"></testcase>
    <testcase classname="p/a.c" name="2" time="1.000">
      <failure message="TLE: slow" type="TLE">TLE: slow</failure>
    </testcase>
    <testcase classname="p/a.c" name="3" time="0.000">
      <error message="JE: no answer" type="JE">JE: no answer</error>
    </testcase>
  </testsuite>
  <testsuite name="p/b.c" tests="2" failures="1" errors="0" time="0.000" skipped="1">
    <testcase classname="p/b.c" name="(build)" time="0.000">
      <failure message="CE: b.c:1: error: no" type="CE">In main:&#xA;b.c:1: error: no</failure>
    </testcase>
    <testcase classname="p/b.c" name="1" time="0.000">
      <skipped message="not run"></skipped>
    </testcase>
  </testsuite>
</testsuites>
`
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got.String(), "\n")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
