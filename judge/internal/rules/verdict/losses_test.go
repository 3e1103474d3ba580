package verdict

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func TestAMootCaseChangesNoMark(t *testing.T) {
	names := []string{"a", "b", "c", ""}
	rapid.Check(t, func(t *rapid.T) {
		var groups []Group
		for i, name := range names[:rapid.IntRange(0, 3).Draw(t, "groups")] {
			requires := names[:rapid.IntRange(0, i).Draw(t, "requires")]
			groups = append(groups, Group{Name: name, Points: 10, Each: rapid.Bool().Draw(t, "each"), Requires: requires})
		}
		cases := rapid.SliceOf(rapid.Custom(func(t *rapid.T) Case {
			return Case{Group: rapid.SampledFrom(names).Draw(t, "group"), Verdict: rapid.SampledFrom([]Verdict{AC, AC, WA, TLE}).Draw(t, "verdict")}
		})).Draw(t, "cases")

		losses, changed := NewLosses(groups), slices.Clone(cases)
		for i := range changed {
			if losses.Moot(changed[i].Group) {
				changed[i].Verdict = TLE
			}
			losses.Add(changed[i])
		}
		wantScore, want := Score(groups, cases)
		gotScore, got := Score(groups, changed)
		diff := cmp.Diff(want, got, cmpopts.IgnoreFields(GroupScore{}, "Passed"))
		if diff != "" || gotScore != wantScore || Overall(changed) != Overall(cases) {
			t.Errorf("%s with %v points became %s with %v\n%s", Overall(cases), wantScore, Overall(changed), gotScore, diff)
		}
	})
}
