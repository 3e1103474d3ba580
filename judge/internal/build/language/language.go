// Package language is the table of languages: which files each takes, and its commands.
package language

import (
	"path/filepath"
	"slices"
	"strings"
)

// The placeholders of a command.
const (
	Source = "{source}"
	Binary = "{binary}"
)

// Family is the built-in language whose syntax a language has; empty for any other.
type Family string

// The built-in languages.
const (
	Go         Family = "go"
	C          Family = "c"
	CPP        Family = "cpp"
	Java       Family = "java"
	Python     Family = "python"
	Rust       Family = "rust"
	JavaScript Family = "javascript"
)

// Language is a row of the table.
type Language struct {
	Name       string
	Family     Family
	Extensions []string
	// Compile is empty if there is nothing to compile, and for Go's built-in way.
	Compile    []string
	Run        []string
	TimeFactor float64
}

// Table is all the languages.
type Table struct {
	Rows []Language
	// Dir is the folder of languages.toml, if there is such a folder.
	Dir string
}

// Builtin returns the table as it is without a languages.toml.
func Builtin() *Table {
	row := func(family Family, extensions, compile, run string) Language {
		return Language{string(family), family, strings.Fields(extensions), strings.Fields(compile), strings.Fields(run), 1}
	}
	return &Table{Rows: []Language{
		row(Go, ".go", "", "{binary}"),
		row(C, ".c", "gcc -std=gnu17 -O2 -pipe -DONLINE_JUDGE -o {binary} {source} -lm", "{binary}"),
		row(CPP, ".cpp .cc .cxx .c++ .C", "g++ -std=gnu++20 -O2 -pipe -DONLINE_JUDGE -o {binary} {source}", "{binary}"),
		row(Java, ".java", "javac -encoding UTF-8 -proc:none -d {binary} {source}", "java -DONLINE_JUDGE=true -jar {binary}"),
		row(Python, ".py", "python3 -I -m py_compile {source}", "python3 {source}"),
		row(Rust, ".rs", "rustc --edition=2021 -O --cfg ONLINE_JUDGE --crate-name main -o {binary} {source}", "{binary}"),
		row(JavaScript, ".js .mjs .cjs", "node --check {source}", "node {source}"),
	}}
}

// Of returns the language of a file, or nil.
func (t *Table) Of(filename string) *Language {
	extension := filepath.Ext(filename)
	for i, row := range t.Rows {
		if slices.Contains(row.Extensions, extension) {
			return &t.Rows[i]
		}
	}
	return nil
}

// Extensions lists every source extension.
func (t *Table) Extensions() []string {
	var all []string
	for _, row := range t.Rows {
		all = append(all, row.Extensions...)
	}
	return all
}

// Smallest returns a program that every working toolchain of the family builds.
func (f Family) Smallest() string {
	switch f {
	case Go:
		return "package main\nfunc main() {}\n"
	case C, CPP:
		return "int main(void) { return 0; }\n"
	case Java:
		return "class Main { public static void main(String[] args) {} }\n"
	case Rust:
		return "fn main() {}\n"
	case Python, JavaScript:
		return "0\n"
	}
	return ""
}
