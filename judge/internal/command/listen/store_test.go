package listen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"cpjudge/judge/internal/problem/scaffold"
	"cpjudge/judge/internal/problem/workspace"
)

func sumTask() Task {
	return Task{Name: "A. Sum", Group: "Site - Round 1", URL: "https://example.com/1/A", TimeLimit: 1500, MemoryLimit: 64, Tests: []Sample{{"1 2\n", "3\n"}}}
}

const sumSettings = "title = \"A. Sum\"\ntime_limit = 1.5\nmemory_limit = 64\n"

func store(t *testing.T, w *workspace.Workspace, task Task) Stored {
	t.Helper()
	stored, err := Store(w, task, scaffold.Start{})
	if err != nil {
		t.Fatal(err)
	}
	return stored
}

func wantFiles(t *testing.T, w *workspace.Workspace, files map[string]string) {
	t.Helper()
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join(w.Root, name))
		if diff := cmp.Diff(want, string(got)); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}
}

func TestStoreMakesTheProblem(t *testing.T) {
	w := &workspace.Workspace{Root: t.TempDir()}
	store(t, w, sumTask())
	wantFiles(t, w, map[string]string{
		"problems/a-sum/problem.toml": sumSettings,
		"problems/a-sum/README.md":    "# A. Sum\n\nFrom: Site - Round 1\n\nProblem: <https://example.com/1/A>\n",
		"cases/a-sum/sample/01.in":    "1 2\n",
		"cases/a-sum/sample/01.out":   "3\n",
	})
}

func TestSendingAgainKeepsTheUsersFiles(t *testing.T) {
	w := &workspace.Workspace{Root: t.TempDir()}
	store(t, w, sumTask())
	edited := map[string]string{
		"problems/a-sum/solve.go":     "package mine",
		"problems/a-sum/README.md":    "my notes, without the link",
		"problems/a-sum/problem.toml": "title = 'A. Sum'",
		"cases/a-sum/sample/01.out":   "corrected",
		"cases/a-sum/sample/02.in":    "my own",
	}
	for name, content := range edited {
		if err := os.WriteFile(filepath.Join(w.Root, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	again := sumTask()
	again.Tests = append(again.Tests, Sample{"2 2\n", "4\n"})
	got := store(t, w, again)
	want := Stored{Problem: got.Problem, Existed: true, Added: []string{"sample/03"}, Notes: []string{"the page says 1.5 s and 64 MiB; problem.toml keeps its own limits"}}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(workspace.Problem{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	wantFiles(t, w, edited)
}

func TestProblemsOfOneTitleGetTheirOwnFolders(t *testing.T) {
	w := &workspace.Workspace{Root: t.TempDir()}
	other := sumTask()
	other.URL += "1"
	for i, c := range []struct {
		task    Task
		name    string
		existed bool
	}{{other, "a-sum", false}, {sumTask(), "a-sum-2", false}, {sumTask(), "a-sum-2", true}, {other, "a-sum", true}} {
		if got := store(t, w, c.task); got.Problem.Name != c.name || got.Existed != c.existed {
			t.Errorf("request %d: %s, existed %v; want %s, %v", i, got.Problem.Name, got.Existed, c.name, c.existed)
		}
	}
}

func TestFolderName(t *testing.T) {
	for _, c := range []struct{ name, url, want string }{
		{"A. Арбуз", "https://example.com/problemset/problem/4/A?locale=ru", "4-a"},
		{"B - 数列", "https://example.com/contests/abc100/tasks/abc100_b", "abc100-b"},
		{"P1001 A+B 问题", "https://example.com/x", "p1001-a-b"},
		{"A. Арбуз", "", "a"},
		{"../..", "javascript:alert(1)", "problem"},
		{"languages.toml", "", "languages-toml"},
		{"Con", "", "con-1"},
	} {
		if got := (Task{Name: c.name, URL: c.url}).folderName(); got != c.want {
			t.Errorf("%q at %q gets the folder %q, want %q", c.name, c.url, got, c.want)
		}
	}
}

func TestCaseIsIgnoredOnlyForYesAndNo(t *testing.T) {
	for answers, want := range map[string]bool{"YES\nNO\n|Yes\n": true, "no": true, "YES\n1 2\n": false, "YES|First": false, "": false} {
		var task Task
		for answer := range strings.SplitSeq(answers, "|") {
			task.Tests = append(task.Tests, Sample{Output: answer})
		}
		if settings, _ := task.settings(); settings.Check.IgnoreCase != want {
			t.Errorf("ignore_case for %q is not %v", answers, want)
		}
	}
}

func TestWhatDiffersFromTheOnlineJudgeIsNamed(t *testing.T) {
	task, err := parseTask([]byte(`{"name": "x", "interactive": true, "timeLimit": null, "memoryLimit": -1,
		"input": {"type": "regex", "pattern": "x.*[.]in"}, "output": {"type": "file", "fileName": "x.out"}}`))
	if err != nil {
		t.Fatal(err)
	}
	notes := strings.Join(store(t, &workspace.Workspace{Root: t.TempDir()}, task).Notes, "\n")
	for _, want := range []string{"interactive", "x.*[.]in", "x.out", "time limit", "memory limit", "no samples"} {
		if !strings.Contains(notes, want) {
			t.Errorf("the notes lack %q:\n%s", want, notes)
		}
	}
}

func TestLongDecimalsGetATolerance(t *testing.T) {
	const abs, both = "abs_tolerance = 1e-6\n", "abs_tolerance = 1e-6\nrel_tolerance = 1e-6\n"
	for answer, want := range map[string]string{
		"0.333333\n": both, "Case 1: -2.9998713992\nCase 2: 1\n": both, "1.2345678e-05": both, "1000000007 0.50000000": abs,
		"60.50": "", "3.14159": "", "1000000007": "", "1.2.3456789": "", "v0.1234567": "", "": "",
	} {
		task, w := sumTask(), &workspace.Workspace{Root: t.TempDir()}
		task.Tests = append(task.Tests, Sample{"2\n", answer})
		notes := strings.Join(store(t, w, task).Notes, "\n")
		wantFiles(t, w, map[string]string{"problems/a-sum/problem.toml": sumSettings + want})
		if strings.Contains(notes, "1e-6") != (want != "") {
			t.Errorf("the notes for %q are %q", answer, notes)
		}
	}
}

func TestNamedFilesGoIntoTheSettings(t *testing.T) {
	file := func(name string) Stream { return Stream{Type: "file", FileName: name} }
	for _, c := range []struct {
		input, output  Stream
		settings, note string
	}{
		{file("milk.in"), file(" milk.out\n"), "input_file = \"milk.in\"\noutput_file = \"milk.out\"\n", "must write"},
		{file("input.txt"), file("standard output"), "input_file = \"input.txt\"\n", "must read"},
		{Stream{Type: "stdin"}, file("a.out"), "output_file = \"a.out\"\n", "must write"},
		{Stream{Type: "regex", Pattern: "a_.*input[.]txt"}, file("a_output.txt"), "", "here it goes to standard output"},
		{file("../a.in"), file("a.out"), "", "here it comes on standard input"},
		{file("стандартный ввод или input.txt"), file("output.txt or standard output"), "", ""},
		{file("stdin.txt"), file("output.txt / stdout"), "input_file = \"stdin.txt\"\n", "must read"},
		{file("entrada estándar"), file("salida estándar"), "", "here it comes on standard input"},
		{file("a.txt"), file("A.txt"), "", "here it comes on standard input"},
	} {
		task, w := sumTask(), &workspace.Workspace{Root: t.TempDir()}
		task.Input, task.Output = c.input, c.output
		notes := strings.Join(store(t, w, task).Notes, "\n")
		wantFiles(t, w, map[string]string{"problems/a-sum/problem.toml": sumSettings + c.settings})
		if !strings.Contains(notes, c.note) {
			t.Errorf("the notes for %v lack %q:\n%s", c, c.note, notes)
		}
	}
}

func FuzzAnyTaskGivesAProblem(f *testing.F) {
	for _, seed := range []string{
		`{"name": "../\u0000\"", "url": "https://example.com/%zz>", "timeLimit": 1e300, "tests": [{}]}`,
		`{"name": "x", "input": {"type": "file", "fileName": "a"}, "output": {"type": "file", "fileName": "A"}, "tests": [{"output": "0.1234567"}]}`,
		`{"name": "猫", "url": "http://a/1/?x=> <", "memoryLimit": 0.001}`,
	} {
		if _, err := parseTask([]byte(seed)); err != nil {
			f.Fatalf("the seed %s is refused, so it checks nothing: %v", seed, err)
		}
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		task, err := parseTask(body)
		if err != nil {
			return
		}
		settings, _ := task.settings()
		if _, err := workspace.ParseSettings("problem.toml", settings.Encode()); err != nil {
			t.Error(err)
		}
		if err := workspace.CheckName(task.folderName()); err != nil {
			t.Error(err)
		}
		if strings.ContainsAny(task.link(), "<> \n") {
			t.Errorf("the link %q can end its brackets", task.link())
		}
	})
}
