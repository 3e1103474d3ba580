package gobundle

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/golang"
)

// This file keeps the program's GODEBUG settings, which an old go line implies or the program asks for. The bundle has
// no go.mod, so it needs a //go:debug comment for each. But a release of Go refuses a setting that it does not know,
// so the bundle names only those that can matter.

// firstWithGodebug is the release that added //go:debug comments, and changed what panic(nil) does.
const firstWithGodebug = "go1.21"

// A change is a release's change to Go that a contest program can notice. A GODEBUG setting undoes it.
type change struct {
	since   string   // the release, which is also the first to know the setting
	affects []string // the full names of the functions that behave differently
}

// changes lists them by their settings' names. Go's other settings concern networks, cryptography, go/types,
// Windows's links and the runtime's use of the machine.
func changes() map[string]change {
	return map[string]change{
		"panicnil":       {firstWithGodebug, []string{"recover"}},
		"asynctimerchan": {"go1.23", []string{"(*time.Timer).Reset", "(*time.Timer).Stop", "(*time.Ticker).Reset", "(*time.Ticker).Stop"}},
		"randseednop":    {"go1.24", []string{"math/rand.Seed"}},
	}
}

// isBefore reports whether target is a version before release. No target means a current Go.
func isBefore(target, release string) bool {
	return target != "" && version.Compare(target, release) < 0
}

// godebugComments returns the lines that must start the bundle. It refuses a setting that target has no way to take.
func (k *keptCode) godebugComments(target string) (string, error) {
	var comments strings.Builder
	for _, s := range k.source.Godebug {
		undone, known := changes()[s.Name]
		switch asked := s.At != ""; {
		case known && isBefore(target, undone.since): // the target has the old behaviour anyway
		case asked && isBefore(target, firstWithGodebug):
			return "", &Refusal{[]string{fmt.Sprintf("%s: setting %s requires %s or later, and --go is %s", s.At, s.Name, firstWithGodebug, versionNumber(target))}}
		case asked || k.usesAny(undone.affects):
			fmt.Fprintf(&comments, "//go:debug %s=%s\n", s.Name, s.Value)
		}
	}
	return comments.String(), nil
}

// HasGodebug reports whether a bundle starts with a //go:debug comment.
func HasGodebug(file []byte) bool { return bytes.HasPrefix(file, []byte("//go:debug ")) }

// usesAny reports whether kept code names one of these functions.
func (k *keptCode) usesAny(fullNames []string) bool {
	found := false
	for _, u := range k.units {
		forEach(u.node, func(id *ast.Ident) { found = found || slices.Contains(fullNames, fullName(k.info.Uses[id])) })
	}
	return found
}

// fullName returns a name like "math/rand.Seed" or "recover", or "" for what is not a function.
func fullName(obj types.Object) string {
	switch obj := obj.(type) {
	case *types.Func:
		return obj.FullName()
	case *types.Builtin:
		return obj.Name()
	}
	return ""
}

// nilPanicFaults finds each panic(nil) that recover reports as an error here, but would return as nil in target.
func (k *keptCode) nilPanicFaults(target string) []fault {
	isOldHere := isBefore(k.source.Lang, firstWithGodebug) ||
		slices.ContainsFunc(k.source.Godebug, func(s golang.Setting) bool { return s.Name == "panicnil" && s.Value == "1" })
	if !isBefore(target, firstWithGodebug) || isOldHere || !k.usesAny([]string{"recover"}) {
		return nil
	}
	var faults []fault
	for _, u := range k.units {
		forEach(u.node, func(call *ast.CallExpr) {
			if fullName(k.callee(call.Fun)) == "panic" && k.info.Types[call.Args[0]].IsNil() {
				faults = append(faults, fault{call.Pos(), "before go1.21, recover returns nil for panic(nil); panic with another value"})
			}
		})
	}
	return faults
}
