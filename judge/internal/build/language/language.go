// Package language holds all that the judge knows about programming languages.
//
// Each built-in language has a Descriptor, in its own file named builtin_*.go. The Table starts with one Language for
// each descriptor. The user's languages.toml can then change those languages' commands, and add languages that have
// only commands. For a build, Table.Choose picks the language of a source, and Submission.Plan gathers its files.
//
// To add a built-in language, add one file with one exported method of the type builtin. No other file changes:
//
//	func (builtin) Perl() Descriptor {
//		return Descriptor{Name: "perl", Order: 10, Extensions: ".pl", Compile: "perl -c {source}", Run: "perl {source}"}
//	}
//
// Every other field is optional, and adds support for one thing, such as local imports or stack traces.
package language

import (
	"cmp"
	"context"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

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
	// Equip finds the tools of a language whose commands depend on what is installed. It is given the language as
	// languages.toml has left it. Without Equip, the tools are those that the commands name.
	Equip func(context.Context, Language, *toolchain.Finder) (Equipped, error)
	// Replaceable marks a language that users had to define themselves in some release. Such a definition, under this
	// name or for one of these extensions, gets nothing from the descriptor but its trial program. See also Yields.
	Replaceable bool
	// TrialProgram is a source that prints TrialOutput. If it fails as a submission did, the toolchain is at fault.
	TrialProgram string
	// Stub is the source that a new problem starts with. It reads T, and has an empty place for each sub-case's code.
	// It is empty for Go, whose stub is a package that needs the problem's name.
	Stub string

	// MainNames are more file names, besides main and Main, that mark a folder's entry point. They have no extension.
	// Generated names the folders that the language's tools create, which are never searched for sources.
	// Both apply to every submission, because they are needed to decide its language.
	MainNames, Generated []string
	// FindsMain means that the entry point is found by its content, so a folder needs no file with a special name.
	FindsMain bool
	// Scanner finds a source's references to other local files.
	Scanner scanner
	// Arrange decides how the gathered files are given to the compiler. Without it, one call gets all the own sources.
	Arrange func(*Submission) (Plan, error)

	// LoadPackage replaces Scanner and Arrange in a language whose programs are packages. A package is one folder
	// without its subfolders, and a folder that has such a source at its top is always taken for a package.
	LoadPackage func(context.Context, *Submission) (Plan, error)
	// DefaultCompiler is the tool with which the Plan's own commands compile, when there is no compile command.
	DefaultCompiler string

	// Syntax returns what is needed to make mutants of a program. Go has none, since the standard library parses it.
	Syntax func() *Syntax

	// DebugCommand returns the command for a debug build that goes with a compile command, or nil if it knows none.
	DebugCommand func(compile Command) Command
	// IncludeVariables names the environment variables that list more folders of headers.
	IncludeVariables []string

	// Runtime describes what the language's programs run on.
	Runtime Runtime
	// ReadsProcSelf means that the compiler or the runtime cannot start without /proc/self.
	ReadsProcSelf bool
	// StartUp is the most CPU time that a program needs just to start. Zero means defaultStartUp.
	StartUp time.Duration
	// CleanStderr removes from a program's stderr the traces of code that the judge added to the program.
	CleanStderr func(stderr string) string
	// ReadTrace reads a stack trace that begins in lines[0], and returns nil if none of this language begins there.
	// The line may start with the program's own output, if that did not end with a newline.
	ReadTrace func(lines []string) *Crash
	// ReadCrashLine returns the part of a line that reports a crash and is followed by no stack trace, or else "".
	ReadCrashLine func(line string) string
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

// The placeholders of a command.
const (
	Source = "{source}"
	Binary = "{binary}"
)

// Language is a row of the table: a built-in language as languages.toml has changed it, or one that the user added.
type Language struct {
	Name       string
	Extensions []string
	// Compile is empty if there is nothing to compile, or if Base has a DefaultCompiler.
	Compile, Run Command
	TimeFactor   float64
	// Include lists, by absolute path, more folders that sources may refer to, and in which to look for headers.
	Include []string
	// Base is the built-in language whose syntax this one has. A language that the user added gets the Base of an
	// extension that it takes over, unless that is Replaceable. Otherwise it has the zero Descriptor.
	Base Descriptor

	// These come from languages.toml.
	trialSource string
	debug       *Command
	setsCommand bool // whether it has compile or run
}

// Table is all the languages.
type Table struct {
	Rows []Language
	// Dir is the folder of languages.toml, if there is such a folder.
	Dir string
	// Tools describes the tools of all the built-in languages.
	Tools []toolchain.Spec

	builtinNames []string
	mainNames    []string // file names, without an extension, that mark an entry point
	generated    []string // names of folders that are not searched for sources
}

// Builtin returns the table as it is without a languages.toml.
func Builtin() *Table {
	t := &Table{mainNames: []string{"main", "Main"}, generated: []string{"__MACOSX"}}
	for _, d := range descriptors() {
		t.Rows = append(t.Rows, Language{
			Name: d.Name, Extensions: strings.Fields(d.Extensions), TimeFactor: 1, Base: d,
			Compile: strings.Fields(d.Compile), Run: strings.Fields(d.Run),
		})
		t.builtinNames = append(t.builtinNames, d.Name)
		t.Tools = append(t.Tools, d.Tools...)
		t.mainNames = append(t.mainNames, d.MainNames...)
		t.generated = append(t.generated, d.Generated...)
	}
	return t
}

// Of returns the language of a file, or nil.
func (t *Table) Of(filename string) *Language {
	extension := filepath.Ext(filename)
	for i := range t.Rows {
		if slices.Contains(t.Rows[i].Extensions, extension) {
			return &t.Rows[i]
		}
	}
	return nil
}

// Named returns the language of that name, or nil.
func (t *Table) Named(name string) *Language {
	if i := slices.IndexFunc(t.Rows, func(row Language) bool { return row.Name == name }); i >= 0 {
		return &t.Rows[i]
	}
	return nil
}

// Knows reports whether filename has a source extension.
func (t *Table) Knows(filename string) bool { return t.Of(filename) != nil }

// Yields reports whether filename is a source that gives way if another has an equal claim to a place or a name.
// Its language was unknown to some release, so a folder that worked then may hold such a file by chance.
func (t *Table) Yields(filename string) bool {
	return t.Knows(filename) && t.Of(filename).Base.Replaceable
}

// IsNative reports whether filename is a source in a language that compiles to machine code.
func (t *Table) IsNative(filename string) bool {
	return t.Knows(filename) && t.Of(filename).Base.Native
}

// Command is a program and its arguments, which may contain placeholders.
type Command []string

// Mentions reports whether the command uses a placeholder.
func (c Command) Mentions(placeholder string) bool {
	return slices.ContainsFunc(c, func(arg string) bool { return strings.Contains(arg, placeholder) })
}

// Tool returns the program that must be installed for the command. It is empty if the command starts what was built.
func (c Command) Tool() string {
	if len(c) == 0 || c[:1].Mentions(Source) || c[:1].Mentions(Binary) {
		return ""
	}
	return c[0]
}

// Expand fills in the placeholders. An argument that is exactly {source} becomes all the sources.
// Inside a longer argument, {source} becomes the first source.
func (c Command) Expand(sources []string, binary string) []string {
	replacer := strings.NewReplacer(Source, sources[0], Binary, binary)
	var args []string
	for _, arg := range c {
		if arg == Source {
			args = append(args, sources...)
		} else {
			args = append(args, replacer.Replace(arg))
		}
	}
	return args
}
