// Package stdlib knows which version of Go added what to the standard library.
package stdlib

import (
	_ "embed" // for table
	"go/types"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Oldest is the version that History starts from.
const Oldest = "go1.13"

// table stands in for the api folder, which a toolchain that the go command
// downloads lacks. A line is a version, a package and names; "." is the package.
//
//go:generate go test -run TestTable -update
//go:embed table.txt
var table string

// Symbol is a package, a name in it, or a field or method like "Buffer.Len".
type Symbol struct{ Package, Name string }

func (s Symbol) String() string {
	if s.Name == "" {
		return "package " + s.Package
	}
	return s.Package + "." + s.Name
}

// History has the version that added each symbol newer than Oldest. It leaves
// out a field or method as old as its type, which may have had another name before.
type History map[Symbol]string

// Load returns the history of the toolchain at goroot.
func Load(goroot string) History {
	if history := readAPI(filepath.Join(goroot, "api")); len(history) > 0 {
		return history
	}
	history := History{}
	for line := range strings.Lines(table) {
		words := strings.Fields(line)
		for _, name := range words[2:] {
			history[Symbol{words[1], strings.TrimPrefix(name, ".")}] = words[0]
		}
	}
	return history
}

// readAPI reads every file, since a symbol is listed again when it changes.
func readAPI(dir string) History {
	first := History{}
	for minor, release := 0, "go1"; ; minor, release = minor+1, "go1."+strconv.Itoa(minor+1) {
		data, err := os.ReadFile(filepath.Join(dir, release+".txt"))
		if err != nil {
			break
		}
		for line := range strings.Lines(string(data)) {
			symbol := parseLine(line)
			for _, each := range []Symbol{symbol, {Package: symbol.Package}} {
				if first[each] == "" {
					first[each] = release
				}
			}
		}
	}
	history := maps.Clone(first)
	maps.DeleteFunc(history, func(symbol Symbol, since string) bool {
		owner, _, isMember := strings.Cut(symbol.Name, ".")
		return version.Compare(since, Oldest) <= 0 || isMember && first[Symbol{symbol.Package, owner}] == since
	})
	return history
}

// parseLine reads the likes of "pkg bytes, method (*Buffer) Len() int" and "pkg io, type Reader interface, Read(...".
func parseLine(line string) Symbol {
	line, ok := strings.CutPrefix(line, "pkg ")
	if !ok {
		return Symbol{}
	}
	path, declaration, _ := strings.Cut(line, ", ")
	path, _, _ = strings.Cut(path, " ") // a platform follows
	kind, rest, _ := strings.Cut(declaration, " ")
	name := firstWord(strings.TrimLeft(rest, "(*"))
	for _, before := range memberMarks(kind) {
		if _, member, ok := strings.Cut(rest, before); ok {
			return Symbol{path, name + "." + firstWord(member)}
		}
	}
	return Symbol{path, name}
}

// memberMarks returns what may stand before a field's or a method's name in a line of that kind.
func memberMarks(kind string) []string {
	switch kind {
	case "method":
		return []string{") "}
	case "type":
		return []string{" struct, embedded ", " struct, ", " interface, "}
	}
	return nil
}

func firstWord(s string) string { return s[:strings.IndexAny(s+" ", " ([)\r\n")] }

// SymbolOf names an object of the standard library.
func SymbolOf(obj types.Object) Symbol {
	scope := obj.Pkg().Scope()
	if obj.Parent() == scope {
		return Symbol{obj.Pkg().Path(), obj.Name()}
	}
	for _, name := range scope.Names() {
		if owner, ok := scope.Lookup(name).(*types.TypeName); ok && !owner.IsAlias() {
			// A longer path leads through a type that owner embeds.
			if found, path, _ := types.LookupFieldOrMethod(owner.Type(), true, nil, obj.Name()); found != nil && len(path) == 1 && found.Pos() == obj.Pos() {
				return Symbol{obj.Pkg().Path(), name + "." + obj.Name()}
			}
		}
	}
	return Symbol{}
}
