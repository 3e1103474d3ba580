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
	"testing"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/proc"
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
			var output bytes.Buffer
			if crash := call(solve, problem.read(t, c.Input), &output); crash != nil {
				t.Fatal(crash.describe(problem.Disclosure.Conceals(c.Hidden)))
			}
			problem.check(t, c, output.Bytes())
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
			input := problem.read(b, c.Input)
			var output bytes.Buffer
			if crash := call(solve, input, &output); crash != nil {
				b.Fatal(crash.describe(problem.Disclosure.Conceals(c.Hidden)))
			}
			problem.check(b, c, output.Bytes())
			b.SetBytes(int64(len(input)))
			b.ReportAllocs()
			for b.Loop() {
				call(solve, input, io.Discard)
			}
		})
	}
}

// A crash is a panic in Solve.
type crash struct {
	value string
	stack []byte
}

// call gives solve the buffered reader and writer that the judge would.
func call(solve func(io.Reader, io.Writer), input []byte, output io.Writer) (c *crash) {
	out := bufio.NewWriter(output)
	defer func() {
		out.Flush()
		if value := recover(); value != nil {
			c = &crash{value: fmt.Sprint(value), stack: debug.Stack()}
		}
	}()
	solve(bufio.NewReader(bytes.NewReader(input)), out)
	return nil
}

func (c *crash) describe(conceal bool) string {
	if conceal {
		return "RE" + concealed
	}
	return fmt.Sprintf("RE: panic: %s\n%s", text.Escape(c.value), c.stack)
}
