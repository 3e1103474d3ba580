package workspace

import (
	"flag"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

func TestEncodeKeepsATidyFileAsItIs(t *testing.T) {
	for _, tidy := range []string{"time_limit = 2\nmemory_limit = 256\n", `title = "Задача \"A\""
time_limit = 0.5
memory_limit = 1048576
output_limit = 8
check = "lines"
ignore_case = true
abs_tolerance = 0
rel_tolerance = 1e-6

reference = "fast"
oracle = "slow"
protocol = "testlib"
checker = "tools/check.cpp"
interactor = "tools/talk.py"
checker_args = ["a b"]
validator = "tools/valid"
generator = "tools/gen.py"

[expect]
half = { small = "AC", large = ["TLE", "MLE"] }
slow = "TLE"
"v1.2" = ["WA", "RE"]

[groups]
small = 30
large = { points = 69.5, scoring = "each", requires = ["small"] }
`} {
		settings, err := ParseSettings(SettingsFile, []byte(tidy))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(tidy, string(settings.Encode())); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestEncodeReadsBack(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		want := Settings{
			Title:       rapid.String().Draw(t, "title"),
			TimeLimit:   time.Duration(rapid.Int64Range(1000, maxSeconds*1e6).Draw(t, "time")) * time.Microsecond,
			MemoryLimit: rapid.Int64Range(1048, maxMiB<<20).Draw(t, "memory"),
			OutputLimit: rapid.Int64Range(1048, maxMiB<<20).Draw(t, "output"),
			Check:       check.Rules{Mode: check.Exact, AbsTolerance: rapid.Ptr(rapid.Float64Range(0, 1e300), true).Draw(t, "tolerance")},
			Protocol:    protocol.Kattis,
			Checker:     filepath.Join("tools", "check.c"),
			CheckerArgs: rapid.SliceOf(rapid.String()).Draw(t, "args"),
			Expect:      rapid.MapOf(rapid.String(), expectations()).Draw(t, "expect"),
		}
		for _, name := range rapid.SliceOfDistinct(rapid.String(), rapid.ID).Draw(t, "groups") {
			want.Groups = append(want.Groups, verdict.Group{Name: name, Points: rapid.Float64Range(0, 1e9).Draw(t, "points"), Each: rapid.Bool().Draw(t, "each")})
		}
		got, err := ParseSettings(SettingsFile, want.Encode())
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("%v (-want +got):\n%s\n%s", err, diff, want.Encode())
		}
	})
}

func expectations() *rapid.Generator[Expectation] {
	verdicts := rapid.SliceOfN(rapid.SampledFrom(expectable()), 1, 3)
	return rapid.Custom(func(t *rapid.T) Expectation {
		if rapid.Bool().Draw(t, "overall") {
			return Expectation{Overall: verdicts.Draw(t, "verdicts")}
		}
		return Expectation{Groups: rapid.MapOfN(rapid.String(), verdicts, 1, 3).Draw(t, "groups")}
	})
}
