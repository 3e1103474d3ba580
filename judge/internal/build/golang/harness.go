package golang

import (
	_ "embed" // for harnessSource
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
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

// makeMain renames root to package main, keeping every line's number, and gives it a func main.
func (p *Program) makeMain(root *pkg) error {
	var hasMain, broken bool
	for _, s := range root.sources {
		hasMain, broken = hasMain || s.hasMain, broken || s.broken
		if s.solveLine > 0 {
			p.solveAt = p.at(s, s.solveLine)
		}
	}
	// A broken file stays as it is, for the compiler to describe.
	buffered := !hasMain && !broken && p.canBuffer(root)
	for _, s := range root.sources {
		if buffered {
			s.Data = flushFirst(s.Data, s.bypasses)
		}
		if s.pkg != "" && s.pkg != "_" {
			s.Data = slices.Concat(s.Data[:s.pkgOffset], []byte("main"), s.Data[s.pkgOffset+len(s.pkg):])
		}
	}
	switch {
	case hasMain:
	case p.solveAt != "":
		p.generate(root, harnessFile, harness(buffered))
	case !broken:
		return snapshot.Faultf("%s: nothing to run; declare %s or func main()", p.snap.Show(p.snap.Path), signature)
	}
	p.generate(root, stackFile, []byte(stackSource))
	return nil
}

func (p *Program) generate(into *pkg, name string, data []byte) {
	added := source{p.snap.Generate(filepath.Join(p.snap.Name(into.dir), name), data), readOutline(data)}
	into.sources = append(into.sources, added)
	for _, imported := range added.imports {
		p.external = append(p.external, external{imported.text, name})
	}
}
