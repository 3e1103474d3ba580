package grade

import (
	"slices"
	"testing"

	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

func TestAHastyTLEIsReusedOnlyWhileItIsMoot(t *testing.T) {
	for name, test := range map[string]struct {
		groups   []verdict.Group
		firstKey string
		reused   []string
	}{
		"nothing changed":          {nil, "first", []string{"a/1", "a/2", "b/1"}},
		"the cases fall in groups": {[]verdict.Group{{Name: "a"}, {Name: "b"}}, "first", []string{"a/1", "a/2"}},
		"each case counts":         {[]verdict.Group{{Name: "a", Each: true}}, "first", []string{"a/1"}},
		"the first case is edited": {nil, "edited", nil},
	} {
		j := &journal{dir: t.TempDir(), caseKeys: map[string]string{"a/1": "first", "a/2": "second", "b/1": "third"}, files: &request.Local{}}
		cases := []casefile.Case{{Name: "a/1", Group: "a"}, {Name: "a/2", Group: "a"}, {Name: "b/1", Group: "b"}}
		for i, c := range cases {
			result := verdict.Case{Name: c.Name, Hidden: true, Verdict: verdict.TLE, Hasty: i > 0}
			j.open(t.Context(), runner.Job{}).Put(verdict.Disclosure{}.Apply(result))
		}

		j.groups, j.caseKeys["a/1"] = test.groups, test.firstKey
		saved := j.open(t.Context(), runner.Job{})
		var reused []string
		for _, c := range cases {
			if _, ok := saved.Get(c); ok {
				reused = append(reused, c.Name)
			}
		}
		if !slices.Equal(reused, test.reused) {
			t.Errorf("%s: reused %q, want %q", name, reused, test.reused)
		}
	}
}
