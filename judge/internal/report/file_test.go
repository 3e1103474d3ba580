package report

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/rules/verdict"
)

func TestWriteFileKeepsTheOldReportOnFailure(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report")
	if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("halfway")
	err := WriteFile(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return failure
	})
	content, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, failure) || string(content) != "old" || len(files) != 1 {
		t.Errorf("got the error %v, %d bytes and %d files; want the failure and only the old report", err, len(content), len(files))
	}
}

func TestIsReport(t *testing.T) {
	results := soaked("x")[0]
	for name, render := range map[string]func(io.Writer, Results) error{
		"csv": CSV, "junit": JUnit, "html": HTML,
		"students": func(w io.Writer, _ Results) error { return CSV(w, smallClass()) },
		"json":     func(w io.Writer, r Results) error { return JSON(w, Results{OK: true, Runs: r.Runs}) },
		"other":    func(w io.Writer, _ Results) error { _, err := io.WriteString(w, "<!DOCTYPE html>\n<html>"); return err },
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := WriteFile(path, func(w io.Writer) error { return render(w, results) }); err != nil {
			t.Fatal(err)
		}
		if got := IsReport(path); got != (name != "other") {
			t.Errorf("IsReport(%s) = %v", name, got)
		}
	}
}

func TestFilesShowShortPaths(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	message := filepath.Join(here, "a.c") + ":1"
	crashed := verdict.Run{Verdict: verdict.RE, Cases: []verdict.Case{{Verdict: verdict.RE, Evidence: verdict.Evidence{Stderr: "at\t" + message}}}}
	for _, results := range []Results{
		{Command: "test", Runs: []verdict.Run{crashed}},
		{Command: "grade", Runs: []verdict.Run{{Verdict: verdict.CE, Message: message}}},
		Verified([]verify.Check{{Faults: []string{message}, Warnings: []string{message}}}),
	} {
		for name, render := range map[string]func(io.Writer, Results) error{"junit": JUnit, "html": HTML} {
			if got := rendered(t, render, results).String(); strings.Contains(got, here) || !strings.Contains(got, "a.c:1") {
				t.Errorf("the %s of %s should name a.c without its folder:\n%s", name, results.Command, got)
			}
		}
	}
}
