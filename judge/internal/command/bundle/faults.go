package bundle

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"cpjudge/judge/internal/command/bundle/stdlib"
)

// directiveFaults finds kept code that needs more than its own text.
func (k *kept) directiveFaults() []fault {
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

// embedDirective finds the go:embed above u, from which blank lines may part it.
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

// languageFaults checks the packages again as the target would, and returns the errors in kept code.
func (k *kept) languageFaults(target string) []fault {
	var faults []fault
	for _, each := range k.packages {
		config := k.config(each, target)
		config.Error = func(err error) {
			if found, ok := errors.AsType[types.Error](err); ok && k.contains(found.Pos) {
				faults = append(faults, fault{found.Pos, fmt.Sprintf("%s, and --go is %s", found.Msg, number(target))})
			}
		}
		var files []*ast.File
		for _, f := range each.files {
			unconstrained := *f.File
			unconstrained.GoVersion = "" // of a go:build line, which the bundle drops
			files = append(files, &unconstrained)
		}
		_, _ = config.Check(each.path, k.fset, files, nil) // config.Error has seen every error
	}
	return faults
}

func (k *kept) contains(pos token.Pos) bool {
	return slices.ContainsFunc(k.units, func(u *unit) bool { return u.node.Pos() <= pos && pos < u.node.End() })
}

// libraryFaults finds what kept code uses of the standard library and the target lacks.
func (k *kept) libraryFaults(target string) []fault {
	history := stdlib.Load(k.source.GOROOT)
	var faults []fault
	check := func(pos token.Pos, symbol stdlib.Symbol) {
		if since := history[symbol]; version.Compare(since, target) > 0 {
			faults = append(faults, fault{pos, fmt.Sprintf("%s requires %s or later, and --go is %s", symbol, since, number(target))})
		}
	}
	symbols := map[types.Object]stdlib.Symbol{}
	for _, u := range k.units {
		nodes(u.node, func(id *ast.Ident) {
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
