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
	harnessFile = snapshot.GeneratedPrefix + "main.go"
	stackFile   = snapshot.GeneratedPrefix + "stack.go"
	signature   = "func Solve(in io.Reader, out io.Writer)"

	// stackSource lifts Go's own limit on the stack, so that only the memory limit applies.
	stackSource = `package main

import judgeDebug "runtime/debug"

func init() { judgeDebug.SetMaxStack(1<<31 - 1) }
`
)

// harnessSource is a file of package main whose func main calls Solve on standard input and output.
// Apart from main, each name that it declares starts with "judge".
//
//go:embed harness.go.txt
var harnessSource string

// DropHarnessFrames removes the generated main from the stack traces in stderr.
func DropHarnessFrames(stderr string) string {
	var kept []string
	for line := range strings.Lines(stderr) {
		// A frame has two lines: the function's name, and then its indented file and line. Both are dropped.
		if len(kept) > 0 && strings.HasPrefix(line, "\t") && strings.Contains(line, harnessFile+":") {
			kept = kept[:len(kept)-1]
		} else {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "")
}

// Explain replaces the compiler's error about the harness's use of Solve by an error at the user's own Solve.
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

// makeMain renames the package that the user named to main, and makes sure that it has a func main.
// Its edits keep the number of every line.
func (p *Program) makeMain() error {
	root := p.main()
	var hasMain, broken bool
	for _, s := range root.sources {
		hasMain, broken = hasMain || s.hasMain, broken || s.broken
		if s.solveLine > 0 {
			p.solveAt = p.at(s.File, s.solveLine)
		}
	}
	// The bypasses of a broken file are not edited, so that the compiler's errors are about what the user wrote.
	buffered := !hasMain && !broken && p.canBuffer()
	for _, s := range root.sources {
		if buffered {
			s.Data = applyEdits(s.Data, s.bypasses)
		}
		if s.pkg != "" && s.pkg != "_" {
			s.Data = slices.Concat(s.Data[:s.pkgOffset], []byte("main"), s.Data[s.pkgOffset+len(s.pkg):])
		}
	}
	switch {
	case hasMain:
	case p.solveAt != "":
		p.generate(harnessFile, strings.Replace(harnessSource, "judgeBuffered = true", fmt.Sprint("judgeBuffered = ", buffered), 1))
		p.generate(filesFile, filesFromEnv())
	case !broken:
		return p.lacks(p.snap.Path, "nothing to run; declare "+signature+" or func main()")
	}
	p.generate(stackFile, stackSource)
	return nil
}

// generate adds to the main package a file that the judge wrote.
func (p *Program) generate(name, text string) {
	into, data := p.main(), []byte(text)
	added := source{p.snap.Generate(filepath.Join(p.snap.Name(into.dir), name), data), readOutline(data)}
	into.sources = append(into.sources, added)
	for _, imported := range added.imports {
		p.external = append(p.external, externalImport{path: imported.path, at: name})
	}
}

// canBuffer reports whether every bypass can be made to flush. Only the main package can call the harness to do that.
func (p *Program) canBuffer() bool {
	for _, each := range p.packages {
		for _, s := range each.sources {
			if slices.ContainsFunc(s.bypasses, func(e edit) bool { return each != p.main() || e.text == "" }) {
				return false
			}
		}
	}
	return true
}
