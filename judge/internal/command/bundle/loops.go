package bundle

import (
	"fmt"
	"go/ast"
	"go/types"
	"go/version"
)

// sharesLoopVariables reports whether all rounds of a loop have the same variables, as they do before Go 1.22.
func sharesLoopVariables(lang string) bool { return lang != "" && version.Compare(lang, "go1.22") < 0 }

// loopFaults finds the loops that could behave differently in the target version of Go. That needs two things:
// only one of the two versions shares loop variables, and a closure or pointer keeps one beyond its round.
func (k *keptCode) loopFaults(target string) []fault {
	var faults []fault
	for _, u := range k.units {
		shared := sharesLoopVariables(k.info.FileVersions[u.file.File])
		if shared == sharesLoopVariables(target) {
			continue
		}
		forEach(u.node, func(stmt ast.Stmt) {
			variables, body := loopParts(stmt)
			for _, id := range variables {
				round := lifetime{k, stmt, body, map[types.Object]bool{}}
				if pos := round.firstEscape(k.info.Defs[id], round.addressEscapes); pos.IsValid() {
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

// loopParts returns the variables that a loop's header sets, and its body. It returns neither for another statement.
func loopParts(stmt ast.Stmt) (variables []*ast.Ident, body *ast.BlockStmt) {
	var targets []ast.Expr
	switch stmt := stmt.(type) {
	case *ast.RangeStmt:
		targets, body = []ast.Expr{stmt.Key, stmt.Value}, stmt.Body
	case *ast.ForStmt:
		if assign, ok := stmt.Init.(*ast.AssignStmt); ok {
			targets, body = assign.Lhs, stmt.Body
		}
	}
	for _, target := range targets {
		if id, ok := target.(*ast.Ident); ok {
			variables = append(variables, id)
		}
	}
	return variables, body
}
