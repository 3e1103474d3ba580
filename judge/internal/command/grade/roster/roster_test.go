package roster

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/rules/verdict"
)

// zipOf packs files that are written as "name" or "name=content". Without content, a file holds its own name.
func zipOf(t testing.TB, files ...string) string {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, file := range files {
		name, content, hasContent := strings.Cut(file, "=")
		if !hasContent && !strings.HasSuffix(name, "/") {
			content = name
		}
		entry, err := writer.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = entry.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	writer.Close()
	return packed.String()
}

func optionsFor(problems string) Options {
	return Options{Problems: strings.Fields(problems), OtherProblems: []string{"other"}, Languages: language.Builtin(), IsOutput: func(string) bool { return false }}
}

// read reads a zip of the files. A program passes a problem's samples if it says "passes PROBLEM".
func read(t testing.TB, options Options, files ...string) (Class, error) {
	source := filepath.Join(t.TempDir(), "class.zip")
	if err := os.WriteFile(source, []byte(zipOf(t, files...)), 0o666); err != nil {
		t.Fatal(err)
	}
	class, err := Read(t.Context(), source, t.TempDir(), options)
	for _, s := range class.Students {
		s.Settle(func(p *Program, problem int) verdict.Verdict {
			code, _ := os.ReadFile(p.Builds[0].Path) // a folder passes nothing
			switch name := options.Problems[problem]; {
			case name == "secret":
				return ""
			case bytes.Contains(code, []byte("passes "+name+";")):
				return verdict.AC
			case bytes.Contains(code, []byte("breaks the judge")):
				return verdict.JE
			}
			return verdict.WA
		})
	}
	return class, err
}

// summary has a file's name for each problem, or "0" for none, or "?" for a doubt.
func summary(t *testing.T, s *Student) string {
	var marks []string
	for _, m := range s.Matches {
		switch {
		case m.Program != nil:
			marks = append(marks, m.Program.Name)
		case m.Note == "":
			t.Errorf("%s has a mark with no file and no note", s.Name)
		case m.InDoubt:
			marks = append(marks, "?")
		default:
			marks = append(marks, "0")
		}
	}
	if s.Late {
		marks = append(marks, "late")
	}
	return strings.Join(marks, ", ")
}

func TestMatching(t *testing.T) {
	const main = "=int main() {}"
	inner := func(name string, files ...string) string { return name + "=" + zipOf(t, files...) }
	for _, test := range []struct {
		problems string
		files    []string // those that begin with a number are Canvas's, with that FILEID
		want     string
	}{
		{"double square", []string{"Double.PY", "square.py.txt", "report.pdf", "double.exe=\x00"}, "Double.PY, square.py.txt"},
		{"double square", []string{"double.py", "double (1).py", "square.py.py"}, "double (1).py, square.py.py"},
		{"two-sum p1 p10 p11", []string{"TwoSum.java", "p10.py", "p1-1.py"}, "TwoSum.java, p1-1.py, p10.py, 0"},
		{"double double-1", []string{"double.py", "double-1.py", "double-1-1.py"}, "double.py, double-1-1.py"},
		{"café", []string{"CAFE\u0301.py", "a.py"}, "CAFE\u0301.py"},
		{"double", []string{"double.py", "double.cpp"}, "?"},
		{"double", []string{"double-2.py", "double (1).py"}, "?"},
		{"double", []string{"old/double.py", "new/double.py"}, "?"},
		{"double", []string{"v-1/double.py", "v-2/double.py"}, "?"},
		{"double", []string{"a/double.py=x", "b/double.py=x"}, "a/double.py"},
		{"double", []string{"a/double.py=import u", "a/u.py", "b/double.py=import u", "b/u.py"}, "?"},
		{"double", []string{"a/double.py=import u", "a/u.py=x", "b/double.py=import u", "b/u.py=x"}, "a/double.py"},
		{"double", []string{"double.py=x", "double.py=y"}, "?"},
		{"double", []string{"double.py", inner("hw.zip", "double.py=other")}, "?"},
		{"double", []string{inner("hw.zip", "double.py=1"), inner("hw (1).zip", "double.py=2", "__MACOSX/._double.py")}, "hw (1).zip/double.py"},
		{"double", []string{inner("hw.zip", "double.py"), inner("hw-1.zip", "double.cpp")}, "hw-1.zip/double.cpp"},
		{"double", []string{"venv/lib/double.py", "a.py"}, "a.py"},
		{"double", []string{"other.py"}, "0"},
		{"double", []string{"other/main.py"}, "0"},
		{"double", []string{"report.pdf", "double.pdf", "double.in"}, "0"},
		{"double square", []string{"double.rb", "square.txt"}, "?, ?"},
		{"double square", []string{"double.py", "double.txt", "work.ipynb"}, "double.py, ?"},
		{"double square", []string{"../../double.py", "square.py"}, "?, square.py"},

		// Folders and programs of several files.
		{"double square", []string{"double/main.cpp" + main, "double/u.cpp", inner("square.zip", "a.py")}, "double/main.cpp, square.zip/a.py"},
		{"double square", []string{"double/a.py", "double/b.py=passes double;"}, "double/b.py, 0"},
		{"double square", []string{"double/main.py", "double/test.py", "square/double.py=x"}, "?, ?"},
		{"double square", []string{"double.py=import util", "util.py"}, "double.py, 0"},
		{"double", []string{"main.cpp" + main, "double.cpp", "double.h"}, "main.cpp"},
		{"double", []string{"main.py=import double # passes double;", "double.py"}, "main.py"},
		{"double", []string{"test.py=import double", "double.py"}, "double.py"},

		// A later upload of a zip may hold the program under another name.
		{"double", []string{inner("hw.zip", "a.py=passes double;"), inner("hw (1).zip", "b.py")}, "?"},
		{"double", []string{inner("hw.zip", "a.py"), inner("hw (1).zip", "b.py=passes double;")}, "hw (1).zip/b.py"},
		{"double", []string{inner("hw.zip", "v1/a.py=passes double;"), inner("hw-1.zip", "v2/a.py")}, "?"},
		{"double square", []string{inner("hw.zip", "double.py", "square.py=x"), inner("hw-1.zip", "a.py", "b.py=x")}, "?, hw.zip/square.py"},
		{"double square", []string{inner("hw.zip", "double.py"), inner("hw-1.zip", "a.py=passes square;")}, "hw.zip/double.py, hw-1.zip/a.py"},
		{"double square", []string{inner("hw.zip", "double.py", "a.py=x"), inner("hw-1.zip", "square.py", "a.py=x")}, "hw.zip/double.py, hw-1.zip/square.py"},
		{"double square", []string{inner("hw.zip", "double.py"), inner("hw-1.zip", "square.py", "test_square.py")}, "hw.zip/double.py, hw-1.zip/square.py"},
		{"double", []string{inner("hw.zip", "a.py=passes double;"), inner("hw-1.zip", "double_new.py")}, "?"},
		{"double", []string{inner("7_hw (1).zip", "double.py"), inner("8_hw.zip", "a.py")}, "?"},
		{"double", []string{inner("8_hw.zip", "double.py"), inner("7_hw (1).zip", "a.py")}, "hw.zip/double.py"},

		// A program and its helper may be on different sides of a zip.
		{"double", []string{inner("7_hw.zip", "double.py=import u", "u.py"), "8_double.py=import u"}, "?"},
		{"double", []string{inner("7_hw.zip", "double.py=import u", "u.py"), "8_double.py=import u", "9_u.py=x"}, "double.py"},
		{"double", []string{inner("7_hw.zip", "double.py=import u", "u.py=old"), "8_u.py=new"}, "?"},
		{"double", []string{inner("8_hw.zip", "double.py=import u", "u.py=new"), "7_u.py=old"}, "hw.zip/double.py"},
		{"double", []string{inner("hw.zip", "double.py=import u", "u.py=x"), "u.py=x"}, "hw.zip/double.py"},
		{"double", []string{inner("hw.zip", `double.c=#include "u.h"`, "u.h=old"), "u.h=new"}, "?"},
		{"double", []string{"Double.java=void main() { Util.f(); }", inner("lib.zip", "Util.java")}, "?"},
		{"double square", []string{inner("double.zip", "Main.java=void main() { Node n; }", "Node.java"), "Square.java=class Node {} void main() {}"}, "double.zip/Main.java, Square.java"},
		{"double", []string{"double.cpp=#include <stack>\nint main() {}", inner("old.zip", "stack.cpp"+main)}, "double.cpp"},
		{"double square", []string{inner("hw.zip", "a.py=import u"), inner("hw-1.zip", "a.py=import u # passes double;", "u.py", "square.py")}, "hw-1.zip/a.py, hw-1.zip/square.py"},
		{"double square", []string{inner("7_double.zip", "main.py=import u", "u.py=1"), inner("8_square.zip", "main.py=import u", "u.py=2")}, "double.zip/main.py, square.zip/main.py"},
		{"double square", []string{inner("7_hw.zip", "double.py=import u", "u.py=1"), "8_square.py=import u", "9_u.py=2"}, "hw.zip/double.py, square.py"},

		// Code may be in a text file.
		{"double square", []string{"double.py", "q2.txt=print(4)"}, "double.py, ?"},
		{"double", []string{"solution=#include <stdio.h>"}, "?"},
		{"double", []string{"notes.txt=My file(s) take O(n log(n)); see main().", "README.txt=print(1)"}, "0"},
		{"double", []string{"7_double.py", "8_double-1.txt"}, "?"},
		{"double", []string{"7_double.py", "8_double.txt"}, "double.py"},

		// Archives that cannot be opened.
		{"double square", []string{"double.tar.gz", "square.py"}, "?, square.py"},
		{"double square", []string{"hw.zip=broken", "square.py"}, "?, ?"},
		{"double", []string{"hw.zip=broken", inner("hw-1.zip", "double.py")}, "hw-1.zip/double.py"},
		{"double", []string{inner("a.zip", inner("b.zip", inner("c.zip", "double.py")))}, "a.zip/b.zip/c.zip/double.py"},
		{"double", []string{inner("a.zip", inner("b.zip", inner("c.zip", inner("d.zip", "double.py"))))}, "?"},
		{"double", []string{inner("a.zip", "../x", "double.py")}, "?"},
		{"double", []string{inner("all.zip", "A_1_assignsubmission_file/double.py", "B_2_assignsubmission_file/a.pdf")}, "?"},

		// The samples.
		{"double square", []string{"a.py=passes square;", "b.py=passes double;"}, "b.py, a.py"},
		{"double square", []string{"a.py=passes square;"}, "0, a.py"},
		{"double square", []string{"a.py=passes square;", "b.py"}, "?, a.py"},
		{"double square", []string{"a.py=passes square; 1", "b.py=passes square; 2"}, "0, ?"},
		{"double square", []string{"a.py=passes square; passes double;"}, "?, ?"},
		{"double square", []string{"double.py", "old.py=passes square; passes double;"}, "double.py, ?"},
		{"double square", []string{"double.py=x", "copy.py=x"}, "double.py, 0"},
		{"double square", []string{"a.py=passes square;", "b.py=breaks the judge"}, "?, ?"},
		{"double secret", []string{"double.py", "a.py"}, "double.py, ?"},
		{"secret", []string{"a.py", "a (1).py"}, "a (1).py"},
		{"double", []string{"task-1.py=passes double;", "task-2.py"}, "task-1.py"},

		// Leftovers raise no doubt about a problem that was not handed in.
		{"double square", []string{"double.py", "old.py=passes double;"}, "double.py, 0"},
		{"double square", []string{"double.py", "double_old.py", "test_double.py", "DoubleTest.java", "double - Copy.py"}, "double.py, 0"},
		{"double square", []string{"double.py", "double_old.py=passes square;"}, "double.py, double_old.py"},
		{"double square", []string{"double.py", "my_square.py"}, "double.py, ?"},
		{"double square", []string{"double.py", "doubled.py"}, "double.py, ?"},
		{"double square", []string{"double.py", "__init__.py=", "run.sh", "tempCodeRunnerFile.py"}, "double.py, 0"},
		{"double secret", []string{"double.py", "double2.py"}, "double.py, ?"},
		{"double", []string{"other_old.py"}, "0"},
		{"double square cube", []string{"a.py", "a (1).py=passes double;", "b.py=passes square;"}, "a (1).py, b.py, 0"},
		{"double square cube", []string{"a.py=passes double;", "a (1).py", "a (2).py=passes square;"}, "?, a (2).py, ?"},

		// A file that is imported may be a program too.
		{"double square", []string{"a.py=passes double;", "b.py=from a import f # passes square;"}, "a.py, b.py"},
		{"double square", []string{"a.py=passes double;", "b.py=import a # passes double;"}, "b.py, 0"},
		{"double", []string{"a.py=passes double;", "b.py=import sys # as in a\nfrom a line"}, "a.py"},

		// Canvas knows the order of uploads.
		{"double square", []string{"7_double.py", "9_double-1.py", "8_square.py.txt", "10_square.py-1.txt"}, "double-1.py, square.py-1.txt"},
		{"double", []string{"9_double.py", "7_double-1.py"}, "?"},
		{"double", []string{"9_double.py", "7_double (1).py"}, "double.py"},
		{"double", []string{"7_double.py", "8_double.cpp"}, "?"},
		{"double", []string{"7_double.py", "8_double-1.cpp"}, "double-1.cpp"},
		{"double", []string{inner("7_hw.zip", "double.py=old"), "8_double.py"}, "double.py"},
		{"double square", []string{"7_hw.rar", "8_double.py"}, "double.py, ?"},
		{"double double-1", []string{"7_double-1.py=passes double;"}, "double-1.py, 0"},
		{"double square", []string{"7_main.py=passes double;", "8_main-1.py=passes square;"}, "main.py, main-1.py"},
		{"double square", []string{"7_main.py=passes double;", "8_main-1.py", "9_square.py"}, "?, square.py"},
		{"double", []string{"7_double.py", "8_double-1.py LATE"}, "double-1.py, late"},
		{"double", []string{"7_double.py", "8_report.pdf LATE"}, "double.py"},
		{"double", []string{"7_double.py=import u", "8_u.py LATE"}, "double.py, late"},
	} {
		var files []string
		for _, file := range test.files {
			if name, isLate := strings.CutSuffix(file, " LATE"); isLate {
				files = append(files, "one_LATE_11_"+name)
			} else if isNumber(file[:1]) {
				files = append(files, "one_11_"+file)
			} else {
				files = append(files, "One_11_assignsubmission_file/"+file)
			}
		}
		class, err := read(t, optionsFor(test.problems), files...)
		if err != nil || len(class.Students) != 1 {
			t.Errorf("%.60q: %d students, %v", test.files, len(class.Students), err)
		} else if got := summary(t, class.Students[0]); got != test.want {
			t.Errorf("%.60q for %s: got %s, want %s\n%+v", test.files, test.problems, got, test.want, class.Students[0].Matches)
		}
	}
}

func TestNoFileIsPassedOverInSilence(t *testing.T) {
	for says, files := range map[string][]string{
		"not judged: double.txt":                             {"double.py", "double.txt", "square.py"},
		"no file for this problem: there is no main in a.c]": {"a.c=int mian() {}", "u.c", "square.c=int main() { u(); }"},
	} {
		for i, file := range files {
			files[i] = "one/" + file
		}
		class, err := read(t, optionsFor("double square"), files...)
		if err != nil {
			t.Fatal(err)
		}
		if s := class.Students[0]; !strings.Contains(fmt.Sprint(append(s.Notes, s.Matches[0].Note)), says) {
			t.Errorf("%q: want %q in %q or %q", files, says, s.Notes, s.Matches[0].Note)
		}
	}
}

func TestStudents(t *testing.T) {
	for _, test := range []struct {
		from  Kind
		files []string
		want  []string // the students and then the strays, or else a part of the error
	}{
		{"", []string{
			"Participant_8_assignsubmission_file_/double.py", "Participant_10_assignsubmission_file_double.py", "学生 A_b 2_3_assignsubmission_file_src/double.py",
			". One_4_assignsubmission_onlinetext/onlinetext.html", "Zo\x89_5_assignsubmission_file/", "__MACOSX/x", "._Two_6_assignsubmission_file", "list.csv", "../x.py",
		}, []string{". One/4: 0", "Participant/8: double.py", "Participant/10: double.py", "Zoë/5: 0", "学生 A_b 2/3: src/double.py", "list.csv", "../x.py"}},
		{"", []string{"a/b/One_1_assignsubmission_file/double.py", "a/readme.md"}, []string{"One/1: double.py"}},
		{"", []string{
			"w/one_1001_50001_double.py", "w/one_2_1002_50002_double.py", "w/two_1003_50003_20240101_a.py", "w/_1004_50004_double.py",
			"w/a_b_LATE_1005_50005_1_2_a.py", "w/three_1006_text.html",
		}, []string{"1004/1004: double.py", "a_b/1005: 1_2_a.py, late", "one/1001: double.py", "one_2/1002: double.py", "three/1006: 0", "two/1003: 20240101_a.py"}},
		{"", []string{"class/one/double.py", "class/two.zip=" + zipOf(t, "double.py"), "class/three.7z", "class/x.py"}, []string{"one/: double.py", "three/: ?", "two/: two.zip/double.py", "x.py"}},
		{"", []string{"one/double.py"}, []string{"one/: double.py"}},
		{"", []string{"one/double/main.py"}, []string{"one/: double/main.py"}},
		{"", []string{"one.py", "two.py"}, []string{"cannot tell whose"}},
		{"", []string{"double/one.py", "other/one.py"}, []string{"cannot tell whose"}},
		{"", []string{".DS_Store"}, []string{"no submissions"}},
		{Moodle, []string{"one_1_2_double.py"}, []string{"use --from canvas"}},
		{Folders, []string{"One_1_assignsubmission_file/double.py"}, []string{"use --from moodle"}},
		{Canvas, []string{"one.py"}, []string{"is not a Canvas download"}},
	} {
		options := optionsFor("double")
		options.Kind = test.from
		class, err := read(t, options, test.files...)
		if err != nil && strings.Contains(err.Error(), test.want[0]) {
			continue
		}
		var got []string
		for _, s := range class.Students {
			got = append(got, fmt.Sprintf("%s/%s: %s", s.Name, s.ID, summary(t, s)))
		}
		if diff := cmp.Diff(test.want, append(got, class.Strays...)); diff != "" {
			t.Errorf("%.60q: %v\n%s", test.files, err, diff)
		}
	}
}

func TestBuildsHaveOnlyTheProgramsOwnFiles(t *testing.T) {
	for _, test := range []struct{ files, want []string }{
		{[]string{"Double.PY=import util", "util.py", "util (1).py", "square.py", "data.txt"}, []string{"Double.py, util (1).py, util.py"}},
		{
			[]string{`double.cpp=#include "u.h"` + "\nint main() {}", "u.h", "u.cpp", "junk.cpp", "square.cpp=int main() {}"},
			[]string{"double.cpp, junk.cpp, u.cpp, u.h", "double.cpp, u.cpp, u.h"},
		},
		{[]string{"double.go=func main() {}", "sum.go", "go.mod", "square/main.go=func main() {}", "square/x.go"}, []string{"double.go, go.mod, sum.go", "double.go"}},
		{[]string{`double/main.go=import "hw/lib"; func main() {}`, "lib/a.go", "go.mod"}, []string{"a.go, go.mod, main.go"}},
		{[]string{"double.c=int main() { u(); }", "u.c", "u (1).c"}, []string{"double.c, u.c"}},
		{[]string{"Double.java=void main() { Util.f(); }", "Util.java=void main() {}"}, []string{"Double.java", "Main.java, Util.java"}},
	} {
		files := []string{"two/util.py", "two/u.cpp"}
		for _, file := range test.files {
			files = append(files, "one/"+file)
		}
		class, err := read(t, optionsFor("double square"), files...)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, source := range class.Students[0].Matches[0].Program.Builds {
			var names []string
			_ = filepath.WalkDir(append(source.Include, source.Path)[0], func(_ string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					names = append(names, entry.Name())
				}
				return err
			})
			slices.Sort(names)
			got = append(got, strings.Join(names, ", "))
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%q:\n%s", test.files, diff)
		}
	}
}

// BenchmarkRead should take ten times as long for ten times the students.
func BenchmarkRead(b *testing.B) {
	for _, students := range []int{1000, 10000} {
		var files []string
		for i := range students {
			files = append(files, fmt.Sprintf("s_%d_1_double.py", i), fmt.Sprintf("s_%d_2_hw.zip=%s", i, zipOf(b, "square.py")))
		}
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			for b.Loop() {
				if class, err := read(b, optionsFor("double square"), files...); len(class.Students) != students {
					b.Fatal(len(class.Students), err)
				}
			}
		})
	}
}
