package build

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"cpjudge/judge/internal/proc"
)

// Each program in testdata/memory does what its argument says, and then prints "ok".
func TestSameFaultSameVerdict(t *testing.T) {
	t.Parallel()
	needLinux(t)
	for _, lang := range []struct{ file, tool, crashesAt, settings string }{
		{"subject.go", "go", "subject.go:", ""},
		{"subject.cpp", "g++", "subject.cpp:", ""},
		{"my subject.java", "javac", "(my subject.java:", ""},
		{"subject.py", "python3", `"testdata/memory/subject.py", line`, ""},
		{"subject.rs", "rustc", "testdata/memory/subject.rs:", ""},
		{"subject.js", "node", "testdata/memory/subject.js:", ""},
		{"my, subject.kt", "kotlinc", "(my, subject.kt:16)", ""},
		{"my, subject.cs", "dotnet", "testdata/memory/my, subject.cs:line ", ""},
		{"my, subject.cs", "mcs", "testdata/memory/my, subject.cs:", onMono},
	} {
		t.Run(lang.tool, func(t *testing.T) {
			t.Parallel()
			need(t, lang.tool)
			b := newBuilder(t, lang.settings)
			program := mustBuild(t, b, Source{Path: filepath.Join("testdata", "memory", lang.file)})
			for action, want := range map[string]string{"deep": "ok", "churn": "ok", "hog": "MLE", "huge": "MLE", "endless": "MLE", "crash": "RE"} {
				memory := int64(testMemory)
				if want == "MLE" {
					memory = 64 << 20 // a lower limit is reached sooner
				}
				stdout, outcome := run(t, program, memory, "", action)
				got := strings.TrimSpace(stdout)
				if outcome.Exceeded == proc.MemoryLimit || program.OutOfMemory(outcome) {
					got = "MLE"
				} else if outcome.ExitCode != 0 {
					got = "RE"
				}
				summary := fmt.Sprintf("%s: %s in %d MiB, %v", action, got, outcome.Memory>>20, outcome.CPU)
				t.Log(summary)
				if got != want {
					t.Errorf("%s; want %s\n%s", summary, want, outcome.Stderr)
				}
				if action == "crash" {
					trace := program.Localize(string(outcome.Stderr))
					wantIn(t, trace, lang.crashesAt)
					wantNotIn(t, trace, b.options.CacheDir)
				}
			}
		})
	}
}
