// Package bundle joins a Go program's packages into one file of package main.
//
// It type-checks the packages, finds the declarations that the program needs,
// gives them names that are unique in one scope, and edits the source text, so
// that comments and layout survive.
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

const maxFaults = 20

// Refusal is the error for a program that cannot be bundled as it is written.
type Refusal struct {
	// Faults each start with a file and a line.
	Faults []string
}

func (r *Refusal) Error() string { return strings.Join(r.Faults, "\n") }

// ParseVersion turns "1.22", "1.22.3" or "go1.22" into "go1.22".
func ParseVersion(text string) (string, error) {
	lang := version.Lang("go" + strings.TrimPrefix(text, "go"))
	if !strings.HasPrefix(lang, "go1.") || version.Compare(lang, stdlib.Oldest) < 0 {
		return "", fmt.Errorf("must be a Go version like 1.22, and %s or later", number(stdlib.Oldest))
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
	kept, err := p.shake()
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
	if version.Compare(target, "go1.22") < 0 { // also with no target, since it costs nothing
		names.indirect = kept.earlyReads()
	}
	return names.print()
}

// A fault is a reason to refuse, and its place in the user's code.
type fault struct {
	pos     token.Pos
	message string
}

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

// number spells a version as --go takes it.
func number(lang string) string { return strings.TrimPrefix(lang, "go") }
