// Package mutate makes the mistakes that people make, one at a time, in a copy of a program.
package mutate

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/build"
)

// ErrNoMutations is wrapped by the error for a program in a language that the judge cannot mutate.
var ErrNoMutations = errors.New("cannot be mutated")

// Mutant is a program with one mistake. It may not compile.
type Mutant struct {
	File   string // the absolute path of the file that is changed
	Line   int
	Change string // such as "<= to <"
	Code   string // the line as it is in the original, without its indentation
	// Constants are the whole numbers in the changed expression. An input with such a value may show the mistake.
	Constants []int64
	// Source builds the mutant. Nothing is written to the program's own files.
	Source build.Source
}

// Mutants lists the mutants of a program that compiles, in the order of its files and lines.
func Mutants(_ context.Context, builder *build.Builder, source build.Source) ([]Mutant, error) {
	files, err := builder.Files(source)
	var mutants []Mutant
	for _, file := range files {
		data, _ := os.ReadFile(file)
		for at := range data {
			for _, swap := range [][2]string{{" <= ", " < "}, {" < ", " <= "}, {" + ", " - "}, {" > ", " >= "}, {"max(", "min("}, {" == ", " != "}} {
				if filepath.Base(file) != "go.mod" && bytes.HasPrefix(data[at:], []byte(swap[0])) {
					source.Edited = map[string][]byte{file: []byte(string(data[:at]) + swap[1] + string(data[at+len(swap[0]):]))}
					mutants = append(mutants, Mutant{File: file, Line: 1 + bytes.Count(data[:at], []byte("\n")), Change: swap[0] + "to" + swap[1], Source: source})
				}
			}
		}
	}
	return mutants, err
}
