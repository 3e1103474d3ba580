package report

import (
	"encoding/csv"
	"strings"
	"testing"
)

func TestSpreadsheetText(t *testing.T) {
	for name, want := range map[string]string{
		"ann-lee.py": "ann-lee.py", "a=b": "a=b", "=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@a": "'@a",
		" =1": "' =1", "＝1": "'＝1", "\t=1": `\t=1`, "a\n=1": `a\n=1`, "a;=1;b": "a;'=1;b",
	} {
		if got := spreadsheetText(name); got != want {
			t.Errorf("spreadsheetText(%q) = %q, want %q", name, got, want)
		}
	}
}

func FuzzCSVHasNoFormula(f *testing.F) {
	addAwkwardTexts(f)
	f.Fuzz(func(t *testing.T, s string) {
		rows, err := csv.NewReader(rendered(t, CSV, soaked(s)[0])).ReadAll()
		if err != nil || len(rows) != 3 {
			t.Fatalf("%d rows, %v; want a header and two", len(rows), err)
		}
		students, err := csv.NewReader(rendered(t, CSV, soaked(s)[2])).ReadAll()
		if err != nil || len(students) != 6 {
			t.Fatalf("%d rows, %v; want a header and five students", len(students), err)
		}
		for _, row := range append(rows, students...) {
			for _, cell := range row {
				if strings.IndexAny(cell, "=+-@\t\r\n") == 0 {
					t.Errorf("the cell %q is a formula", cell)
				}
			}
		}
	})
}
