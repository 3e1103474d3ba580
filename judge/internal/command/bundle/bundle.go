// Package bundle joins a Go program's packages into one file of package main.
//
// Make does so in five steps:
//
//  1. Parse and type-check the packages (load.go).
//  2. Find the declarations that the program needs (unit.go, kept.go).
//  3. Refuse what cannot work in one file, or in the target version of Go (faults.go, loops.go).
//  4. Rename what would clash in one package, so that lib's min may become libMin (rename.go, members.go).
//  5. Edit each file's text, which keeps its comments and layout, and join the files (print.go, edit.go).
package bundle

import (
	"cmp"
	"fmt"
	"go/token"
	"go/version"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/command/bundle/stdlib"
)

const maxFaults = 20 // how many a Refusal lists

// Refusal is the error for a program that cannot be bundled as it is written.
type Refusal struct {
	Faults []string // each starts with a file and a line
}

func (r *Refusal) Error() string { return strings.Join(r.Faults, "\n") }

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
	p, err := load(source)
	if err != nil {
		return nil, err
	}
	kept, err := p.findKeptCode()
	if err != nil {
		return nil, err
	}
	faults := slices.Concat(kept.directiveFaults(), kept.loopFaults(target))
	if target != "" {
		faults = slices.Concat(faults, kept.languageFaults(target), kept.libraryFaults(target))
	}
	if len(faults) > 0 {
		return nil, p.refuse(faults)
	}
	names := kept.rename()
	if version.Compare(target, "go1.22") < 0 { // true for no target as well, where it does no harm
		names.indirect = kept.indirectReads()
	}
	return names.print()
}

// A fault is a reason to refuse, and its place in the user's code.
type fault struct {
	pos     token.Pos
	message string
}

// refuse lists the faults in the order of the source.
func (p *program) refuse(faults []fault) *Refusal {
	slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Compare(a.pos, b.pos) })
	faults = slices.Compact(faults)
	refusal := &Refusal{}
	for _, f := range faults[:min(len(faults), maxFaults)] {
		refusal.Faults = append(refusal.Faults, fmt.Sprintf("%s: %s", p.fset.PositionFor(f.pos, false), f.message))
	}
	if more := len(faults) - maxFaults; more > 0 {
		refusal.Faults = append(refusal.Faults, fmt.Sprintf("and %d more", more))
	}
	return refusal
}

// versionNumber turns "go1.22" into "1.22", as the user writes it after --go.
func versionNumber(lang string) string { return strings.TrimPrefix(lang, "go") }
