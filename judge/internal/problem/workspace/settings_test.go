package workspace

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

// everyKey must open, with this meaning, in every later release.
const everyKey = `
title = "Toggle Maze"
time_limit = 1.5
memory_limit = 64
output_limit = 8
check = "lines"
ignore_case = true
abs_tolerance = 1e-6
rel_tolerance = 0
oracle = "dfs"
reference = "fast"
checker = "check.cpp"
checker_args = ["strict"]
interactor = "interact.py"
protocol = "testlib"
validator = "validate.cpp"
generator = "gen.py"

[expect]
dfs = "TLE"
noends = ["WA", "re"]
half = { small = "AC", large = ["TLE", "mle"] }
dotted.small = "WA"

[expect.headed]
large = "RE"

[groups]
small = 30
large = { points = 69.5, scoring = "each", requires = ["small"] }
`

func TestParseSettings(t *testing.T) {
	got, err := ParseSettings("problem.toml", []byte(everyKey))
	if err != nil {
		t.Fatal(err)
	}
	want := Settings{
		Title: "Toggle Maze", TimeLimit: 1500 * time.Millisecond, MemoryLimit: 64 << 20, OutputLimit: 8 << 20,
		Check:  check.Rules{Mode: check.Lines, IgnoreCase: true, AbsTolerance: new(1e-6), RelTolerance: new(0.0)},
		Oracle: "dfs", Reference: "fast",
		Expect: map[string]Expectation{
			"dfs":    {Overall: []verdict.Verdict{verdict.TLE}},
			"noends": {Overall: []verdict.Verdict{verdict.WA, verdict.RE}},
			"half":   {Groups: map[string][]verdict.Verdict{"small": {verdict.AC}, "large": {verdict.TLE, verdict.MLE}}},
			"dotted": {Groups: map[string][]verdict.Verdict{"small": {verdict.WA}}},
			"headed": {Groups: map[string][]verdict.Verdict{"large": {verdict.RE}}},
		},
		Checker: "check.cpp", Interactor: "interact.py", Validator: "validate.cpp", Generator: "gen.py",
		CheckerArgs: []string{"strict"}, Protocol: protocol.Testlib,
		Groups: []verdict.Group{{Name: "small", Points: 30}, {Name: "large", Points: 69.5, Each: true, Requires: []string{"small"}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSettingsErrors(t *testing.T) {
	for source, want := range map[string]string{
		"\ntime_limit = 0":                        ":2: time_limit must be from 0.001",
		"time_limit = nan":                        ":1: time_limit must be from",
		"time_limit = \"1s\"":                     ":1: time_limit must be a number",
		"memory_limit = 268435456":                ":1: memory_limit must be from 0.001 to 1048576 MiB",
		"abs_tolerance = -1":                      ":1: abs_tolerance must be 0 or",
		"\ncheck = \"fuzzy\"":                     ":2: ",
		"checker = \"c.cpp\"":                     ":1: checker needs a protocol",
		"input_file = \"../a\"":                   ":1: input_file must be a file's name with no folder",
		"input_file = \"a\"\noutput_file = \"A\"": ":2: input_file and output_file are both",
		"protocol = \"kattis\"\ninteractor = \"i\"\noutput_file = \"a\"": ":3: an interactor talks to the program through stdin and stdout",
		"protocol = \"polygon\"":                           `:1: unknown protocol "polygon"`,
		"[expect]\na = \"CE\"":                             ":2: a cannot be expected to get CE",
		"[expect]\na = \"RTE\"":                            `:2: unknown verdict "RTE"`,
		"[expect]\ntime_limit = 1":                         ":2: time_limit in [expect] must be a verdict",
		"[expect]\na = {}":                                 ":2: a in [expect] must be a verdict",
		"[expect.a]\nb = 'AC'\nc = 'RTE'":                  `:3: unknown verdict "RTE" for a.c`,
		"[expect]\na.b = 'AC'\na.c = []":                   ":3: a.c in [expect] must be a verdict",
		"[expect]\na = { b = { c = 'AC' } }":               ":2: a.b in [expect] must be a verdict",
		"[groups]\na = 1\ntime_limit = 1":                  ":3: time_limit is a key of the problem",
		"[groups]\na = -1":                                 ":2: group a needs its points",
		"[groups]\na = { point = 1 }":                      `:2: unknown key "point" in group a; did you mean "points"?`,
		"[groups.a]\npoints=1\nscoring = []":               `:3: scoring of group a must be`,
		"[groups]\na = { points = 1, requires = [\"b\"] }": `:2: group a requires the unknown group "b"`,
		"[groups]\na = { points = 1, requires = [\"a\"] }": ":2: the requirements of group a go round",
	} {
		if _, err := ParseSettings("problem.toml", []byte(source)); err == nil || !strings.Contains(err.Error(), "problem.toml"+want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

// BenchmarkLargeSettings reports how many times as long ten times the keys take. That is near 10 if reading is linear.
func BenchmarkLargeSettings(b *testing.B) {
	timeFor := func(keys int) time.Duration {
		data := []byte("[expect]\n")
		for i := range keys {
			data = fmt.Appendf(data, "s%d='WA'\n", i)
		}
		start := time.Now()
		if s, err := ParseSettings("problem.toml", data); err != nil || len(s.Expect) != keys {
			b.Fatalf("read %d keys of %d: %v", len(s.Expect), keys, err)
		}
		return time.Since(start)
	}
	var small, large time.Duration
	for b.Loop() {
		small, large = small+timeFor(7_000), large+timeFor(70_000)
	}
	b.ReportMetric(float64(large)/float64(small), "ratio")
}

func FuzzParseSettings(f *testing.F) {
	f.Add([]byte(everyKey))
	f.Fuzz(func(t *testing.T, data []byte) {
		settings, err := ParseSettings("problem.toml", data)
		switch {
		case err != nil && !strings.HasPrefix(err.Error(), "problem.toml:"):
			t.Errorf("the error does not name the file: %v", err)
		case err == nil && (settings.TimeLimit <= 0 || settings.MemoryLimit <= 0 || settings.OutputLimit <= 0):
			t.Errorf("a limit is switched off: %+v", settings)
		}
	})
}
