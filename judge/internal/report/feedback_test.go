package report

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/rules/verdict"
)

// feedbackPages returns each page by its file's name.
func feedbackPages(t *testing.T, source string, results Results) map[string]string {
	t.Helper()
	dir, pages := t.TempDir(), map[string]string{}
	if _, err := WriteFeedback(dir, source, results); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		pages[entry.Name()] = string(content)
	}
	return pages
}

func TestFeedbackIsOfOneStudent(t *testing.T) {
	pages := feedbackPages(t, "class", smallClass())
	wantAll(t, pages["Student-One-1.html"], "0.3 of 200 points", "Double.PY", "only it passes the samples")
	wantAll(t, pages["学生-二-2.html"], "not known yet", "handed in late", "no mark yet", "a.py or b.py", "x.zip is broken")
	wantAll(t, pages["Three.html"], "no fault of your program")
	for text, want := range map[string]int{"Student One": 1, "学生": 1, "Three": 1, "Double.PY": 1, "no compiler": 0, "w1": 0} {
		got := 0
		for _, page := range pages {
			got += min(1, strings.Count(page, text))
		}
		if got != want {
			t.Errorf("%q is on %d pages, want %d", text, got, want)
		}
	}
}

func TestFeedbackShowsNothingOfARevealedCase(t *testing.T) {
	hidden := soaked("31337")[0].Runs[0].Cases[0]
	hidden.Name, hidden.Hidden = "hidden/1", true
	visible := verdict.Case{Name: "sample/1", Verdict: verdict.WA, Evidence: verdict.Evidence{Message: "expected /a/b/c"}}
	pages := feedbackPages(t, "class", Results{Runs: []verdict.Run{
		{Submission: "a", Verdict: verdict.WA, Cases: []verdict.Case{visible, hidden}, FailedInput: "4242"},
		{Submission: "b", Verdict: verdict.WA, Cases: []verdict.Case{hidden}},
	}})
	wantAll(t, pages["a.html"], "hidden/1", "expected /a/b/c", "4242")
	wantAll(t, pages["b.html"], "hidden/1", "failed only on hidden cases")
	if both := pages["a.html"] + pages["b.html"]; strings.Contains(both, "31337") {
		t.Errorf("a page shows a hidden case:\n%s", both)
	}
}

func TestShortenPaths(t *testing.T) {
	t.Setenv("HOME", "/home/A Teacher")
	paths := newPathShortener("/srv/My Course/week 1")
	mark := grade.Mark{File: "a (1).py", Run: &verdict.Run{Submission: "Student One_1/a (1).py"}}
	for message, want := range map[string]string{
		`File "/srv/My Course/week 1/Student One_1/a (1).py", line 1`: `File "a (1).py", line 1`,
		"/var/unpacked/Student One_1/a (1).py:3: error":               "a (1).py:3: error",
		"at f (/home/A Teacher/.nvm/lib/x.js:1:2)":                    "at f (.../x.js:1:2)",
		"at file:///worker/cache/12/m.mjs:1":                          "at file://.../m.mjs:1",
		`C:\Users\teacher\b.c:1`:                                      ".../b.c:1",
		"x = a / b /c + (d)/e/f; // g/h /* i */":                      "x = a / b /c + (d)/e/f; // g/h /* i */",
	} {
		if got := paths.shorten(message, mark); got != want {
			t.Errorf("shorten(%q) = %q, want %q", message, got, want)
		}
	}
}

func TestPageNames(t *testing.T) {
	students := []grade.Student{{Name: "../..", ID: "/7"}, {Name: strings.Repeat("学", 200), ID: "8"}, {Name: "CON"}, {Name: "طالب واحد"}}
	want := []string{"student-7.html", strings.Repeat("学", 33) + "-8.html", "CON_.html", "طالب-واحد.html"}
	if diff := cmp.Diff(want, pageNames(students)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	alike := []grade.Student{{Name: "Zoë"}, {Name: "Zoe\u0308"}, {Name: "ZOË"}, {Name: "zoë."}}
	names := pageNames(alike)
	slices.Reverse(alike)
	again := pageNames(alike)
	slices.Reverse(again)
	if !slices.Equal(names, again) {
		t.Errorf("the order of the class changed the names from %q to %q", names, again)
	}
	distinct := map[string]bool{}
	for _, name := range pageNames(append(alike, alike...)) {
		distinct[strings.ToLower(name)] = true
	}
	if len(distinct) != 2*len(alike) {
		t.Errorf("some students share a page: %v", distinct)
	}
}
