package request

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/harness/harnesstest"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/verdict"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

// doubler prints twice each of T numbers, but is wrong for one of them.
func doubler(wrongFor string) string {
	return "read t; while read n; do [ $n = " + wrongFor + " ] && n=0; echo $((2 * n)); done"
}

func workspaceFiles() map[string]string {
	return map[string]string{
		"problems/languages.toml": shell,
		"problems/p/problem.toml": `protocol = "testlib"
checker = "tools/check"
checker_args = ["the checker"]
[groups]
small = 30
large = 70`,
		"problems/p/format.txt":          "T cases\nN\n---\n1 <= T, N <= 100\n",
		"problems/p/solve.sh":            doubler("0"),
		"problems/p/tools/check/main.sh": `[ "$(cat "$2")" = "$(cat "$3")" ] || { echo "wrong answer says $4" >&2; exit 1; }`,
		"cases/p/sample/1.in":            "3\n1\n7\n2\n",
		"cases/p/sample/1.out":           "2\n14\n4\n",
		"cases/p/hidden/small/1.in":      "1\n5\n",
		"cases/p/hidden/small/1.out":     "10\n",
		"cases/p/hidden/large/1.in":      "1\n7\n",
		"cases/p/hidden/large/1.out":     "14\n",
		"class/mine/main.sh":             doubler("7"),
	}
}

func TestADecodedRequestIsJudgedTheSameWithoutItsWorkspace(t *testing.T) {
	p := harnesstest.Open(t, workspaceFiles(), harness.Options{})
	source := build.Source{Path: filepath.Join("class", "mine"), Alone: true}
	direct := p.Judge(t.Context(), harness.Submission{Name: "mine", Source: source}, harness.Plan{Explain: true}, harness.Hooks{})
	if sub := direct.Cases[0].SubCase; direct.Score != 30 || sub == nil || sub.Index != 2 || direct.Cases[0].Message() != "wrong answer says the checker" {
		t.Fatalf("the fixture gives %+v", direct)
	}

	r, local, err := For(t.Context(), p, true)
	if err != nil {
		t.Fatal(err)
	}
	r.Submission = local.AddProgram("mine", source)
	runs := map[string]verdict.Run{"here": Host{Harness: p.Harness, Store: local}.Judge(t.Context(), r)}

	host, decoded := newWorker(t, "problems/languages.toml").receive(r, local)
	if err := os.RemoveAll(p.Harness.Workspace.ProblemsDir()); err != nil {
		t.Fatal(err)
	}
	runs["elsewhere"] = host.Judge(t.Context(), decoded)

	for where, run := range runs {
		if diff := diffRuns(direct, run); diff != "" {
			t.Errorf("judged %s (-direct +request):\n%s", where, diff)
		}
	}

	decoded.Reference.Language = "another"
	if run := host.Judge(t.Context(), decoded); run.Score != 30 || !strings.Contains(run.Cases[0].Note, "could not build the reference") {
		t.Errorf("with a reference that builds only at home, got %+v", run)
	}

	decoded.Cases[0].Input = digestOf("not held")
	if run := host.Judge(t.Context(), decoded); run.Verdict != verdict.JE {
		t.Errorf("with a case missing from the store, got %s, want JE", run.Verdict)
	}
}

func TestARequestCarriesEveryProgramThatJudgingNeeds(t *testing.T) {
	p := harnesstest.Open(t, map[string]string{
		"problems/p/problem.toml":           "protocol = 'testlib'\nchecker = 'tools/check'\ninteractor = 'tools/talk'\noracle = 'slow'",
		"problems/p/main.go":                harnesstest.Program("1"),
		"problems/p/solutions/slow/main.go": harnesstest.Program("2"),
		"problems/p/tools/check/main.go":    harnesstest.Program("3"),
		"problems/p/tools/talk/main.go":     harnesstest.Program("4"),
	}, harness.Options{Reveal: true})
	r, local, err := For(t.Context(), p, true)
	if err != nil {
		t.Fatal(err)
	}
	decoded := roundTrip(t, r)
	opened, err := Host{Harness: p.Harness, Store: local}.open(t.Context(), decoded)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(p.Own, opened.Own); diff != "" || opened.Own.Oracle == nil || !opened.Disclosure.Reveal {
		t.Errorf("got %+v; its programs (-want +got):\n%s", opened.Disclosure, diff)
	}
}

func TestEncodingKeepsAnyNameAndAToleranceOfZero(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := Name(rapid.SliceOf(rapid.Byte()).Draw(t, "name"))
		tolerance := rapid.Ptr(rapid.SampledFrom([]float64{0, 1e-6}), true).Draw(t, "tolerance")
		r := Request{
			Problem:    name,
			Submission: Program{Name: name, Path: name, Include: []Include{{name, name}}, Files: []File{{Path: name}}},
			Cases:      []Case{{Name: name, Group: name}},
			Terms:      runner.Terms{TimeLimit: time.Second, Check: check.Rules{Mode: check.Lines, AbsTolerance: tolerance}},
		}
		if decoded := roundTrip(t, r); !cmp.Equal(r, decoded) {
			t.Errorf("(-sent +received):\n%s", cmp.Diff(r, decoded))
		}
	})
}

func roundTrip(t rapid.TB, r Request) (decoded Request) {
	encoded, err := json.Marshal(r)
	if err == nil {
		err = json.Unmarshal(encoded, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}
