package harness_test

import (
	"fmt"
	"strings"
	"testing"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/harness/harnesstest"
	"cpjudge/judge/internal/problem/casefile"
)

func TestADraftAcceptsACaseThatIsTooLargeForTheFirstBatch(t *testing.T) {
	const length = 150_000
	files := map[string]string{
		"problems/p/problem.toml": "",
		"cases/p/a-large.in":      fmt.Sprintln(length) + strings.Repeat("-1234567 ", length) + "\n",
		"cases/p/small.in":        "3\n5 1 7\n",
		"cases/p/tiny.in":         "2\n4 9\n",
		"cases/p/hidden/other.in": "no layout would fit this\n",
	}
	draft, err := harnesstest.Open(t, files, harness.Options{}).Draft(casefile.Data{})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"cases/p/a-large.in", "cases/p/small.in", "cases/p/tiny.in"} {
		if err := draft.Spec.Validate(file, []byte(files[file])); err != nil {
			t.Errorf("%v, in the draft\n%s", err, draft.Text)
		}
	}
}
