// Package language holds all that the judge knows about programming languages.
//
// Each built-in language has a Descriptor, in its own file named builtin_*.go. The Table starts with one Language for
// each descriptor. The user's languages.toml can then change those languages' commands, and add languages that have
// only commands. For a build, Table.Choose picks the language of a source, and Submission.Plan gathers its files.
//
// To add a built-in language, add one file with one exported method of the type builtin. No other file changes:
//
//	func (builtin) Perl() Descriptor {
//		return Descriptor{Name: "perl", Order: 8, Extensions: ".pl", Compile: "perl -c {source}", Run: "perl {source}"}
//	}
//
// Every other field is optional, and adds support for one thing, such as local imports or stack traces.
package language

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"cpjudge/judge/internal/build/scan"
	"cpjudge/judge/internal/build/toolchain"
)

// Descriptor is all that the judge knows about one built-in language.
type Descriptor struct {
	Name string
	// Order is the language's position in the table, which `judge doctor` and some messages show.
	Order int
	// Extensions, Compile and Run are the defaults for the keys of languages.toml, as words with spaces between them.
	Extensions, Compile, Run string
	// Native means that the language compiles to machine code.
	Native bool
	// Tools describes the language's compilers and interpreters.
	Tools []toolchain.Spec
	// EmptyProgram is a source that every working toolchain builds. If it fails too, the toolchain is at fault.
	EmptyProgram string

	// MainNames are more file names, besides main and Main, that mark a folder's entry point. They have no extension.
	// Generated names the folders that the language's tools create, which are never searched for sources.
	// Both apply to every submission, because they are needed to decide its language.
	MainNames, Generated []string
	// FindsMain means that the entry point is found by its content, so a folder needs no file with a special name.
	FindsMain bool
	// Scanner returns the function that finds a source's references to other local files.
	Scanner func(*Submission) scan.Scanner
	// Arrange decides how the gathered files are given to the compiler. Without it, one call gets all the own sources.
	Arrange func(*Submission) (Plan, error)

	// LoadPackage replaces Scanner and Arrange in a language whose programs are packages. A package is one folder
	// without its subfolders, and a folder that has such a source at its top is always taken for a package.
	LoadPackage func(context.Context, *Submission) (Plan, error)
	// DefaultCompiler is the tool with which the Plan's own commands compile, when there is no compile command.
	DefaultCompiler string

	// Runtime describes what the language's programs run on.
	Runtime Runtime
	// StartUp is the most CPU time that a program needs just to start. Zero means defaultStartUp.
	StartUp time.Duration
	// CleanStderr removes from a program's stderr the traces of code that the judge added to the program.
	CleanStderr func(stderr string) string
	// ReadTrace reads a stack trace that begins at lines[0], and returns nil if none of this language begins there.
	ReadTrace func(lines []string) *Crash
	// IsCrashLine recognizes a line that reports a crash and is followed by no stack trace.
	IsCrashLine func(line string) bool
}

// builtin has one exported method for each built-in language, which returns that language's Descriptor.
type builtin struct{}

// descriptors returns the built-in languages in the table's order. It finds the methods of builtin by reflection,
// so that there is no list of languages to edit, and no global registry to fill at start-up.
func descriptors() []Descriptor {
	var all []Descriptor
	for _, method := range reflect.ValueOf(builtin{}).Methods() {
		describe := method.Interface().(func() Descriptor)
		all = append(all, describe())
	}
	slices.SortStableFunc(all, func(a, b Descriptor) int { return cmp.Compare(a.Order, b.Order) })
	return all
}
