// Package judgetest runs a problem's cases under go test, so that coverage,
// profiles and a debugger work on its Solve.
//
// Solve runs in the test's own process, with none of the problem's limits, and
// only what it writes to its writer is checked. The judge command has the last word.
package judgetest

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

// A checker runs under a supervisor, which is this test binary started again.
func init() { proc.Main() } //nolint:gochecknoinits // otherwise every caller would need a TestMain

// Run judges solve on each case of the problem in whose folder the test lies, as a subtest named after the case.
// A failing hidden case shows only its name.
func Run(t *testing.T, solve func(io.Reader, io.Writer)) {
	t.Helper()
	problem := load(t)
	for _, c := range problem.Cases {
		t.Run(c.Name, func(t *testing.T) {
			judge(t, problem, c, solve)
		})
	}
}

// Bench measures solve on each case of the problem, as a sub-benchmark named after the case.
// It checks the answer first, since a wrong one may be arbitrarily fast.
func Bench(b *testing.B, solve func(io.Reader, io.Writer)) {
	b.Helper()
	problem := load(b)
	for _, c := range problem.Cases {
		b.Run(c.Name, func(b *testing.B) {
			judge(b, problem, c, solve)
			input := read(b, problem, c.Input)
			b.SetBytes(int64(len(input)))
			b.ReportAllocs()
			for b.Loop() {
				call(solve, input, io.Discard)
			}
		})
	}
}

// call gives solve the buffered reader and writer that the judge would. It describes a panic, or returns "".
func call(solve func(io.Reader, io.Writer), input []byte, output io.Writer) (crash string) {
	out := bufio.NewWriter(output)
	defer func() {
		out.Flush()
		if value := recover(); value != nil {
			crash = fmt.Sprintf("panic: %s\n%s", text.Escape(fmt.Sprint(value)), debug.Stack())
		}
	}()
	solve(bufio.NewReader(bytes.NewReader(input)), out)
	return ""
}

const (
	concealed   = " on a hidden case; `judge test --reveal` shows it"
	windowLines = 3 // on each side of the first difference
	windowWidth = 100
)

// load opens the problem in whose folder the tests are running.
func load(tb testing.TB) *harness.Problem {
	tb.Helper()
	if w, err := workspace.Find("."); err == nil && w.Current() == "" {
		tb.Fatal("judgetest must be called from a package under problems/<name>/")
	}
	p, err := harness.OpenOne("", "", harness.Options{Warn: func(message string) { tb.Log("warning: " + text.EscapeLines(message)) }})
	switch {
	case err != nil:
		tb.Fatal(err)
	case p.Own.Interactor != nil:
		tb.Skip("an interactive problem needs a process of its own; run `judge test`")
	case len(p.Cases) == 0:
		tb.Skip(p.Stored.NoCases())
	}
	return p
}

func read(tb testing.TB, p *harness.Problem, path string) []byte {
	tb.Helper()
	content, err := casefile.File(path).Read(p.Terms.Check.Verbatim())
	if err != nil {
		tb.Fatal(err)
	}
	return content
}

// judge ends the test unless solve is right on c.
func judge(tb testing.TB, p *harness.Problem, c casefile.Case, solve func(io.Reader, io.Writer)) {
	tb.Helper()
	var printed bytes.Buffer
	if crash := call(solve, read(tb, p, c.Input), &printed); crash != "" && p.Disclosure.Conceals(c.Hidden) {
		tb.Fatal("RE" + concealed)
	} else if crash != "" {
		tb.Fatal("RE: " + crash)
	}
	output := printed.Bytes()
	job, err := p.Job(tb.Context(), "Solve", nil)
	if err != nil {
		tb.Fatal(err)
	}
	worker := p.Harness.Runner.NewWorker(*job)
	defer worker.Close()
	result := worker.Review(tb.Context(), runner.StoredTest(c), output)
	result.Hidden = c.Hidden
	shown := p.Disclosure.Apply(result.Case)
	switch {
	case shown.Verdict == verdict.AC:
	case shown.Verdict == verdict.WA && p.Disclosure.Conceals(c.Hidden):
		tb.Fatal("WA" + concealed)
	case result.Line > 0:
		diff := cmp.Diff(window(read(tb, p, c.Answer), result.Line), window(output, result.Line))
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
