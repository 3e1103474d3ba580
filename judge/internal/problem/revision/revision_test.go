package revision

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSources(t *testing.T) {
	for name, test := range map[string]struct {
		prefix      string
		large       bool
		paths, want []string
	}{
		"at the top":          {"", false, []string{"go.mod", "cases/p/1.in", "casesx/a.go"}, []string{"go.mod", "casesx/a.go"}},
		"small":               {"w/", false, []string{"other/a.h", "w/cases/p/1.in"}, []string{"other/a.h"}},
		"large, no module":    {"w/", true, []string{"other/a.go", "w/cases/p/1.in", "w/problems/p/a.go", "wx/a.go"}, []string{"w/problems/p/a.go"}},
		"large, in a module":  {"m/w/", true, []string{"go.mod", "m/go.mod", "m/lib/a.go", "m/cases/a.go", "m/w/cases/1.in"}, []string{"m/go.mod", "m/lib/a.go", "m/cases/a.go"}},
		"large, in a go.work": {"a/m/", true, []string{"b/b.go", "a/go.work", "a/m/go.mod", "a/lib/go.mod"}, []string{"a/go.work", "a/m/go.mod", "a/lib/go.mod"}},
	} {
		files := []file{{path: test.prefix + "huge", size: maxFileBytes + 1}}
		if test.large {
			files = append(files, slices.Repeat([]file{{path: "data", size: maxFileBytes}}, maxWholeBytes/maxFileBytes)...)
		}
		for _, path := range test.paths {
			files = append(files, file{path: path})
		}
		var got []string
		for _, f := range sources(files, test.prefix, test.prefix+"cases/") {
			got = append(got, f.path)
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
