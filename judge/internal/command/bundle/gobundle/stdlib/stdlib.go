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

// table is a stored History, for a toolchain that has no api folder, such as one that the go command downloaded.
// Each line has a version, a package, and the names that the version added to it. "." is the package itself.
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

// History gives the version that added each symbol newer than Oldest. It leaves out a field or method that came
// with its type, since the type may only have moved: fs.FileInfo's methods are much older than package io/fs.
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

// readAPI reads a toolchain's api folder, which has a file for each release. A symbol is listed again whenever
// it changes, so even the files from before Oldest are needed to tell when it first appeared.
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

// parseLine returns the symbol on a line of an api file: "pkg bytes, method (*Buffer) Len() int" gives
// bytes.Buffer.Len, and "pkg io, type Reader interface, Read(..." gives io.Reader.Read.
func parseLine(line string) Symbol {
	line, ok := strings.CutPrefix(line, "pkg ")
	if !ok {
		return Symbol{}
	}
	path, declaration, _ := strings.Cut(line, ", ")
	path, _, _ = strings.Cut(path, " ") // drop a platform, as in "syscall (linux-386)"
	kind, rest, _ := strings.Cut(declaration, " ")
	name := firstWord(strings.TrimLeft(rest, "(*"))
	beforeMember := map[string][]string{"method": {") "}, "type": {" struct, embedded ", " struct, ", " interface, "}}
	for _, before := range beforeMember[kind] {
		if _, member, ok := strings.Cut(rest, before); ok {
			return Symbol{path, name + "." + firstWord(member)}
		}
	}
	return Symbol{path, name}
}

func firstWord(s string) string { return s[:strings.IndexAny(s+" ", " ([)\r\n")] }

// SymbolOf returns the Symbol for an object of the standard library.
// For a field or method, it searches the package for the type that declares it.
func SymbolOf(obj types.Object) Symbol {
	scope := obj.Pkg().Scope()
	if obj.Parent() == scope {
		return Symbol{obj.Pkg().Path(), obj.Name()}
	}
	for _, name := range scope.Names() {
		if owner, ok := scope.Lookup(name).(*types.TypeName); ok && !owner.IsAlias() {
			found, path, _ := types.LookupFieldOrMethod(owner.Type(), true, nil, obj.Name())
			// A longer path means that owner has the member only through a type that it embeds.
			if found != nil && len(path) == 1 && found.Pos() == obj.Pos() {
				return Symbol{obj.Pkg().Path(), name + "." + obj.Name()}
			}
		}
	}
	return Symbol{}
}
