package workspace

import (
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cpjudge/judge/internal/problem/casefile"
)

// everyPlanKey must open, with this meaning, in every later release.
const everyPlanKey = `
[[plan]]
name = "small/random"
count = 3
where = "N <= 10"

[[plan]]
name = "large/max"
max = true

[[plan]]
name = "large/path"
run = ["tools/tree.cpp", "--shape", "path", "{seed}"]

[[plan]]
name = "large"
default = true
`

func TestParsePlan(t *testing.T) {
	got, err := ParseSettings(SettingsFile, []byte(everyPlanKey))
	want := []PlanEntry{
		{Name: "small/random", Count: 3, Where: "N <= 10"},
		{Name: "large/max", Count: 1, Max: true},
		{Name: "large/path", Count: 1, Run: []string{"tools/tree.cpp", "--shape", "path", "{seed}"}},
		{Name: "large", Count: 1, Default: true},
	}
	if diff := cmp.Diff(want, got.Plan); err != nil || diff != "" {
		t.Fatalf("%v (-want +got):\n%s", err, diff)
	}
	names := strings.Join(append(got.Plan[0].CaseNames(), got.Plan[1].CaseNames()...), " ")
	if names != "hidden/small/random-1 hidden/small/random-2 hidden/small/random-3 hidden/large/max" {
		t.Errorf("the cases are %s", names)
	}
}

func TestPlanErrors(t *testing.T) {
	const first = "[[plan]]\nname = \"a\"\n[[plan]]\n"
	for rest, want := range map[string]string{
		"count = 2":                                 ":3: this entry of the plan needs a name",
		"name = '../b'":                             `:4: "../b" cannot name a case`,
		"name = 'b/'\ncount = 2":                    `:4: "b/" cannot name a case`,
		"name = 'b'\ncount = 0":                     ":5: count must be at least 1",
		"name = 'b'\ncount = 1000":                  ":5: count must be at least 1, and a plan may have at most 1000",
		"name = 'b'\ncount = '2'":                   ":5: plan.count must be a whole number",
		"name = 'b'\ncuont = 2":                     `:5: unknown key "cuont"; did you mean "count"?`,
		"name = 'b'\nrun = []":                      ":5: run needs a generator",
		"name = 'b'\nrun = 'gen.py 5'":              ":5: plan.run must be a list",
		"name = 'b'\nrun = ['gen.py', 5]":           ":5: plan.run must be a list with each item in quotes",
		"name = 'b'\nrun = ['g']\nmax = true":       ":6: max asks format.txt",
		"name = 'b'\ndefault = true\ncount = 2":     ":5: default chooses its own cases",
		"name = 'b'\ntime_limit = 2":                ":5: time_limit is not a key of [[plan]]; move it above",
		"count = 9223372036854775807\nname = 'big'": ":4: count must be",
	} {
		if _, err := ParseSettings(SettingsFile, []byte(first+rest)); err == nil || !strings.Contains(err.Error(), SettingsFile+want) {
			t.Errorf("%q: got %v, want %q", rest, err, want)
		}
	}
	if _, err := ParseSettings(SettingsFile, []byte("[plan]\nname = 'a'")); err == nil || !strings.Contains(err.Error(), "double brackets") {
		t.Errorf("[plan]: got %v", err)
	}
}

func TestEncodedPlanReadsBack(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	entries := rapid.Custom(func(t *rapid.T) PlanEntry {
		entry := PlanEntry{Name: rapid.StringMatching(`[a-zé"]{1,5}(/[a-z]{1,5})?`).Draw(t, "name"), Count: 1, Where: rapid.String().Draw(t, "where")}
		switch rapid.IntRange(0, 2).Draw(t, "kind") {
		case 0:
			entry.Default = true
		case 1:
			entry.Count, entry.Max = rapid.IntRange(1, 50).Draw(t, "count"), rapid.Bool().Draw(t, "max")
		default:
			entry.Run = append([]string{"tools/gen.py"}, rapid.SliceOf(rapid.String()).Draw(t, "args")...)
		}
		return entry
	})
	rapid.Check(t, func(t *rapid.T) {
		want := DefaultSettings()
		want.Plan = rapid.SliceOfN(entries, 1, 5).Draw(t, "plan")
		got, err := ParseSettings(SettingsFile, want.Encode())
		if diff := cmp.Diff(want.Plan, got.Plan); err != nil || diff != "" {
			t.Fatalf("%v (-want +got):\n%s\n%s", err, diff, want.Encode())
		}
	})
}

func FuzzParsePlan(f *testing.F) {
	f.Add([]byte(everyPlanKey))
	f.Add([]byte(`plan = [{ name = "a", count = 1000 }]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		settings, err := ParseSettings(SettingsFile, data)
		if err != nil {
			return
		}
		for _, entry := range settings.Plan {
			for _, name := range entry.CaseNames() {
				if hidden, _ := casefile.HiddenGroup(name); !hidden || casefile.CheckName(name) != nil {
					t.Errorf("%q is no name for a hidden case", name)
				}
			}
		}
	})
}
