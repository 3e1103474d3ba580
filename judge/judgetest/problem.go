package judgetest

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	concealed   = " on a hidden case; `judge test --reveal` shows it"
	windowLines = 3 // on each side of the first difference
	windowWidth = 100
)

// problem is the problem in whose folder the tests are running.
type problem struct {
	*harness.Problem
}

func load(tb testing.TB) problem {
	tb.Helper()
	p, err := open()
	if err != nil {
		tb.Fatal(err)
	}
	switch {
	case p.Own.Interactor != nil:
		tb.Skip("an interactive problem needs a process of its own; run `judge test`")
	case len(p.Cases) == 0:
		tb.Skip(p.Stored.NoCases())
	}
	return problem{Problem: p}
}

func open() (*harness.Problem, error) {
	w, err := workspace.Find(".")
	if err != nil {
		return nil, err
	}
	if w.Current() == "" {
		return nil, errors.New("judgetest must be called from a package under problems/<name>/")
	}
	return harness.OpenOne(w.Current(), harness.Options{})
}

func (p problem) read(tb testing.TB, path string) []byte {
	tb.Helper()
	content, err := casefile.File(path).Read(p.Terms.Check.Verbatim())
	if err != nil {
		tb.Fatal(err)
	}
	return content
}

// check ends the test unless output is right for c.
func (p problem) check(tb testing.TB, c casefile.Case, output []byte) {
	tb.Helper()
	job, err := p.Job(tb.Context(), "Solve", nil)
	if err != nil {
		tb.Fatal(err)
	}
	worker := p.Harness.Runner.NewWorker(*job)
	defer worker.Close()
	result := worker.Review(tb.Context(), runner.Test{Input: casefile.File(c.Input), Answer: casefile.File(c.Answer)}, output)
	result.Hidden = c.Hidden
	shown := p.Disclosure.Apply(result.Case)
	switch {
	case shown.Verdict == verdict.AC:
	case shown.Verdict == verdict.WA && p.Disclosure.Conceals(c.Hidden):
		tb.Fatal("WA" + concealed)
	case result.Line > 0:
		diff := cmp.Diff(window(p.read(tb, c.Answer), result.Line), window(output, result.Line))
		tb.Fatalf("WA: %s\naround line %d (-expected +got):\n%s%s", shown.Message(), result.Line, diff, shown.Evidence.Hint)
	default:
		tb.Fatalf("%s: %s", shown.Verdict, shown.Message())
	}
}

// window returns the lines of content around the given one, each cut to a readable width.
func window(content []byte, line int) []string {
	var lines []string
	number := 0
	for each := range bytes.Lines(content) {
		number++
		if number > line+windowLines {
			break
		}
		if number >= line-windowLines {
			lines = append(lines, text.Excerpt(strings.TrimSuffix(string(each), "\n"), 1, windowWidth))
		}
	}
	return lines
}
