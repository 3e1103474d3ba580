package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// repository returns the absolute path of the repository's root.
func repository(tb testing.TB) string {
	root, err := filepath.Abs("..")
	if err != nil {
		tb.Fatal(err)
	}
	return root
}

// skipUnlessInstalled skips a test whose subject is a language or tool that this machine lacks.
func skipUnlessInstalled(tb testing.TB, tools ...string) {
	tb.Helper()
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			tb.Skipf("install %s to run this test", tool)
		}
	}
}

// buildJudge builds the judge as a user would, and returns the binary's path. It is for tests that measure the
// judge or look for its processes. The others use the judge on PATH, which is this test binary under another name.
func buildJudge(tb testing.TB) string {
	tb.Helper()
	binary := filepath.Join(tb.TempDir(), "judge")
	goBuild(tb, binary, ".")
	return binary
}

// goBuild compiles source, which is a package or a file, into binary. It leaves out the data for debuggers, which
// takes most of the linker's time.
func goBuild(tb testing.TB, binary, source string) {
	tb.Helper()
	if output, err := exec.Command("go", "build", "-ldflags=-w", "-o", binary, source).CombinedOutput(); err != nil {
		tb.Fatalf("go build: %v\n%s", err, output)
	}
}

// eventually waits until holds returns true, and fails the test if that takes over 90 seconds.
func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(90 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("still waiting until %s", what)
		}
	}
}

// writeFiles writes each file under dir, and makes the folders that it needs.
func writeFiles(tb testing.TB, dir string, files map[string]string) {
	tb.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
}
