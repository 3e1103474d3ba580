package scaffold

import (
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// maxStubSize is far more than the stub with any comments added. A larger file is not worth reading.
const maxStubSize = 64 << 10

// HasStub reports whether the solve.go in dir is still the one that Create wrote.
// Its comments, its layout, its line ends and the name of its package make no difference.
func HasStub(dir string) bool {
	file := casefile.File(filepath.Join(dir, workspace.SolveFile))
	if file.Size() > maxStubSize {
		return false
	}
	source, err := file.Read(false)
	return err == nil && slices.Equal(codeOf(source), codeOf([]byte(fillIn(workspace.SolveFile, "p"))))
}

// codeOf returns the tokens of a Go file, without the package's name, comments and semicolons.
func codeOf(source []byte) []string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var code []string
	for {
		switch _, kind, literal := s.Scan(); kind {
		case token.EOF:
			return code
		case token.SEMICOLON:
		case token.PACKAGE:
			s.Scan()
		default:
			code = append(code, kind.String()+literal)
		}
	}
}
