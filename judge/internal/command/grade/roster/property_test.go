package roster

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cpjudge/judge/internal/base/fspath"
)

func TestPlatformNamesAreReadAsWritten(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		student := owner{rapid.StringMatching(`[\pL\d _.]{1,12}`).Draw(t, "name"), rapid.StringMatching(`[1-9]\d{0,6}`).Draw(t, "id")}
		file := rapid.StringMatching(`[\pL\d _()-]{1,12}\.py`).Draw(t, "file")
		if got, _ := parseMoodle(student.name + "_" + student.id + "_assignsubmission_file_" + file); got != (label{owner: student, file: file}) {
			t.Errorf("Moodle: got %+v", got)
		}
		want := label{owner: student, file: file, upload: 77, late: true}
		if got := canvasReadings(student.name + "_LATE_" + student.id + "_77_" + file); len(got) == 0 || got[len(got)-1] != want {
			t.Errorf("Canvas: got %+v", got)
		}
	})
}

// FuzzRead takes the lines of its input for the files of a zip.
func FuzzRead(f *testing.F) {
	f.Add("A_1_assignsubmission_file/double.py=import u\nA_1_assignsubmission_file_../u.py\nB_2_assignsubmission_file/../x.zip")
	f.Add("a_1_2_double-1.cpp=int main(){}\na_LATE_1_3_u (1).cpp.txt\nb_4_text.html")
	f.Add("w/a/double/Main.java=void main(){U}\nw/a/U.java\nw/b.zip\n/c")
	f.Fuzz(func(t *testing.T, lines string) {
		if len(lines) > 4096 || strings.Contains(lines, "/=") { // a zip cannot be written with content for a folder
			t.Skip()
		}
		class, _ := read(t, optionsFor("double square"), strings.Split(lines, "\n")...)
		var homes []string
		for _, s := range class.Students {
			summary(t, s)
			for _, m := range s.Matches {
				if m.Program == nil {
					continue
				}
				source := m.Program.Builds[0]
				home := append(source.Include, filepath.Dir(source.Path))[0]
				if _, err := os.Stat(source.Path); err != nil || m.InDoubt || !fspath.Within(source.Path, home) || !isNumber(filepath.Base(home)) {
					t.Errorf("%+v is not in a folder of its own: %v", source, err)
				}
				if len(homes) > 0 && filepath.Dir(homes[0]) != filepath.Dir(home) {
					t.Errorf("%s is not beside %s", home, homes[0])
				}
				homes = append(homes, home)
			}
		}
	})
}
