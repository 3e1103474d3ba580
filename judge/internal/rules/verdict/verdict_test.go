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

func TestUnmetIsTheNearestGroupThatFailed(t *testing.T) {
	groups := []Group{
		{Name: "top", Requires: []string{"left", "right"}},
		{Name: "left", Requires: []string{"mid"}},
		{Name: "mid", Requires: []string{"a"}},
		{Name: "right", Requires: []string{"b"}},
		{Name: "a"},
		{Name: "b"},
	}
	for list, want := range map[string]string{
		"left:AC mid:AC right:AC a:AC b:AC": "",
		"left:AC mid:AC right:AC a:WA b:AC": "a",
		"left:AC mid:AC right:AC a:WA b:WA": "b",
		"left:AC mid:WA right:AC a:WA b:WA": "mid",
		"left:AC mid:WA a:AC b:AC":          "right",
	} {
		if _, scores := Score(groups, cases(list)); scores[0].Unmet != want {
			t.Errorf("%s: top needs %q, want %q", list, scores[0].Unmet, want)
		}
	}
}

// The time for each item, which is a case or an entry of Requires, should not grow with the number of groups.
func BenchmarkScore(b *testing.B) {
	for _, shape := range []struct {
		name  string
		reach int // how many of the groups before it each group requires
	}{{"chain", 1}, {"all earlier", 1000}} {
		for _, size := range []int{100, 1000} {
			var groups []Group
			var all []Case
			var names []string
			items := 0
			for i := range size {
				name := fmt.Sprint("g", i)
				groups = append(groups, Group{Name: name, Points: 1, Requires: names[max(0, i-shape.reach):]})
				all = append(all, cases(strings.Repeat(name+":AC ", 5))...)
				names = append(names, name)
				items += 5 + len(groups[i].Requires)
			}
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				for b.Loop() {
					if total, _ := Score(groups, all); total != float64(size) {
						b.Fatalf("scored %v", total)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*items), "ns/item")
			})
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
