package report

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/rules/verdict"
)

// smallClass has each kind of mark: earned, missing, in doubt and JE.
func smallClass() Results {
	passed := []verdict.Case{{Name: "sample/1", Verdict: verdict.AC}}
	runs := []verdict.Run{
		{Problem: "double", Submission: "one/Double.PY", Verdict: verdict.AC, Score: 0.1, Cases: passed, Worker: "w1"},
		{Problem: "double", Submission: "three/a.c", Verdict: verdict.JE, Message: "no compiler"},
		{Problem: "square", Submission: "one/b.py", Verdict: verdict.AC, Score: 0.2, Cases: passed},
	}
	return Results{Command: "grade", Runs: runs, Problems: []string{"double", "square"}, Students: []grade.Student{
		{Name: "Student One", ID: "1", Marks: []grade.Mark{
			{Problem: "double", File: "Double.PY", Run: &runs[0]},
			{Problem: "square", File: "b.py", Run: &runs[2], Note: "only it passes the samples"},
		}},
		{Name: "学生\u3000二", ID: "2", Late: true, Notes: []string{"x.zip is broken"}, Marks: []grade.Mark{
			{Problem: "double", Note: "no file"},
			{Problem: "square", InDoubt: true, Note: "a.py or b.py"},
		}},
		{Name: "=Three", Marks: []grade.Mark{{Problem: "double", File: "a.c", Run: &runs[1]}, {Problem: "square"}}},
	}}
}

// printed returns what Grades writes to stdout and stderr.
func printed(t *testing.T, results Results) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "screen"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	NewTerminal(file, file).Grades(results)
	screen, _ := os.ReadFile(file.Name())
	return string(screen)
}

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from:\n%s", part, got)
		}
	}
}

func TestGradebookInTheTerminal(t *testing.T) {
	want := `STUDENT      ID  LATE  TOTAL  double             square
Student One  1           0.3  0.1 AC  Double.PY  0.2 AC  b.py
学生　二     2   yes       ?    0 no file          ? in doubt
=Three                     ?    ? JE  a.c          0 no file

note: square: Student One (1): only it passes the samples
note: double: 学生　二 (2): no file
note: 学生　二 (2): x.zip is broken
note: square: =Three: no file

in doubt: square: 学生　二 (2): a.py or b.py

3 students, 3 submissions: 2 AC, 1 JE; 2 marks without a file to judge; 1 mark in doubt
judge: 1 mark left empty, since it is not clear what to judge; settle each doubt in the files, and grade again
judge: cannot grade a.c of =Three: no compiler
`
	if diff := cmp.Diff(want, printed(t, smallClass())); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestGradebookOnANarrowScreen(t *testing.T) {
	want := `STUDENT   ID  LATE  TOTAL  double
Stu...ne  1           0.3  0.1 AC  Dou...PY
学生　二  2   yes       ?    0 no file
=Three                  ?    ? JE  a.c

STUDENT   ID  square
Stu...ne  1   0.2 AC  b.py
学生　二  2     ? in doubt
=Three          0 no file
`
	if diff := cmp.Diff(want, plainTerminal().gradebookTable(smallClass(), 43, 8)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestGradebookAsCSV(t *testing.T) {
	want := `student,id,late,double,square,total,notes
Student One,1,,0.1,0.2,0.3,double: Double.PY; square: b.py (only it passes the samples)
学生　二,2,yes,0,,,double: no file; square: a.py or b.py; x.zip is broken
'=Three,,,,0,,double: a.c got JE: no compiler; square: no file
`
	if diff := cmp.Diff(want, rendered(t, CSV, smallClass()).String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestGradebookAsJSON(t *testing.T) {
	got := rendered(t, JSON, smallClass())
	if !json.Valid(got.Bytes()) {
		t.Fatalf("not JSON: %s", got)
	}
	wantAll(t, got.String(),
		`"submission":"one/Double.PY","student":"Student One","id":"1","file":"Double.PY",`, `"worker":"w1"`,
		`"student":"=Three","id":"","file":"a.c"`,
		`"faults":["square: 学生　二 (2): a.py or b.py"],"warnings":["square: Student One (1): only it`)
}

func TestPlainJSONHasNoStudent(t *testing.T) {
	want := `{"schema":1,"ok":true,"runs":[{"problem":"p","submission":"<a>","verdict":"CE","score":0,"isolation":"","message":"","cases":[]}]}` + "\n"
	if got := rendered(t, JSON, Results{OK: true, Runs: []verdict.Run{{Problem: "p", Submission: "<a>", Verdict: verdict.CE}}}); got.String() != want {
		t.Errorf("got %s", got)
	}
}

func TestGradebookAsJUnitAndHTML(t *testing.T) {
	wantAll(t, rendered(t, JUnit, smallClass()).String(),
		`<testsuites name="judge grade" tests="6" failures="2" errors="2"`, `<testsuite name="double/Student One (1)/Double.PY"`,
		`<failure message="no file">`, `<error message="a.py or b.py">`, `<system-out>only it passes the samples</system-out>`)
	wantAll(t, rendered(t, HTML, smallClass()).String(),
		`<a href="#run-3" title="b.py">`, `<details id="run-3">`+"\n"+`<summary><span class="badge AC">AC</span><b dir="auto">Student One (1)</b><bdi>b.py</bdi>`,
		`<b>doubt</b><span>square: <bdi>学生　二 (2)</bdi>: a.py or b.py`, `<div>double: no file</div>`, `<div>x.zip is broken</div>`)
}

func TestClassInWhichNothingWasHandedIn(t *testing.T) {
	results := Results{Command: "grade", Problems: []string{"p"}, Students: []grade.Student{{Name: "One", Marks: []grade.Mark{{Problem: "p"}}}}}
	wantAll(t, printed(t, results), "1 student, 0 submissions; 1 mark without a file")
	wantAll(t, rendered(t, JSON, results).String(), `"runs":[],"faults":[],"warnings":["p: One: no file"]}`)
	wantAll(t, rendered(t, CSV, results).String(), "One,,,0,0,p: no file")
	wantAll(t, rendered(t, HTML, results).String(), "p: no file")
	wantAll(t, feedbackPages(t, "class", results)["One.html"], "<b>0 points</b>", "no file")
}

func TestRunThatNeverReachedAJudgeKeepsTheColumns(t *testing.T) {
	groups := []verdict.GroupScore{{Group: verdict.Group{Name: "small"}, Earned: 40}}
	results := Results{Command: "grade", Runs: []verdict.Run{
		{Submission: "a", Verdict: verdict.JE, Message: "lost"},
		{Submission: "b", Verdict: verdict.AC, Score: 40, Groups: groups},
	}}
	wantAll(t, rendered(t, CSV, results).String(), "memory_kib,small\na,JE,0,0,0,\nb,AC,40,0,0,40\n")
	wantAll(t, printed(t, results), "SCORE  small")
	wantAll(t, rendered(t, HTML, results).String(), `<th class="n">small`)
}

// largeClass has a run of 50 cases for each student, of which every other fails ten.
func largeClass(students int) Results {
	results := Results{Command: "grade", Problems: []string{"p"}, Runs: make([]verdict.Run, students)}
	cases := slices.Repeat([]verdict.Case{{Name: "tests/1", Verdict: verdict.AC}}, 50)
	for i := range students {
		run := &results.Runs[i]
		*run = verdict.Run{Problem: "p", Submission: strconv.Itoa(i), Cases: slices.Clone(cases)}
		for j := range i % 2 * 10 {
			run.Cases[j].Verdict, run.Cases[j].Evidence.Message = verdict.WA, "line 1: expected 1, got 2"
		}
		run.Verdict = verdict.Overall(run.Cases)
		results.Students = append(results.Students, grade.Student{Name: run.Submission, Marks: []grade.Mark{{Problem: "p", File: "p.py", Run: run}}})
	}
	return results
}

// BenchmarkReports shows whether ten times the students take ten times as long.
func BenchmarkReports(b *testing.B) {
	feedback := func(_ io.Writer, results Results) error {
		_, err := WriteFeedback(b.TempDir(), "class", results)
		return err
	}
	for name, render := range map[string]func(io.Writer, Results) error{"csv": CSV, "json": JSON, "junit": JUnit, "html": HTML, "feedback": feedback} {
		for _, students := range []int{1000, 10000} {
			b.Run(name+"/"+strconv.Itoa(students), func(b *testing.B) {
				results := largeClass(students)
				for b.Loop() {
					if err := render(io.Discard, results); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
