package explain

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

// subject is the path of the program in testdata/subject, which TestMain builds once for all the tests.
var subject string

func TestMain(m *testing.M) {
	proc.Main()
	dir, err := os.MkdirTemp("", "explain-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	subject = filepath.Join(dir, "subject")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", subject, "./testdata/subject").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("cannot build the subject: %v\n%s", err, output))
	}
	m.Run()
}

// subCases is the T of the large inputs.
const subCases = 10_000

// The subject adds up lists of numbers. Each of these values triggers one of its bugs.
const (
	wrong          = 1001
	crash          = 1002
	hang           = 1003
	setsWrongState = 1004 // makes the sum wrong for a later list that has usesState
	usesState      = 1005
	sleep          = 1006
	slow           = 1007 // takes 2 ms
	setsHangState  = 1008 // makes it hang on a later list that has usesState
	extraLine      = 1009 // prints a line too many
	noOutput       = 1010 // prints nothing
	stopsReading   = 1011 // leaves the rest of its list unread
)

// A style is a way to write the input and the output. Its name is the subject's first argument.
type style struct {
	name   string
	format string // its format.txt, or "" if none can describe it
}

var (
	counted      = style{"counted", "T cases\nN\nN lines: A\n"}                       // a list starts with its length
	sentinel     = style{name: "sentinel"}                                            // a list ends with 0
	labelled     = style{"labelled", "T cases\nN\nN lines: A\n"}                      // "Case #1: 7"
	yesOrNo      = style{"yesOrNo", "T cases\nN\nN lines: A\n---\noutput varies"}     // NO, or YES and the sum if it is odd
	prefixSums   = style{"prefixSums", "T cases\nN\nN lines: A\n---\noutput N lines"} // a line for each value
	parities     = style{"parities", yesOrNo.format}                                  // 0 or 1 for each value
	someParities = style{"someParities", yesOrNo.format}                              // 0 or 1 for each value over 9, which no count foretells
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
			sum += value
			if s == prefixSums {
				fmt.Fprintln(&out, sum)
			}
			if s == parities || s == someParities && value > 9 {
				fmt.Fprintln(&out, sum&1)
			}
		}
		switch s {
		case sentinel:
			fmt.Fprintln(&in, 0)
		case labelled:
			fmt.Fprintf(&out, "Case #%d: ", k+1)
		case prefixSums, parities, someParities:
			continue
		case yesOrNo:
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

// lists returns n lists of varying length, in which list number k starts with special[k], if there is one.
func lists(n int, special map[int]int) [][]int {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([][]int, n)
	for k := range all {
		for range 1 + random.IntN(4) {
			all[k] = append(all[k], 1+random.IntN(900))
		}
		if value, ok := special[k+1]; ok {
			all[k][0] = value
		}
	}
	return all
}

func everywhere(n, value int) map[int]int {
	special := map[int]int{}
	for k := range n {
		special[k+1] = value
	}
	return special
}

// subjectJob returns a job that runs the subject. mode is "faulty" or "right".
func subjectJob(t *testing.T, s style, mode string) runner.Job {
	program, err := build.Shell(fmt.Sprintf("exec '%s' %s %s", subject, s.name, mode))
	if err != nil {
		t.Fatal(err)
	}
	return runner.Job{Program: program, Terms: runner.Terms{TimeLimit: 600 * time.Millisecond, MemoryLimit: 256 << 20, OutputLimit: 64 << 20}}
}

// cutSource says whether Explain is given a format.txt or a reference to cut the case by.
type cutSource struct{ format, reference bool }

// newFailure describes a case on which the faulty subject gets the verdict v.
func newFailure(t *testing.T, s style, source cutSource, v verdict.Verdict, input, answer string) Failure {
	failure := Failure{
		Runner: runner.New(runner.Options{}), Job: subjectJob(t, s, "faulty"), Verdict: v,
		Input: casefile.Bytes([]byte(input)), Answer: casefile.Bytes([]byte(answer)),
	}
	if source.format {
		spec, err := format.Parse("format.txt", []byte(s.format))
		if err != nil {
			t.Fatal(err)
		}
		failure.Format = spec
	}
	if source.reference {
		failure.Reference = func(context.Context) (runner.Job, error) { return subjectJob(t, s, "right"), nil }
	}
	return failure
}

func TestNamesTheSubCase(t *testing.T) {
	all := []cutSource{{format: true}, {reference: true}, {}}
	inferring := all[1:]
	for name, test := range map[string]struct {
		style   style
		sources []cutSource
		verdict verdict.Verdict
		special map[int]int
		index   int
		after   []int
	}{
		"wrong answer":                       {counted, all, verdict.WA, map[int]int{6001: wrong, 9000: wrong}, 6001, nil},
		"first":                              {counted, all, verdict.WA, map[int]int{1: wrong}, 1, nil},
		"last":                               {counted, all, verdict.WA, map[int]int{subCases: wrong}, subCases, nil},
		"crash after a WA":                   {counted, all, verdict.RE, map[int]int{5: wrong, 6001: crash}, 6001, nil},
		"hang":                               {counted, []cutSource{{format: true}, {}}, verdict.TLE, map[int]int{6001: hang}, 6001, nil},
		"sleep":                              {counted, all[:1], verdict.TLE, map[int]int{6001: sleep}, 6001, nil},
		"carried state":                      {counted, all, verdict.WA, map[int]int{17: setsWrongState, 6001: usesState}, 6001, []int{17}},
		"carried state that hangs":           {counted, all[:1], verdict.TLE, map[int]int{17: setsHangState, 6001: usesState}, 6001, []int{17}},
		"a line too many":                    {counted, all, verdict.WA, map[int]int{6001: extraLine}, 6001, nil},
		"labelled answers":                   {labelled, all, verdict.WA, map[int]int{6001: wrong}, 6001, nil},
		"many lines of output":               {prefixSums, all, verdict.WA, map[int]int{6001: wrong}, 6001, nil},
		"an answer left out":                 {yesOrNo, all, verdict.WA, map[int]int{6001: noOutput}, 6001, nil},
		"answers of two lengths, many wrong": {yesOrNo, all, verdict.WA, everywhere(subCases, wrong), 1, nil},
		"every one crashes":                  {counted, all, verdict.RE, everywhere(subCases, crash), 1, nil},
		"no shape: wrong answer":             {sentinel, inferring, verdict.WA, map[int]int{6001: wrong}, 6001, nil},
		"no shape: crash":                    {sentinel, inferring, verdict.RE, map[int]int{6001: crash}, 6001, nil},
		"no shape: hang":                     {sentinel, all[2:], verdict.TLE, map[int]int{6001: hang}, 6001, nil},
		"no shape: carried state":            {sentinel, all[2:], verdict.WA, map[int]int{17: setsWrongState, 6001: usesState}, 6001, []int{17}},
	} {
		for _, source := range test.sources {
			t.Run(fmt.Sprintf("%s/%+v", name, source), func(t *testing.T) {
				t.Parallel()
				whole := lists(subCases, test.special)
				input, answer := test.style.write(whole...)
				got, note := Explain(t.Context(), newFailure(t, test.style, source, test.verdict, input, answer))
				if got == nil {
					t.Fatalf("no sub-case: %s", note)
				}
				var small [][]int
				for _, k := range append(test.after, test.index) {
					small = append(small, whole[k-1])
				}
				want := &verdict.SubCase{Index: test.index, Count: subCases, Inferred: !source.format, After: test.after, Counterexample: &verdict.Counterexample{Verdict: test.verdict}}
				want.Counterexample.Input, want.Counterexample.Expected = test.style.write(small...)
				want.Counterexample.Got, want.Counterexample.Evidence = got.Counterexample.Got, got.Counterexample.Evidence
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		}
	}
}

func TestSaysWhyNoSubCaseIsNamed(t *testing.T) {
	slowInput, slowAnswer := counted.write(lists(450, everywhere(450, slow))...)
	rightInput, rightAnswer := counted.write(lists(20, nil)...)
	for name, test := range map[string]struct {
		source        cutSource
		verdict       verdict.Verdict
		input, answer string
		want          string
	}{
		"slow in total":     {cutSource{}, verdict.TLE, slowInput, slowAnswer, "too slow only in total"},
		"not reproducible":  {cutSource{format: true}, verdict.WA, rightInput, rightAnswer, errUnsteady.Error()},
		"no count":          {cutSource{}, verdict.WA, "1 2\n", "3\n", layout.ErrNoCount.Error()},
		"a length, not a T": {cutSource{}, verdict.WA, "3\n1 2 3\n", "6\n", layout.ErrNoCount.Error()},
		"one list, sorted":  {cutSource{}, verdict.WA, "4\n9\n7\n8\n6\n", "6\n7\n8\n9\n", layout.ErrNoCount.Error()},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, note := Explain(t.Context(), newFailure(t, counted, test.source, test.verdict, test.input, test.answer))
			if got != nil || !strings.Contains(note, test.want) {
				t.Errorf("got %+v and %q, want no sub-case and %q", got, note, test.want)
			}
		})
	}
}

// With few sub-cases, a wrong cut can fit by chance and its parts can pass by luck. In each file, the second list fails.
func TestFewSubCases(t *testing.T) {
	for name, test := range map[string]struct {
		style   style
		source  cutSource
		verdict verdict.Verdict
		lists   [][]int
	}{
		"a crash in no known shape":    {sentinel, cutSource{}, verdict.RE, [][]int{{76, 70}, {crash, 78}, {5, 6, 7, 8}}},
		"lines that divide by chance":  {sentinel, cutSource{}, verdict.WA, [][]int{{4}, {wrong, 2, 3}}},
		"a wrong cut that hides it":    {sentinel, cutSource{reference: true}, verdict.RE, [][]int{{4}, {crash, 2, 3}}},
		"a wrong cut, right by luck":   {sentinel, cutSource{reference: true}, verdict.RE, [][]int{{7}, {crash, -crash, 3, 4, 5}}},
		"an answer left out, a format": {yesOrNo, cutSource{format: true}, verdict.WA, [][]int{{2}, {noOutput}, {3}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			input, answer := test.style.write(test.lists...)
			got, note := Explain(t.Context(), newFailure(t, test.style, test.source, test.verdict, input, answer))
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
	input, answer := prefixSums.write([]int{1, 2}, []int{3, noOutput}, []int{4, 5}, []int{6})
	failure := newFailure(t, prefixSums, cutSource{format: true}, verdict.WA, input, answer)
	failure.Format, _ = format.Parse("format.txt", []byte(yesOrNo.format))
	if got, note := Explain(t.Context(), failure); got == nil || got.Index != 2 || got.Counterexample.Expected != "3\n1013\n" {
		t.Errorf("got %+v and %q, want sub-case 2 with both its lines", got, note)
	}
}

func TestACrashThatCannotBeCutOutIsNotShown(t *testing.T) {
	input, answer := sentinel.write([]int{1, 2}, []int{crash}, []int{crash, 4, 5})
	got, note := Explain(t.Context(), newFailure(t, sentinel, cutSource{}, verdict.RE, input, answer))
	if got != nil || !strings.Contains(note, errInputCut.Error()) {
		t.Errorf("got %+v and %q, want %q", got, note, errInputCut)
	}
}

// The subject takes the lines that it left unread in the first list as the start of the second, and happens
// to end at the file's last line. So probing would suggest a wrong cut here.
func TestPrefersTheCutThatLeavesTheOthersRight(t *testing.T) {
	input, answer := counted.write([]int{stopsReading, 5, 2}, []int{5, 1, 19})
	got, note := Explain(t.Context(), newFailure(t, counted, cutSource{}, verdict.WA, input, answer))
	if want, _ := counted.write([]int{stopsReading, 5, 2}); got == nil || got.Counterexample.Input != want {
		t.Errorf("got %+v and %q, want the input %q", got, note, want)
	}
}

// The second answer, 19, is right for the last two lines (1, 19) and for the last four (3, -1, 1, 19).
// So two cuts are believable, and Explain must choose the right one or none.
func TestAnAmbiguousCutGivesNoWrongFinding(t *testing.T) {
	input, answer := counted.write([]int{stopsReading, 5, 2}, []int{-1, 1, 19})
	got, note := Explain(t.Context(), newFailure(t, counted, cutSource{}, verdict.WA, input, answer))
	if want, _ := counted.write([]int{stopsReading, 5, 2}); got != nil && got.Counterexample.Input != want {
		t.Errorf("got %+v and %q, want the input %q or nothing", got.Counterexample, note, want)
	}
}

func TestUnreadLinesAreCarriedOver(t *testing.T) {
	input, answer := counted.write([]int{stopsReading, 5, -5}, []int{60}, []int{84, 7})
	got, note := Explain(t.Context(), newFailure(t, counted, cutSource{}, verdict.WA, input, answer))
	if got == nil || got.Index != 2 || !cmp.Equal(got.After, []int{1}) {
		t.Errorf("got %+v and %q, want 2 after 1", got, note)
	}
}
