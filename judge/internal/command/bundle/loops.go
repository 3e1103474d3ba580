package bundle

import (
	"fmt"
	"go/ast"
	"go/types"
	"go/version"
)

// sharesLoopVariables reports whether, in that version, all rounds of a loop have the same variables.
func sharesLoopVariables(lang string) bool { return lang != "" && version.Compare(lang, "go1.22") < 0 }

// loopFaults finds the loops that may mean something else in the target than in their own file.
func (k *kept) loopFaults(target string) []fault {
	var faults []fault
	for _, u := range k.units {
		shared := sharesLoopVariables(k.info.FileVersions[u.file.File])
		if shared == sharesLoopVariables(target) {
			continue
		}
		nodes(u.node, func(stmt ast.Stmt) {
			for _, id := range loopVariables(stmt) {
				if pos := (span{k, stmt, map[types.Object]bool{}}).outlivedBy(k.info.Defs[id]); pos.IsValid() {
					faults = append(faults, fault{pos, loopAdvice(id.Name, shared)})
				}
			}
		})
	}
	return faults
}

func loopAdvice(name string, shared bool) string {
	advice := "the loop variable %[1]s may outlive its round, and before go1.22 all rounds share it; use a copy, as from %[1]s := %[1]s in the loop's body"
	if shared {
		advice = "the loop variable %[1]s may outlive its round, and go.mod is from before go1.22, when all rounds shared it; raise its go line, or give --go 1.21"
	}
	return fmt.Sprintf(advice, name)
}

func loopVariables(stmt ast.Stmt) []*ast.Ident {
	var targets []ast.Expr
	switch stmt := stmt.(type) {
	case *ast.RangeStmt:
		targets = []ast.Expr{stmt.Key, stmt.Value}
	case *ast.ForStmt:
		if assign, ok := stmt.Init.(*ast.AssignStmt); ok {
			targets = assign.Lhs
		}
	}
	var ids []*ast.Ident
	for _, target := range targets {
		if id, ok := target.(*ast.Ident); ok {
			ids = append(ids, id)
		}
	}
	return ids
}
