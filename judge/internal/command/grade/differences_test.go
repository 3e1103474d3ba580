package grade

import (
	"maps"
	"strings"
	"testing"
	"time"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/queue"
)

// machineLike returns a copy of m that has another name, and is changed in some way.
func machineLike(m queue.Machine, name string, change func(*queue.Machine)) queue.Machine {
	m.Name, m.Toolchains = name, maps.Clone(m.Toolchains)
	change(&m)
	return m
}

func TestDifferencesNameTheWorkers(t *testing.T) {
	table, err := language.Load("")
	if err != nil {
		t.Fatal(err)
	}
	gcc := harness.Toolchain{Version: "gcc 12", Settings: table.Settings("c")}
	usual := queue.Machine{Judge: "v1", Isolation: "full", Probe: time.Second, Toolchains: map[string]harness.Toolchain{"c": gcc}}
	for name, test := range map[string]struct {
		change func(*queue.Machine)
		want   string
	}{
		"nothing":         {func(*queue.Machine) {}, ""},
		"a little slower": {func(m *queue.Machine) { m.Probe += time.Second / 5 }, ""},
		"another language": {func(m *queue.Machine) {
			m.Toolchains = map[string]harness.Toolchain{"go": {Settings: table.Settings("go")}}
		}, ""},
		"slower":    {func(m *queue.Machine) { m.Probe *= 2 }, "speed, so marks may depend on who judged:\n  odd: takes 2.0 times as long as a"},
		"faster":    {func(m *queue.Machine) { m.Probe /= 2 }, "\n  a, b: takes 2.0 times as long as odd"},
		"judge":     {func(m *queue.Machine) { m.Judge = "v2\x1b" }, "version, so marks may depend on who judged:\n  a, b: v1\n  odd: v2\\x1b"},
		"isolation": {func(m *queue.Machine) { m.Isolation = "partial" }, "\n  a, b: full\n  odd: partial"},
		"compiler": {func(m *queue.Machine) {
			m.Toolchains["c"] = harness.Toolchain{Version: "gcc 14", Settings: gcc.Settings}
		}, "toolchain for c, so marks may depend on who judged:\n  a, b: gcc 12\n  odd: gcc 14"},
		"settings": {func(m *queue.Machine) {
			m.Toolchains["c"] = harness.Toolchain{Version: gcc.Version, Settings: "time_factor: 2"}
		}, "--languages:\n  odd: time_factor: 2\n  this workspace: " + gcc.Settings},
	} {
		t.Run(name, func(t *testing.T) {
			set := machineSet{}
			set.add(machineLike(usual, "a", func(*queue.Machine) {}))
			set.add(machineLike(usual, "b", func(*queue.Machine) {}))
			set.add(machineLike(usual, "odd", test.change))
			got := set.differences(table)
			if test.want == "" && len(got) > 0 || test.want != "" && (len(got) != 1 || !strings.HasSuffix(got[0], test.want)) {
				t.Errorf("got %q, want one that ends in %q", got, test.want)
			}
		})
	}
}

func TestAResultHoldsUnlessAllWhoCouldJudgeItHaveChanged(t *testing.T) {
	then := queue.Machine{Name: "old", Judge: "v1", Isolation: "full", Toolchains: map[string]harness.Toolchain{"c": {Version: "gcc 12"}}}
	var (
		same      = machineLike(then, "same", func(m *queue.Machine) { m.Probe, m.Toolchains["go"] = time.Hour, harness.Toolchain{} })
		unable    = machineLike(then, "unable", func(m *queue.Machine) { m.Judge, m.Toolchains = "v2", nil })
		compiler  = machineLike(then, "compiler", func(m *queue.Machine) { m.Toolchains["c"] = harness.Toolchain{Version: "gcc 14"} })
		judge     = machineLike(then, "judge", func(m *queue.Machine) { m.Judge = "v2" })
		isolation = machineLike(then, "isolation", func(m *queue.Machine) { m.Isolation = "partial" })
	)
	for _, test := range []struct {
		present []queue.Machine
		holds   bool
	}{
		{nil, true},
		{[]queue.Machine{unable}, true},
		{[]queue.Machine{compiler, same, judge}, true},
		{[]queue.Machine{compiler, unable}, false},
		{[]queue.Machine{judge}, false},
		{[]queue.Machine{isolation}, false},
	} {
		w := &workers{present: test.present, surveyed: []string{"c"}}
		if got := w.stillHolds(t.Context(), then); got != test.holds {
			t.Errorf("with %+v: got %v", test.present, got)
		}
	}
}
