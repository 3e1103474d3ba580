package explain

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

// The subject in testdata sums lists of numbers. These values set off its faults.
const (
	wrong    = 1001
	crash    = 1002
	hang     = 1003
	poison   = 1004 // makes a later victim wrong
	victim   = 1005
	sleeper  = 1006
	slow     = 1007 // takes 2 ms
	venom    = 1008 // makes a later victim hang
	extra    = 1009 // prints a line too many
	silent   = 1010 // prints nothing
	hasty    = 1011 // leaves the rest of its list unread
	subCases = 10_000
)

// A style is a layout that the subject can read, named by the subject's argument.
type style struct {
	name   string
	format string // "" if the language cannot say it
}

var (
	counted   = style{"counted", "T cases\nN\nN lines: A\n"}
	sentinel  = style{name: "sentinel"}
	labelled  = style{"labelled", "T cases\nN\nN lines: A\n"}
	witnessed = style{"witnessed", "T cases\nN\nN lines: A\n---\noutput varies"}
	running   = style{"running", "T cases\nN\nN lines: A\n---\noutput N lines"}
)

// write returns a file of lists in this style, and its answers.
func (s style) write(lists ...[]int) (input, answer string) {
	var in, out strings.Builder
	fmt.Fprintln(&in, len(lists))
	for k, list := range lists {
		if s != sentinel {
			fmt.Fprintln(&in, len(list))
		}
		sum := 0
		for _, value := range list {
			fmt.Fprintln(&in, value)
			if sum += value; s == running {
				fmt.Fprintln(&out, sum)
			}
		}
		switch s {
		case sentinel:
			fmt.Fprintln(&in, 0)
		case labelled:
			fmt.Fprintf(&out, "Case #%d: ", k+1)
		case running:
			continue
		case witnessed:
			if sum%2 == 0 {
				fmt.Fprintln(&out, "NO")
				continue
			}
			fmt.Fprintln(&out, "YES")
		}
		fmt.Fprintln(&out, sum)
	}
	return in.String(), out.String()
}

// lists returns n lists of varying length, with the given values planted in the numbered ones.
func lists(n int, planted map[int]int) [][]int {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([][]int, n)
	for k := range all {
		for range 1 + random.IntN(4) {
			all[k] = append(all[k], 1+random.IntN(900))
		}
		if value, ok := planted[k+1]; ok {
			all[k][0] = value
		}
	}
	return all
}

func everywhere(n, value int) map[int]int {
	planted := map[int]int{}
	for k := range n {
		planted[k+1] = value
	}
	return planted
}

type fixture struct {
	runner *runner.Runner
	binary string
}

func newFixture(t *testing.T) fixture {
	languages, err := build.LoadLanguages("")
	if err != nil {
		t.Fatal(err)
	}
	source, _ := filepath.Abs(filepath.Join("testdata", "subject.c"))
	program, err := build.New(build.Options{CacheDir: t.TempDir(), Languages: languages}).Build(t.Context(), build.Source{Path: source})
	if err != nil {
		t.Fatal(err)
	}
	return fixture{runner.New(runner.Options{}), program.Command(256 << 20).Args[0]}
}

func (f fixture) job(t *testing.T, s style, mode string) runner.Job {
	program, err := build.Shell(fmt.Sprintf("exec '%s' %s %s", f.binary, s.name, mode))
	if err != nil {
		t.Fatal(err)
	}
	return runner.Job{Program: program, Terms: runner.Terms{TimeLimit: 600 * time.Millisecond, MemoryLimit: 256 << 20, OutputLimit: 64 << 20}}
}

// aid is what the search has to go on.
type aid struct{ format, reference bool }

func (f fixture) failure(t *testing.T, s style, help aid, v verdict.Verdict, input, answer string) Failure {
	failure := Failure{
		Runner: f.runner, Job: f.job(t, s, "faulty"), Verdict: v,
		Input: casefile.Bytes([]byte(input)), Answer: casefile.Bytes([]byte(answer)),
	}
	if help.format {
		var err error
		if failure.Format, err = format.Parse("format.txt", []byte(s.format)); err != nil {
			t.Fatal(err)
		}
	}
	if help.reference {
		failure.Reference = func(context.Context) (runner.Job, error) { return f.job(t, s, "right"), nil }
	}
	return failure
}

func TestNamesTheSubCase(t *testing.T) {
	f := newFixture(t)
	all := []aid{{format: true}, {reference: true}, {}}
	inferring := all[1:]
	for name, test := range map[string]struct {
		style   style
		aids    []aid
		verdict verdict.Verdict
		planted map[int]int
		index   int
		after   []int
	}{
		"wrong answer":                       {counted, all, verdict.WA, map[int]int{6001: wrong, 9000: wrong}, 6001, nil},
		"first":                              {counted, all, verdict.WA, map[int]int{1: wrong}, 1, nil},
		"last":                               {counted, all, verdict.WA, map[int]int{subCases: wrong}, subCases, nil},
		"crash after a WA":                   {counted, all, verdict.RE, map[int]int{5: wrong, 6001: crash}, 6001, nil},
		"hang":                               {counted, []aid{{format: true}, {}}, verdict.TLE, map[int]int{6001: hang}, 6001, nil},
		"sleep":                              {counted, all[:1], verdict.TLE, map[int]int{6001: sleeper}, 6001, nil},
		"leak":                               {counted, all, verdict.WA, map[int]int{17: poison, 6001: victim}, 6001, []int{17}},
		"leak that hangs":                    {counted, all[:1], verdict.TLE, map[int]int{17: venom, 6001: victim}, 6001, []int{17}},
		"a line too many":                    {counted, all, verdict.WA, map[int]int{6001: extra}, 6001, nil},
		"labelled answers":                   {labelled, all, verdict.WA, map[int]int{6001: wrong}, 6001, nil},
		"many lines of output":               {running, all, verdict.WA, map[int]int{6001: wrong}, 6001, nil},
		"an answer left out":                 {witnessed, all, verdict.WA, map[int]int{6001: silent}, 6001, nil},
		"answers of two lengths, many wrong": {witnessed, all, verdict.WA, everywhere(subCases, wrong), 1, nil},
		"every one crashes":                  {counted, all, verdict.RE, everywhere(subCases, crash), 1, nil},
		"no shape: wrong answer":             {sentinel, inferring, verdict.WA, map[int]int{6001: wrong}, 6001, nil},
		"no shape: crash":                    {sentinel, inferring, verdict.RE, map[int]int{6001: crash}, 6001, nil},
		"no shape: hang":                     {sentinel, all[2:], verdict.TLE, map[int]int{6001: hang}, 6001, nil},
		"no shape: leak":                     {sentinel, all[2:], verdict.WA, map[int]int{17: poison, 6001: victim}, 6001, []int{17}},
	} {
		for _, help := range test.aids {
			t.Run(fmt.Sprintf("%s/%+v", name, help), func(t *testing.T) {
				t.Parallel()
				whole := lists(subCases, test.planted)
				input, answer := test.style.write(whole...)
				got, note := Explain(t.Context(), f.failure(t, test.style, help, test.verdict, input, answer))
				if got == nil {
					t.Fatalf("no sub-case: %s", note)
				}
				var small [][]int
				for _, k := range append(test.after, test.index) {
					small = append(small, whole[k-1])
				}
				want := &verdict.SubCase{Index: test.index, Count: subCases, Inferred: !help.format, After: test.after, Counterexample: &verdict.Counterexample{Verdict: test.verdict}}
				want.Counterexample.Input, want.Counterexample.Expected = test.style.write(small...)
				want.Counterexample.Got, want.Counterexample.Evidence = got.Counterexample.Got, got.Counterexample.Evidence
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		}
	}
}

func TestSaysWhyNoSubCaseIsToBlame(t *testing.T) {
	f := newFixture(t)
	slowInput, slowAnswer := counted.write(lists(450, everywhere(450, slow))...)
	rightInput, rightAnswer := counted.write(lists(20, nil)...)
	for name, test := range map[string]struct {
		help          aid
		verdict       verdict.Verdict
		input, answer string
		want          string
	}{
		"slow in total":     {aid{}, verdict.TLE, slowInput, slowAnswer, "too slow only in total"},
		"not reproducible":  {aid{format: true}, verdict.WA, rightInput, rightAnswer, string(errUnsteady)},
		"no count":          {aid{}, verdict.WA, "1 2\n", "3\n", string(errNoCount)},
		"a length, not a T": {aid{}, verdict.WA, "3\n1 2 3\n", "6\n", string(errNoCount)},
		"one list, sorted":  {aid{}, verdict.WA, "4\n9\n7\n8\n6\n", "6\n7\n8\n9\n", string(errNoCuts)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, note := Explain(t.Context(), f.failure(t, counted, test.help, test.verdict, test.input, test.answer))
			if got != nil || !strings.Contains(note, test.want) {
				t.Errorf("got %+v and %q, want no sub-case and %q", got, note, test.want)
			}
		})
	}
}

// Among few sub-cases, wrong cuts fit by chance and pass by luck.
func TestFewSubCases(t *testing.T) {
	f := newFixture(t)
	for name, test := range map[string]struct {
		style   style
		help    aid
		verdict verdict.Verdict
		lists   [][]int
	}{
		"a crash in no known shape":    {sentinel, aid{}, verdict.RE, [][]int{{76, 70}, {crash, 78}, {5, 6, 7, 8}}},
		"lines that divide by chance":  {sentinel, aid{}, verdict.WA, [][]int{{4}, {wrong, 2, 3}}},
		"a wrong cut that hides it":    {sentinel, aid{reference: true}, verdict.RE, [][]int{{4}, {crash, 2, 3}}},
		"a wrong cut, right by luck":   {sentinel, aid{reference: true}, verdict.RE, [][]int{{7}, {crash, -crash, 3, 4, 5}}},
		"an answer left out, a format": {witnessed, aid{format: true}, verdict.WA, [][]int{{2}, {silent}, {3}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			input, answer := test.style.write(test.lists...)
			got, note := Explain(t.Context(), f.failure(t, test.style, test.help, test.verdict, input, answer))
			if got == nil {
				t.Fatalf("no sub-case: %s", note)
			}
			input, answer = test.style.write(test.lists[1])
			if got.Index != 2 || got.After != nil || got.Counterexample.Input != input || got.Counterexample.Expected != answer {
				t.Errorf("got %+v with %+v, want the second alone", got, got.Counterexample)
			}
		})
	}
}

func TestMissingLinesAreNotBlamedOnTheNext(t *testing.T) {
	input, answer := running.write([]int{1, 2}, []int{3, silent}, []int{4, 5}, []int{6})
	failure := newFixture(t).failure(t, running, aid{format: true}, verdict.WA, input, answer)
	failure.Format, _ = format.Parse("format.txt", []byte(witnessed.format))
	if got, note := Explain(t.Context(), failure); got != nil || !strings.Contains(note, string(errNoAnswers)) {
		t.Errorf("got %+v and %q, want %q", got, note, errNoAnswers)
	}
}

func TestSaysWhereACrashBeginsThatCannotBeCutOut(t *testing.T) {
	input, answer := sentinel.write([]int{1, 2}, []int{crash}, []int{crash, 4, 5})
	got, note := Explain(t.Context(), newFixture(t).failure(t, sentinel, aid{}, verdict.RE, input, answer))
	if got != nil || !strings.Contains(note, "is set to 2,") {
		t.Errorf("got %+v and %q, want only that it begins at 2", got, note)
	}
}

// The lines that the first list leaves unread make a list with the second, so the program reads this file to its end.
func TestPrefersTheCutThatLeavesTheOthersRight(t *testing.T) {
	input, answer := counted.write([]int{hasty, 5, 2}, []int{5, 1, 19})
	got, note := Explain(t.Context(), newFixture(t).failure(t, counted, aid{}, verdict.WA, input, answer))
	if want, _ := counted.write([]int{hasty, 5, 2}); got == nil || got.Counterexample.Input != want {
		t.Errorf("got %+v and %q, want the input %q", got, note, want)
	}
}

// The answer 19 is right for the last two lines as well as for the last four.
func TestRivalCutsAreNoFinding(t *testing.T) {
	input, answer := counted.write([]int{hasty, 5, 2}, []int{-1, 1, 19})
	got, note := Explain(t.Context(), newFixture(t).failure(t, counted, aid{}, verdict.WA, input, answer))
	if want, _ := counted.write([]int{hasty, 5, 2}); got != nil && got.Counterexample.Input != want {
		t.Errorf("got %+v and %q, want the input %q or nothing", got.Counterexample, note, want)
	}
}

func TestUnreadLinesAreCarriedOver(t *testing.T) {
	input, answer := counted.write([]int{hasty, 5, -5}, []int{60}, []int{84, 7})
	got, note := Explain(t.Context(), newFixture(t).failure(t, counted, aid{}, verdict.WA, input, answer))
	if got == nil || got.Index != 2 || !cmp.Equal(got.After, []int{1}) {
		t.Errorf("got %+v and %q, want 2 after 1", got, note)
	}
}
