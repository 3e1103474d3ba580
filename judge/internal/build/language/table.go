package language

import (
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/toolchain"
)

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
	// Base is the built-in language whose syntax this one has. A language that the user added gets the Base of an
	// extension that it takes over, and otherwise has the zero Descriptor.
	Base Descriptor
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

// Knows reports whether filename has a source extension.
func (t *Table) Knows(filename string) bool { return t.Of(filename) != nil }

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
