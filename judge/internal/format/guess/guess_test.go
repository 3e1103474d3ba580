package guess_test

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/guess"
)

// lines turns "a / b" into two lines.
func lines(text string) []byte { return []byte(strings.ReplaceAll(text, " / ", "\n") + "\n") }

func parse(t testing.TB, text string) *format.Spec {
	t.Helper()
	spec, err := format.Parse("format.txt", lines(text))
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestFromCasesAlone(t *testing.T) {
	for _, tc := range []struct{ name, layout, input, want string }{
		{
			"the package's example", "T cases / N K / A[N]", "2 / 3 2 / 2 3 1 / 5 5 / 4 1 5 2 3",
			"1 <= T <= 5 / 3 <= N <= 8 / 2 <= K <= N / perm(A)",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			spec := parse(t, tc.layout)
			got := strings.Join(guess.Constraints(spec, [][]byte{lines(tc.input)}, spec.Vars), " / ")
			if got != tc.want {
				t.Errorf("got  %s\nwant %s", got, tc.want)
			}
		})
	}
}
