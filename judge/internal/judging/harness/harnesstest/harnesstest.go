// Package harnesstest makes real problems for the tests of the packages that judge. Their TestMain must call proc.Main.
package harnesstest

import (
	"testing"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
)

// Open writes files, by their paths from the root of a new workspace, and opens the problem called p there.
func Open(tb testing.TB, files map[string]string, options harness.Options) *harness.Problem {
	tb.Helper()
	tb.Setenv("JUDGE_CACHE", tb.TempDir())
	tb.Chdir(tb.TempDir())
	for path, content := range files {
		if err := casefile.Bytes([]byte(content)).Save(path, true); err != nil {
			tb.Fatal(err)
		}
	}
	problem, err := harness.OpenOne("p", "", options)
	if err != nil {
		tb.Fatal(err)
	}
	return problem
}

// Program returns the source of a Go program that reads a number n, and prints the value of a Go expression.
func Program(expression string) string {
	return "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(" + expression + ") }\n"
}
