package explain

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

// Each of these answers also reads as "K, then K lines", with other lengths. In each file, the second list fails.
func TestAnswersOfZerosAndOnes(t *testing.T) {
	for name, test := range map[string]struct {
		style   style
		verdict verdict.Verdict
		lists   [][]int
	}{
		"a count gives the lines":       {parities, verdict.WA, [][]int{{20}, {wrong}, {11, 12, 13}}},
		"no count does":                 {someParities, verdict.WA, [][]int{{20, 4}, {wrong}, {11, 12, 13}}},
		"no count does, and a crash":    {someParities, verdict.RE, [][]int{{20, 4}, {11, crash, 12}, {2, 13}}},
		"a count does, and none prints": {parities, verdict.WA, [][]int{{11}, {noOutput, 11}, {11, 13}}},
	} {
		for _, source := range []cutSource{{}, {format: true}} {
			input, answer := test.style.write(test.lists...)
			got, note := Explain(t.Context(), newFailure(t, test.style, source, test.verdict, input, answer))
			input, answer = test.style.write(test.lists[1])
			if got == nil || got.Index != 2 || got.Counterexample.Input != input || got.Counterexample.Expected != answer {
				t.Errorf("%s, %+v: got %+v and %q, want the second with the answer %q", name, source, got, note, answer)
			}
		}
	}
}

func TestAnAnswerThatIsOnlyPossibleIsNotShown(t *testing.T) {
	input, answer := someParities.write([]int{crash, 4}, []int{crash, 11}, []int{2, crash, 13})
	got, note := Explain(t.Context(), newFailure(t, someParities, cutSource{format: true}, verdict.RE, input, answer))
	want, _ := someParities.write([]int{crash, 4})
	if got == nil || got.Counterexample.Input != want || got.Counterexample.Expected != "" || got.Counterexample.Answer != verdict.NoAnswer {
		t.Errorf("every list crashes: got %+v and %q, want the first with no answer", got, note)
	}

	input, answer = someParities.write([]int{wrong, 4}, []int{wrong, 10, 10}, []int{2, wrong, 3, 4, 11})
	got, note = Explain(t.Context(), newFailure(t, someParities, cutSource{format: true}, verdict.WA, input, answer))
	if got != nil || !strings.Contains(note, errAnswerCut.Error()) {
		t.Errorf("every list is wrong: got %+v and %q, want %q", got, note, errAnswerCut)
	}
}

// Each list loses its last line. So the first seems to pass, with an answer that is a line too short.
func TestALineTooFewInEverySubCase(t *testing.T) {
	input, answer := someParities.write([]int{10, 2, noOutput}, []int{11, 13, 3, noOutput})
	got, note := Explain(t.Context(), newFailure(t, someParities, cutSource{}, verdict.WA, input, answer))
	if got != nil || !strings.Contains(note, errAnswerCut.Error()) {
		t.Errorf("got %+v and %q, want %q", got, note, errAnswerCut)
	}
}

// No form fits these answers. The lists before the last show that the program does not get every length wrong.
func TestALastSubCaseOfTheWrongLength(t *testing.T) {
	for _, test := range []struct {
		last  []int
		found bool
	}{
		{[]int{extraLine, 12}, true},
		{[]int{10, 1, noOutput}, true},
		{[]int{noOutput}, false}, // the list before it could have left out that line instead
	} {
		input, answer := someParities.write([]int{11, 2}, []int{3, 10, 12}, []int{4, 11}, test.last)
		got, note := Explain(t.Context(), newFailure(t, someParities, cutSource{}, verdict.WA, input, answer))
		input, answer = someParities.write(test.last)
		if (got != nil) != test.found || got != nil && (got.Counterexample.Input != input || got.Counterexample.Expected != answer) {
			t.Errorf("%v: got %+v and %q", test.last, got, note)
		}
	}
}

func TestAProgramThatPrintsNothing(t *testing.T) {
	input, answer := counted.write(lists(3, everywhere(3, noOutput))...)
	got, note := Explain(t.Context(), newFailure(t, counted, cutSource{}, verdict.WA, input, answer))
	if got == nil || got.Index != 1 || !strings.HasPrefix(answer, got.Counterexample.Expected) || layout.LineCount([]byte(got.Counterexample.Expected)) != 1 {
		t.Errorf("got %+v and %q, want the first with its one line", got, note)
	}
}

// The input is N and then N values, and the answer has a line for each, so only the program shows that there is no T.
func TestRowsThatDependOnEachOtherAreNoSubCases(t *testing.T) {
	got, note := Explain(t.Context(), newFailure(t, style{name: "seenBefore"}, cutSource{}, verdict.WA, "4\n7\n1001\n8\n9\n", "0\n0\n0\n0\n"))
	if got != nil || !strings.Contains(note, errInputCut.Error()) {
		t.Errorf("got %+v and %q, want %q", got, note, errInputCut)
	}
}

// Alone, this input is two sub-cases of one line each. Both crash, so the program shows nothing.
func TestEvidenceFromElsewhere(t *testing.T) {
	const input, answer = "2\n1 1002\n2 1002 5\n", "1002\n1007\n"
	caseOf := func(input, answer string) casefile.Case {
		c := casefile.Case{Input: filepath.Join(t.TempDir(), "in"), Answer: filepath.Join(t.TempDir(), "out"), Hidden: true}
		for path, text := range map[string]string{c.Input: input, c.Answer: answer} {
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		return c
	}
	for name, test := range map[string]struct {
		drafted string
		others  []casefile.Case
		hasT    bool
	}{
		"none":                          {hasT: true},
		"a statement with no T":         {drafted: "N\nN lines: K A[K]"},
		"a statement that does not fit": {drafted: "N\nA[N]", hasT: true},
		"a case with one answer":        {others: []casefile.Case{caseOf("3\n1 4\n2 5 6\n1 7\n", "22\n")}},
		"a case that fits no layout":    {others: []casefile.Case{caseOf("", "")}, hasT: true},
	} {
		failure := newFailure(t, counted, cutSource{}, verdict.RE, input, answer)
		failure.Cases = test.others
		failure.Drafted = func() *format.Spec {
			spec, _ := format.Parse("draft", []byte(test.drafted))
			return spec
		}
		got, note := Explain(t.Context(), failure)
		if test.hasT && (got == nil || got.Counterexample.Input != "1\n1 1002\n") || !test.hasT && !strings.Contains(note, layout.ErrNoCount.Error()) {
			t.Errorf("%s: got %+v and %q", name, got, note)
		}
	}
}

// The checker breaks just once: on the file of the first list, when that is tried again after the bisection.
func TestAJudgeErrorOnATrialFileEndsTheSearch(t *testing.T) {
	input, answer := counted.write([]int{setsWrongState}, []int{usesState})
	failure := newFailure(t, counted, cutSource{format: true}, verdict.WA, input, answer)
	checker, err := build.Shell(`cd '` + t.TempDir() + `'
		if [ "$(cat "$2")" = 1004 ] && ! mkdir first && mkdir second; then exit 3; fi
		if [ "$(cat)" = "$(cat "$2")" ]; then exit 42; else exit 43; fi`)
	if err != nil {
		t.Fatal(err)
	}
	failure.Job.Checker, failure.Job.Protocol = checker, protocol.Kattis
	if got, note := Explain(t.Context(), failure); got != nil || !strings.Contains(note, errJudgeError.Error()) {
		t.Errorf("got %+v and %q, want %q", got, note, errJudgeError)
	}
	if got, note := Explain(t.Context(), failure); got == nil || got.Index != 2 {
		t.Errorf("once the checker works: got %+v and %q, want sub-case 2", got, note)
	}
}
