package format_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"cpjudge/judge/internal/format"
)

var update = flag.Bool("update", false, "rewrite the last section of each file in testdata/shapes")

// shapes calls visit for each archive in testdata/shapes. An archive holds, in order: a format.txt, a valid input,
// some invalid inputs, and the expected results, which are the valid input's sub-cases and the others' errors.
func shapes(tb testing.TB, visit func(path string, archive *txtar.Archive)) {
	tb.Helper()
	paths, err := filepath.Glob("testdata/shapes/*.txtar")
	if err != nil || len(paths) < 15 {
		tb.Fatalf("found %d shapes: %v", len(paths), err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		visit(path, archive)
	}
}

func parse(tb testing.TB, src string) *format.Spec {
	tb.Helper()
	s, err := format.Parse("format.txt", []byte(src))
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestShapes(t *testing.T) {
	shapes(t, func(path string, archive *txtar.Archive) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			files := archive.Files
			s, want := parse(t, string(files[0].Data)), &files[len(files)-1]
			got := describeSplit(t, s, files[1].Data)
			for _, bad := range files[2 : len(files)-1] {
				got += fmt.Sprintln(s.Validate(bad.Name, bad.Data))
			}
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(want.Data), got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	})
}

func describeSplit(t *testing.T, s *format.Spec, good []byte) string {
	t.Helper()
	if err := s.Validate("good.in", good); err != nil {
		t.Error(err)
	}
	subcases, err := s.Split("good.in", good)
	if err != nil {
		t.Fatal(err)
	}
	if joined := string(s.Join(subcases)); strings.TrimSpace(joined) != strings.TrimSpace(string(good)) {
		t.Errorf("the sub-cases join to %q", joined)
	}
	var description strings.Builder
	for _, subcase := range subcases {
		fmt.Fprintf(&description, "%q, output lines: %d\n", subcase.Text, subcase.OutputLines)
	}
	return description.String()
}
