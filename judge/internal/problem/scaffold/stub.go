package scaffold

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// maxStubSize is far more than any stub or template needs. A larger file is not worth reading.
const maxStubSize = 1 << 20

// recordFile, in a problem's folder, has the digest of the user's template that the problem started from.
// The template itself cannot serve, since it may have changed or moved, or be on another machine.
const recordFile = ".template"

// IsStub reports whether the solve.EXT at path is still as a new problem has it: its language's stub, or the template
// that the problem started from. Layout and comments make no difference, as far as codeOf knows them.
func IsStub(path string, languages *language.Table) bool {
	name := filepath.Base(path)
	source, ok := readSmall(path)
	if !ok {
		return false
	}
	stubs := []string{fillIn(workspace.SolveFile, "p")}
	if lang := languages.Of(name); lang != nil && name != workspace.SolveFile {
		stubs = []string{lang.Base.Stub, ""}
	}
	code := codeOf(name, source)
	for _, stub := range stubs {
		if code == codeOf(name, []byte(stub)) {
			return true
		}
	}
	record, _ := readSmall(filepath.Join(filepath.Dir(path), recordFile))
	return bytes.Contains(record, []byte(digestOf(code)))
}

// readSmall reads an ordinary file that could be a stub, as clean text.
func readSmall(path string) (content []byte, ok bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > 2*maxStubSize {
		return nil, false
	}
	content, err := casefile.File(path).Read(false)
	return content, err == nil
}

// recordOf returns the recordFile for a source that is about to be written under this name.
func recordOf(name string, source []byte) []byte {
	clean, _ := casefile.Bytes(source).Read(false) // if it is not text, readSmall fails too
	return fmt.Appendf(nil, "While the code of %s has this digest, it is still your template, and the judge does not trust its answers.\n%s\n",
		name, digestOf(codeOf(name, clean)))
}

func digestOf(code string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(code))) }

// codeOf returns what is left of a source without its layout and comments. Stored digests depend on it.
// Outside Go it knows only the comments that fill a line, since // and # mean other things in some languages.
func codeOf(name string, source []byte) string {
	if name == workspace.SolveFile {
		return goCodeOf(source)
	}
	var code strings.Builder
	for line := range strings.Lines(string(source)) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" && !strings.HasPrefix(words[0], "//") {
			code.WriteString(strings.Join(words, ""))
		}
	}
	return code.String()
}

// goCodeOf returns the tokens of a Go file, without the package's name, comments and semicolons.
func goCodeOf(source []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var code strings.Builder
	for {
		switch _, kind, literal := s.Scan(); kind {
		case token.EOF:
			return code.String()
		case token.SEMICOLON:
		case token.PACKAGE:
			s.Scan()
		default:
			code.WriteString(kind.String() + literal + "\n")
		}
	}
}
