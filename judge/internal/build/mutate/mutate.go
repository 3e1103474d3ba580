// Package mutate makes the mistakes that people make, one at a time, in a copy of a program.
//
// Each file is read by one of two readers: goReader with go/ast and go/types, or tokenReader with the language's Syntax.
// A reader only finds places, such as an operator or the size of an array, and shows them to the file's methods.
// Those decide for every language what the mistakes at such a place are, and note each as a few edits.
// Last, the mistakes in code that is harmless or unused are dropped, and each of the others becomes a Mutant.
package mutate

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/snapshot"
)

// The limits on a program. Each mutant holds a copy of the file that it changes, and maxCopies is for all of those.
const (
	maxFileSize = 1 << 20
	maxMutants  = 5000
	maxCopies   = 128 << 20
)

// ErrNoMutations is wrapped by the error for a program that the judge cannot mutate, because of its language or its size.
var ErrNoMutations = errors.New("cannot be mutated")

// Kind is a class of mistakes.
type Kind string

// The kinds of mistake.
const (
	Boundary  Kind = "boundary"
	Constant  Kind = "constant"
	Operator  Kind = "operator"
	MinMax    Kind = "min-max"
	Narrow    Kind = "narrow"
	Size      Kind = "size"
	Condition Kind = "condition"
	Reset     Kind = "reset"
)

// Mutant is a program with one mistake. It may not compile.
type Mutant struct {
	File   string // the absolute path of the file that is changed
	Line   int
	Column int // in characters, from 1
	Kind   Kind
	Change string // such as "<= to <"
	Code   string // the line as it is in the original, without its indentation
	// Constants are the whole numbers on that line, named ones too. An input with such a value may show the mistake.
	Constants []int64
	// Source builds the mutant. Nothing is written to the program's own files.
	Source build.Source
}

// Mutants lists the mutants of a program that compiles, in the order of its files and lines.
// It changes only the files in the program's own folder and below. If there are too many, it lists a sample.
func Mutants(ctx context.Context, builder *build.Builder, source build.Source) ([]Mutant, error) {
	snap, err := snapshot.Open(source, nil)
	if err != nil {
		return nil, err
	}
	files, err := readProgram(ctx, builder, snap)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(files, func(a, b *file) int { return cmp.Compare(a.path, b.path) })
	dropUnused(files)
	sample(files)
	var mutants []Mutant
	for _, f := range files {
		mutants = append(mutants, f.mutants(ctx, source)...)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return mutants, nil
}

// sample drops mistakes at random, the same ones every time, until the rest are within the limits. Each kind gets an equal share.
func sample(files []*file) {
	type candidate struct {
		*mistake
		size, turn int
	}
	var all []candidate
	for _, f := range files {
		for i := range f.mistakes {
			all = append(all, candidate{mistake: &f.mistakes[i], size: len(f.data)})
		}
	}
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	ofKind := map[Kind]int{}
	for i := range all {
		all[i].turn = ofKind[all[i].kind]
		ofKind[all[i].kind]++
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.turn, b.turn) })
	size := 0
	for i, each := range all {
		size += each.size
		if i >= maxMutants || size > maxCopies {
			each.edits = nil
		}
	}
	for _, f := range files {
		f.mistakes = slices.DeleteFunc(f.mistakes, func(m mistake) bool { return m.edits == nil })
	}
}

// readProgram reads the files of a program, and finds the mistakes in those that are its own.
func readProgram(ctx context.Context, builder *build.Builder, snap *snapshot.Snapshot) ([]*file, error) {
	lang, paths, err := builder.Code(ctx, snap.Source)
	if err != nil {
		return nil, err
	}
	if lang.Base.Name == golang.Name {
		return readGoProgram(ctx, builder, snap)
	}
	if lang.Base.Syntax == nil {
		return nil, fmt.Errorf("%s %w: it is in %s, and the judge makes mutants only in Go, C, C++, Java, Python, Rust and JavaScript",
			snap.DisplayPath(snap.Path), ErrNoMutations, lang.Name)
	}
	var files []*file
	for _, path := range paths {
		f, err := openFile(snap, path)
		if err != nil {
			return nil, err
		}
		readTokens(f, lang.Base.Syntax())
		files = append(files, f)
	}
	return files, nil
}

// openFile reads a file as the user wrote it, since a build makes edits of its own. Cleaning keeps the number of every line.
func openFile(snap *snapshot.Snapshot, path string) (*file, error) {
	read, err := snap.Load(path)
	if err != nil {
		return nil, err
	}
	read.Clean()
	folder := snap.Path
	if !snap.IsDir {
		folder = filepath.Dir(folder)
	}
	f := newFile(path, read.Data)
	f.isOwn = fspath.Within(path, folder)
	if f.isOwn && len(f.data) > maxFileSize {
		return nil, fmt.Errorf("%s %w: it is larger than %d MiB, the limit; move its tables and library code to a file outside its folder",
			snap.DisplayPath(path), ErrNoMutations, maxFileSize>>20)
	}
	return f, nil
}

// mutants makes a mutant of each mistake, unless it has the text of an earlier one or is known not to compile.
func (f *file) mutants(ctx context.Context, source build.Source) []Mutant {
	slices.SortStableFunc(f.mistakes, func(a, b mistake) int { return cmp.Compare(a.at, b.at) })
	var mutants []Mutant
	seen := map[[sha256.Size]byte]bool{sha256.Sum256(f.data): true}
	for _, m := range f.mistakes {
		data := f.edited(m.edits)
		sum := sha256.Sum256(data)
		if ctx.Err() != nil || seen[sum] || f.mayCompile != nil && !f.mayCompile(data) {
			continue
		}
		seen[sum] = true
		line := f.lineAt(m.at)
		mutant := Mutant{
			File: f.path, Line: 1 + bytes.Count(f.data[:m.at], []byte("\n")), Column: 1 + utf8.RuneCount(f.data[line.start:m.at]),
			Kind: m.kind, Change: m.change, Code: string(bytes.TrimSpace(f.data[line.start:line.end])), Constants: f.constantsIn(line), Source: source,
		}
		mutant.Source.Edited = map[string][]byte{}
		maps.Copy(mutant.Source.Edited, source.Edited)
		mutant.Source.Edited[f.path] = data
		mutants = append(mutants, mutant)
	}
	return mutants
}
