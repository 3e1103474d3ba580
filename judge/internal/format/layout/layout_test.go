package layout_test

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/layout"
)

// lines turns each slash into a line break.
func lines(text string) []byte {
	if text == "" {
		return nil
	}
	return []byte(strings.ReplaceAll(text, "/", "\n") + "\n")
}

// cases reads "input > answer & input > answer", with slashes for line breaks. An answer may be left out.
func cases(text string) (all []layout.Case) {
	for each := range strings.SplitSeq(text, " & ") {
		input, answer, _ := strings.Cut(each, " > ")
		all = append(all, layout.Case{Input: lines(input), Answer: lines(answer)})
	}
	return all
}

func find(t *testing.T, text string) layout.Layout {
	t.Helper()
	found, err := layout.Find(cases(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return found[0]
}

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"3/5/17/2":                                     "T cases/N",
		"3/5/17/2 > 24":                                "N/N lines: A",
		"3/5/17/2 > 2/5/17":                            "N/N lines: A",
		"3/5/5/2 > 0/1/0":                              "N/N lines: A",
		"3/7 8 9":                                      "N/A[N]",
		"1/3/7 8 9":                                    "T cases/N/A[N]",
		"1/7 & 2/7 8":                                  "N/A[N]",
		"2/3/7 8 9/3/4 5 6":                            "T cases/N/A[N]",
		"2/3/7 8 9/5/4 5 6":                            "T cases/N/X Y Z",
		"2/10 20 30/4 5 6":                             "T cases/A B C",
		"1/2 2/7 8/9 6":                                "T cases/N K/N lines: X Y",
		"1/3 3/7 8 5/9 6 4":                            "T cases/N M/A[N]/B[M]",
		"2/3/7 8 5/9 6 4/3/1 1 1/2 2 2":                "T cases/N/A[N]/B[N]",
		"2\r/2 9 \r/7  8\r//1 40\r/5\r//":              "T cases/N K/A[N]",
		"2/3/1 2/3 1/2/2 1":                            "T cases/N/N-1 lines: U V",
		"2/4 2/1 2/3 1/5 1/2 1":                        "T cases/N M/M lines: U V",
		"1/3 3/1 2/2 3/1 3":                            "T cases/N M/M lines: U V",
		"1/3 2/7 8 9/1 3/2 2":                          "T cases/N Q/A[N]/Q lines: X Y",
		"2/2 3/7 8 9/4 5 6/1 4/1 2 3 4":                "T cases/N M/N lines: A[M]",
		"2/2 3/#../.#./1 2/##":                         "T cases/N M/N lines: S",
		"3/2 7 8/1 9/4 1 2 3 4 > 9":                    "N/N lines: K A[K]",
		"4/1 7/2 3 4/1 9/2 1 1 > 9":                    "Q/Q lines: 1 X | 2 Y Z",
		"3/add 5/undo/add 7 > 7":                       `Q/Q lines: "add" A | "undo"`,
		"3/3/1 1/1/2/1":                                "T cases/N/A[N-1]",
		"3/1//3/1 1/2/1":                               "T cases/N/A[N-1]",
		"2/2/7 8 9/3/4 5 6 7":                          "T cases/N/A[N+1]",
		"2/1/7 8/3/4 5 6 7 8 9":                        "T cases/N/A[2*N]",
		"2/1/7 8 9/2/4 5 6 7 8 9":                      "T cases/N/A[3*N]",
		"2/1/7 8/3/1 2 3 4 5 6 7 8":                    "T cases/N/A[2^N]",
		"2/1 2/7 8 9/3 2/4 5 6 7 8":                    "T cases/N M/A[N+M]",
		"2/1 3/7 8 9/3 2/4 5 6 7 8 9":                  "T cases/N M/A[N*M]",
		"2/ab/cd/ef/gh/ij/ab/cd/ef/gh/ij":              "T cases/5 lines: S",
		"2/1 0 1 1 0 1 1 0/0 0 0 0 1 1 1 1":            "T cases/A[8]",
		"2/3/101/011/3/110/000":                        "T cases/N/S/R",
		"1/4/1 2/2 3/2 4/9 8 7 6/2/1 4/3 3 > 5/6":      "T cases/N/N-1 lines: U V/A[N]/Q/Q lines: X Y",
		"2/1 1/1/1/1/3 2/1 2 2/2 2 1/1 2 > YES/YES/NO": "T cases/N M/A[N]/B[N]/C[M]",
	} {
		if got := strings.Join(find(t, text).Lines, "/"); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestKinds(t *testing.T) {
	for text, want := range map[string]format.Kind{
		"2/4/1101/2/10":                format.String,
		"2/4/7312/3/905":               format.String,
		"2/9/0101/9/1":                 format.String,
		"2/9/1101/9/111":               format.String,
		"2/9/5/9/99999999999999999999": format.String,
		"2/9/a/9/5":                    format.String,
		"2/9/-0/9/5":                   format.String,
		"2/9/0.25/9/3":                 format.Real,
		"2/9/1000/9/10":                format.Integer,
		"2/1/7/2/15":                   format.Integer,
		"2/9/-5/9/9223372036854775807": format.Integer,
	} {
		l, err := layout.Fit([]string{"T cases", "N", "X"}, cases(text))
		if err != nil || l.Kinds["X"] != want {
			t.Fatalf("%q: got %v and %v, want kind %v", text, l.Kinds, err, want)
		}
		spec, err := l.Spec()
		if err != nil || spec.Validate("", cases(text)[0].Input) != nil {
			t.Errorf("%q is not valid by its own layout: %v", text, err)
		}
	}
}

func TestFitRefuses(t *testing.T) {
	for text, want := range map[string]string{"N/A[N]": "case 2:2: the end of the line", "N/A[M]": "the layout has no M"} {
		_, err := layout.Fit(strings.Split(text, "/"), cases("1/7 & 2/7"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestSaysWhyThereIsNoLayout(t *testing.T) {
	tangle := "1"
	for i := range 60 {
		tangle += "/" + strings.Repeat(fmt.Sprint(1+i*i%3, " "), 1+i*i*i%7%3)
	}
	for text, want := range map[string]error{"a b c & d": layout.ErrNone, "": layout.ErrNone, tangle + "/a b c & 1" + tangle[1:] + "/d": layout.ErrGaveUp} {
		if _, err := layout.Find(cases(text)); !errors.Is(err, want) {
			t.Errorf("%.20q: got %v, want %v", text, err, want)
		}
	}
}

func TestRename(t *testing.T) {
	l := layout.Layout{Lines: []string{"N M", `2N lines: "N" S | 2 A[M-1]`}, Kinds: map[string]format.Kind{"S": format.String}}
	got := l.Rename(map[string]string{"N": "M", "M": "N", "S": "word"})
	if diff := cmp.Diff([]string{"M N", `2M lines: "N" word | 2 A[N-1]`}, got.Lines); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if !maps.Equal(got.Kinds, map[string]format.Kind{"word": format.String}) {
		t.Errorf("the kinds are %v", got.Kinds)
	}
}

func TestAnswers(t *testing.T) {
	const (
		numbers = "3/20/30/40 > "
		queries = "3/9 1/5 6/9 1/5 7/9 3/4 4/2 8/6 6 > "
	)
	for text, want := range map[string]struct{ output, certain string }{
		numbers + "1/0/1":                                           {"", "1|0|1"},
		numbers + "7//9":                                            {"", "7||9"},
		numbers + "YES/1 2/NO/YES/3/4":                              {"output varies", "YES/1 2|NO|YES/3/4"},
		numbers + "YES/1 2/YES/3 4/YES/5 6":                         {"output varies", "YES/1 2|YES/3 4|YES/5 6"},
		numbers + "Yes/ab/No/Yes/c":                                 {"output varies", "Yes/ab|No|Yes/c"},
		numbers + "2/1 2/3 4/-1/1/5 6":                              {"output varies", "2/1 2/3 4|-1|1/5 6"},
		numbers + "3/7 8 9/0//2/4 4":                                {"output varies", "3/7 8 9|0/|2/4 4"},
		numbers + "5 6/7 8/9 1//2 3//4 5":                           {"output varies", "5 6/7 8/9 1/|2 3/|4 5"},
		numbers + "50/1 2/60/3 4/70/5 6":                            {"output 2 lines", "50/1 2|60/3 4|70/5 6"},
		numbers + "1/0/0/1/1":                                       {"output varies", ""},
		numbers + "YES/NO/NO/YES":                                   {"output varies", ""},
		numbers + "5/6/7/8/9/9":                                     {"output varies", ""},
		"2/2 1/1 2/3 3/1 2/1 3/2 3 > 4/0":                           {"", "4|0"},
		"2/1 9/5 6/3 7/4 4/2 8/6 6 > 5/6/7/8":                       {"output N lines", ""},
		"2/1 9/5 6/3 7/4 4/2 8/6 6 > 5/6/7/8 & 1/2 5/1 1/2 2 > 3/4": {"output N lines", "5|6/7/8"},
		"2/1/3 > 5/6/7/8":                                           {"output N lines", ""},
		"14" + strings.Repeat("/90", 14) + " > 2/5/6" + strings.Repeat("/-1", 12) + "/1/4": {"output varies", "2/5/6" + strings.Repeat("|-1", 12) + "|1/4"},
		queries + "0/1/1/1/0":                         {"output M lines", "0|1|1/1/0"},
		"2/3/1 7/2 3 4/2 1 1/2/1 9/2 5 5 > 1/0/0":     {"output count(Y) lines", "1/0|0"},
		"2/3/1 7 7/2 3 4/2 1 1/2/1 9 9/2 5 5 > 1/0/0": {"output varies", "1/0|0"},
		numbers + "1/0/0/1/1 & 2/20/30 > 2/5 6/7 8/0": {"output varies", "1/0|0|1/1"},
	} {
		l := find(t, text)
		got := struct{ output, certain string }{output: l.Output(cases(text))}
		if cuts := (layout.InputCut{Layout: l}).CutAnswers(cases(text)); len(cuts) > 0 && cuts[0].Certainty >= layout.Certain {
			var parts []string
			for k, end := range cuts[0].Ends[1:] {
				parts = append(parts, strings.TrimSuffix(string(cases(text)[0].Answer[cuts[0].Ends[k]:end]), "\n"))
			}
			got.certain = strings.ReplaceAll(strings.Join(parts, "|"), "\n", "/")
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestCutInputs(t *testing.T) {
	for text, want := range map[string]string{
		"2/2/7 8//1/9":                    "2/7 8//|1/9/",
		"2//2/7 8//1/9":                   "/2/7 8/|/1/9/",
		"2/a b c/d":                       "a b c/|d/",
		"3/4/a b c/5/d/6/e f":             "4/a b c/|5/d/|6/e f/",
		"2/2/7 8/1/9 & not a case at all": "2/7 8/|1/9/",
		"2/4/0/7/2/3/0":                   "unsupported",
		"3/1 2/3 4/5 6 > 9":               layout.ErrNoCount.Error(),
		"2 3/1 2/3 4":                     layout.ErrNoCount.Error(),
	} {
		all := cases(text)
		cuts, err := layout.CutInputs(all)
		got := "unsupported"
		switch {
		case err != nil:
			got = err.Error()
		case cuts[0].Certainty == layout.Certain:
			var parts []string
			for k, end := range cuts[0].Ends[1:] {
				parts = append(parts, string(all[0].Input[cuts[0].Ends[k]:end]))
			}
			got = strings.ReplaceAll(strings.Join(parts, "|"), "\n", "/")
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
