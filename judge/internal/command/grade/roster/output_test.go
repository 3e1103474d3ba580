package roster

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAStudentWhoHandsInAReportOfTheJudgeKeepsTheirRow(t *testing.T) {
	for _, name := range []string{"Student One_17_assignsubmission_file_page.html", "studentone_17_501_page.html"} {
		source, options := t.TempDir(), optionsFor("double")
		options.IsOutput = func(string) bool { return true }
		for _, file := range []string{name, "marks.html"} {
			if err := os.WriteFile(filepath.Join(source, file), []byte("a report"), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		class, err := Read(t.Context(), source, t.TempDir(), options)
		if err != nil || len(class.Students) != 1 || len(class.Strays) != 0 {
			t.Errorf("%s: got %+v, %v; want one student, and no stray", name, class, err)
		}
	}
}
