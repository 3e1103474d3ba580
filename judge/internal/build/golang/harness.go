package golang

import (
	_ "embed" // for harnessSource
	"fmt"
	"slices"
	"strings"
)

const (
	harnessFile = "judge-generated-main.go"
	stackFile   = "judge-generated-stack.go"
	signature   = "func Solve(in io.Reader, out io.Writer)"

	// stackSource leaves it to the memory limit to bound the stack.
	stackSource = `package main

import judgeDebug "runtime/debug"

func init() { judgeDebug.SetMaxStack(1<<31 - 1) }
`
)

//go:embed harness.go.txt
var harnessSource string

// Harness returns a file of package main whose func main calls Solve, of the
// same package, on standard input and output. The sources are all the files of
// the program. Apart from main, each name that it declares starts with "judge".
func Harness(sources ...[]byte) []byte {
	return harness(slices.ContainsFunc(sources, func(source []byte) bool { return readOutline(source).bypasses }))
}

func harness(bypassed bool) []byte {
	return []byte(strings.Replace(harnessSource, "judgeBuffered = true", fmt.Sprint("judgeBuffered = ", !bypassed), 1))
}

// DropHarnessFrames removes the generated main from the stack traces in stderr.
func DropHarnessFrames(stderr string) string {
	var kept []string
	for line := range strings.Lines(stderr) {
		// A frame is a line with the function, then an indented one with its place.
		if len(kept) > 0 && strings.HasPrefix(line, "\t") && strings.Contains(line, harnessFile+":") {
			kept = kept[:len(kept)-1]
		} else {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "")
}

// Explain words the compiler's complaint about the generated main as one about Solve.
func (p *Program) Explain(output string) string {
	var explained strings.Builder
	for line := range strings.Lines(output) {
		if strings.Contains(line, harnessFile+":") && strings.Contains(line, "Solve") {
			line = fmt.Sprintf("%s: Solve has the wrong signature; write %s\n", p.solveAt, signature)
		}
		explained.WriteString(line)
	}
	return explained.String()
}
