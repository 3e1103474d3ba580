package gobundle

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"cpjudge/judge/internal/command/bundle/gobundle/stdlib"
)

const maxFaults = 20 // how many a Refusal lists

// Refusal is the error for a program that cannot be bundled as it is written.
type Refusal struct {
	Faults []string // each starts with a file and a line
}

func (r *Refusal) Error() string { return strings.Join(r.Faults, "\n") }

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
		refusal.Faults = append(refusal.Faults, fmt.Sprintf("%s: %s", p.checker.Files.PositionFor(f.pos, false), f.message))
	}
	if more := len(faults) - maxFaults; more > 0 {
		refusal.Faults = append(refusal.Faults, fmt.Sprintf("and %d more", more))
	}
	return refusal
}

// directiveFaults finds the kept code that needs another file: a function with no body, or a go:embed variable.
func (k *keptCode) directiveFaults() []fault {
	var faults []fault
	for _, u := range k.units {
		if decl, ok := u.node.(*ast.FuncDecl); ok && decl.Body == nil {
			faults = append(faults, fault{decl.Pos(), decl.Name.Name + " has no body, and a bundle cannot hold assembly or go:linkname; write it in Go"})
		}
		if pos := u.embedDirective(); pos.IsValid() {
			faults = append(faults, fault{pos, "go:embed needs a second file, and a bundle is one; put the data in a string"})
		}
	}
	return faults
}

// embedDirective returns the position of a go:embed comment that applies to u, if there is one.
// It searches back to the previous unit, since Go allows blank lines between the comment and its variable.
func (u *unit) embedDirective() token.Pos {
	if _, ok := u.node.(*ast.ValueSpec); !ok {
		return token.NoPos
	}
	from := u.file.Package
	if i := slices.Index(u.file.units, u); i > 0 {
		from = u.file.units[i-1].node.End()
	}
	for _, group := range u.file.Comments {
		for _, comment := range group.List {
			if from < comment.Pos() && comment.Pos() < u.node.Pos() && strings.HasPrefix(comment.Text, "//go:embed") {
				return comment.Pos()
			}
		}
	}
	return token.NoPos
}

// languageFaults finds the language features in kept code that are newer than target, by type-checking it again.
func (k *keptCode) languageFaults(target string) []fault {
	var faults []fault
	for _, each := range k.packages {
		config := k.checker.Config(each.path, target)
		config.Error = func(err error) {
			found, ok := errors.AsType[types.Error](err)
			holdsError := func(u *unit) bool { return u.node.Pos() <= found.Pos && found.Pos < u.node.End() }
			if ok && slices.ContainsFunc(k.units, holdsError) {
				faults = append(faults, fault{found.Pos, fmt.Sprintf("%s, and --go is %s", found.Msg, versionNumber(target))})
			}
		}
		var files []*ast.File
		for _, f := range each.files {
			unconstrained := *f.File
			unconstrained.GoVersion = "" // a go:build line may have raised it, but the bundle drops such lines
			files = append(files, &unconstrained)
		}
		_, _ = config.Check(each.path, k.checker.Files, files, nil) // config.Error has seen every error
	}
	return faults
}

// libraryFaults finds the uses in kept code of standard packages and symbols that are newer than target.
func (k *keptCode) libraryFaults(target string) []fault {
	history := stdlib.Load(k.source.GOROOT)
	var faults []fault
	check := func(pos token.Pos, symbol stdlib.Symbol) {
		if since := history[symbol]; version.Compare(since, target) > 0 {
			faults = append(faults, fault{pos, fmt.Sprintf("%s requires %s or later, and --go is %s", symbol, since, versionNumber(target))})
		}
	}
	symbols := map[types.Object]stdlib.Symbol{} // a cache, since SymbolOf may search a whole package
	for _, u := range k.units {
		forEach(u.node, func(id *ast.Ident) {
			if used := k.object(id); k.isStandard(used) {
				if _, known := symbols[used]; !known {
					symbols[used] = stdlib.SymbolOf(used)
				}
				check(id.Pos(), symbols[used])
			}
		})
	}
	for _, blank := range k.blankImports() {
		check(blank.Pos(), stdlib.Symbol{Package: blank.Imported().Path()})
	}
	return faults
}
