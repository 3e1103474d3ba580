package golang

import (
	_ "embed" // for harnessSource
	"fmt"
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

// harness returns a file of package main whose func main calls Solve on standard
// input and output. Apart from main, each name that it declares starts with "judge".
func harness(buffered bool) []byte {
	return []byte(strings.Replace(harnessSource, "judgeBuffered = true", fmt.Sprint("judgeBuffered = ", buffered), 1))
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
