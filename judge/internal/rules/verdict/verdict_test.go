package verdict

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// cases reads "group:VERDICT" words.
func cases(list string) []Case {
	var all []Case
	for word := range strings.FieldsSeq(list) {
		group, v, _ := strings.Cut(word, ":")
		all = append(all, Case{Group: group, Verdict: Verdict(v)})
	}
	return all
}

func TestOverall(t *testing.T) {
	for list, want := range map[string]Verdict{
		":AC :AC":       AC,
		":AC :TLE :WA":  TLE,
		":WA :AC :JE":   JE,
		":AC :RE :SKIP": RE,
	} {
		if got := Overall(cases(list)); got != want {
			t.Errorf("Overall(%s) = %s, want %s", list, got, want)
		}
	}
}

func TestScore(t *testing.T) {
	groups := []Group{
		{Name: "a", Points: 10},
		{Name: "b", Points: 30, Requires: []string{"a"}},
		{Name: "c", Points: 60, Each: true, Requires: []string{"b"}},
	}
	for list, want := range map[string]float64{
		"a:AC b:AC c:AC":           100,
		":WA a:AC b:AC c:AC":       100,
		"a:AC b:AC c:AC c:WA c:RE": 60,
		"a:AC b:AC b:TLE c:AC":     10,
		"a:WA b:AC c:AC":           0,
		"a:AC a:SKIP b:AC c:AC":    0,
		"a:AC b:AC":                40,
	} {
		if got, _ := Score(groups, cases(list)); got != want {
			t.Errorf("Score(%s) = %v, want %v", list, got, want)
		}
	}
}

func TestScoreWithoutGroups(t *testing.T) {
	for list, want := range map[string]float64{":AC": 100, ":AC :WA": 0, ":AC :JE": 0, ":SKIP": 0, "": 0} {
		if got, _ := Score(nil, cases(list)); got != want {
			t.Errorf("Score(%s) = %v, want %v", list, got, want)
		}
	}
}

func TestAHiddenCaseShowsNoDataUnlessRevealed(t *testing.T) {
	evidence := Evidence{Message: "secret", Hint: "secret", Diff: "secret", Stderr: "secret"}
	c := Case{Name: "x", Verdict: WA, Evidence: evidence, SubCase: &SubCase{
		Index: 3, Count: 9, Counterexample: &Counterexample{Input: "secret", Expected: "secret", Got: "secret"},
	}}
	if diff := cmp.Diff(c, Disclosure{}.Apply(c)); diff != "" {
		t.Errorf("a visible case changed:\n%s", diff)
	}
	c.Hidden = true
	if diff := cmp.Diff(c, Disclosure{Reveal: true}.Apply(c)); diff != "" {
		t.Errorf("a revealed case changed:\n%s", diff)
	}
	shown := Disclosure{}.Apply(c)
	if dump := fmt.Sprintf("%+v", shown); strings.Contains(dump, "secret") {
		t.Errorf("a hidden case shows its data: %s", dump)
	}
	if diff := cmp.Diff(&SubCase{Index: 3}, shown.SubCase); diff != "" {
		t.Errorf("sub-case (-want +got):\n%s", diff)
	}
}
