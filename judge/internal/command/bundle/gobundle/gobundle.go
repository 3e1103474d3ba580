// Package gobundle joins a Go program's packages into one file of package main.
//
// Make does so in five steps:
//
//  1. Parse and type-check the packages, and divide them into units of code (load.go).
//  2. Find the units that the program needs (kept.go), such as those that run before main (startup.go).
//  3. Refuse what cannot work in one file, or in the target version of Go (faults.go, loops.go, godebug.go).
//  4. Rename what would clash in one package, so that lib's min may become libMin (rename.go).
//  5. Edit each file's text, which keeps its comments and layout, and join the files (print.go).
package gobundle

import (
	"fmt"
	"go/version"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/command/bundle/gobundle/stdlib"
)

// oldestToolchain is the first release whose compiled packages go/importer can still read.
const oldestToolchain = "go1.20"

// ParseVersion turns "1.22", "1.22.3" or "go1.22" into "go1.22".
func ParseVersion(text string) (string, error) {
	lang := version.Lang("go" + strings.TrimPrefix(text, "go"))
	if !strings.HasPrefix(lang, "go1.") || version.Compare(lang, stdlib.Oldest) < 0 {
		return "", fmt.Errorf("must be a Go version like 1.22, and %s or later", versionNumber(stdlib.Oldest))
	}
	return lang, nil
}

// Make returns source as one formatted file. If target, from ParseVersion, is
// not empty, what stays in the file must be valid in that version of Go.
func Make(source *golang.Source, target string) ([]byte, error) {
	if isBefore(source.Lang, oldestToolchain) {
		return nil, fmt.Errorf("bundling needs %s or later, and the toolchain is %s; install a newer Go, and give --go for an old online judge", oldestToolchain, source.Lang)
	}
	p, err := load(source)
	if err != nil {
		return nil, err
	}
	kept, err := p.findKeptCode()
	if err != nil {
		return nil, err
	}
	faults := slices.Concat(kept.directiveFaults(), kept.loopFaults(target), kept.nilPanicFaults(target))
	if target != "" {
		faults = slices.Concat(faults, kept.languageFaults(target), kept.libraryFaults(target))
	}
	if len(faults) > 0 {
		return nil, p.refuse(faults)
	}
	header, err := kept.godebugComments(target)
	if err != nil {
		return nil, err
	}
	names := kept.rename()
	if version.Compare(target, "go1.22") < 0 { // true for no target as well, where it does no harm
		names.indirect = kept.indirectReads()
	}
	return names.print(header)
}

// Module returns the go.mod under which to build the file that Make returns for the same arguments.
func Module(source *golang.Source, target string) []byte {
	lang := source.Lang
	if isBefore(target, lang) {
		lang = target
	}
	return []byte("module bundle\ngo " + versionNumber(lang) + "\n")
}

// versionNumber turns "go1.22" into "1.22", as the user writes it after --go.
func versionNumber(lang string) string { return strings.TrimPrefix(lang, "go") }
