package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// firstStub is in users' workspaces, so it must be known as a stub even if the template changes.
const firstStub = `// Package p1700c solves the problem 1700c.
package p1700c

import (
	"fmt"
	"io"
)

// Solve reads T sub-cases from in and writes their answers to out. The judge buffers both.
func Solve(in io.Reader, out io.Writer) {
	var t int
	fmt.Fscan(in, &t)
	for i := 0; i < t; i++ {
		// Replace this with the solution of one sub-case.
		var n int
		fmt.Fscan(in, &n)
		fmt.Fprintln(out, n)
	}
}
`

func TestHasStub(t *testing.T) {
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(firstStub) }
	for name, test := range map[string]struct {
		source string
		want   bool
	}{
		"as written":        {firstStub, true},
		"saved by Notepad":  {"\ufeff" + replaced("\n", "\r\n"), true},
		"other layout":      {replaced("\t", "  ", "int\n", "int;"), true},
		"other comments":    {replaced("// Replace this", "/* to do */ // Fill in"), true},
		"a renamed problem": {replaced("p1700c", "sum"), true},
		"another answer":    {replaced("out, n", "out, -n"), false},
		"another number":    {replaced("i := 0", "i := 1"), false},
		"more code":         {firstStub + "func init() {}\n", false},
		"an open comment":   {"/*" + firstStub, false},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "solve.go"), []byte(test.source), 0o666); err != nil {
			t.Fatal(err)
		}
		if got := HasStub(dir); got != test.want {
			t.Errorf("%s: HasStub = %t", name, got)
		}
	}
}
