package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// names says what things are called in the bundle.
type names struct {
	*kept
	globals  map[types.Object]string // init functions of imported packages too
	imports  map[*types.Package]string
	members  map[member]string
	embedded map[types.Object]types.Object // a field to the type that it is named after
	indirect map[*ast.Ident]bool           // uses of variables that go through a pointer

	taken      map[string]bool // in the bundle's one scope
	spelled    map[string]bool // anywhere in the kept code
	uses       map[types.Object][]site
	importUses map[*types.Package][]site
}

// A site is a place where a local name could hide a global one.
type site struct {
	pkg *types.Package
	pos token.Pos
}

// rename lets each thing keep its name if it can. The main package chooses first, then the imports.
func (k *kept) rename() *names {
	n := &names{
		kept: k, globals: map[types.Object]string{}, imports: map[*types.Package]string{},
		members: map[member]string{}, embedded: map[types.Object]types.Object{},
		taken: map[string]bool{"init": true}, spelled: map[string]bool{},
		uses: map[types.Object][]site{}, importUses: map[*types.Package][]site{},
	}
	for _, u := range k.units {
		nodes(u.node, func(id *ast.Ident) { n.note(id, site{u.pkg.types, id.Pos()}) })
	}
	for _, clashing := range k.clashingMembers() {
		n.members[clashing] = n.fresh(clashing.pkg.Name(), clashing.name)
	}
	n.nameGlobals(k.main())
	for _, imported := range slices.SortedFunc(maps.Keys(n.importUses), byPath) {
		if n.imports[imported] = imported.Name(); !n.claim(imported.Name(), n.importUses[imported]) {
			n.imports[imported] = n.fresh("std", imported.Name())
		}
	}
	for _, each := range slices.Backward(k.packages[:len(k.packages)-1]) {
		n.nameGlobals(each)
	}
	return n
}

func byPath(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) }

func (n *names) note(id *ast.Ident, at site) {
	n.spelled[id.Name] = true
	used := origin(n.info.Uses[id])
	if field, ok := n.info.Defs[id].(*types.Var); ok && field.Embedded() {
		n.embedded[field] = used
	}
	switch {
	case used != nil && used.Parent() == types.Universe:
		n.taken[id.Name] = true
	case isGlobal(used) && n.isStandard(used):
		n.importUses[used.Pkg()] = append(n.importUses[used.Pkg()], at)
	case isGlobal(used):
		n.uses[used] = append(n.uses[used], at)
	}
}

func (n *names) nameGlobals(of *pkg) {
	for _, u := range n.units {
		if u.pkg != of || u.isInit() && of == n.main() {
			continue
		}
		for _, id := range u.names {
			obj := n.info.Defs[id]
			if id.Name == "_" || !isGlobal(obj) && !u.isInit() {
				continue
			}
			// A type lends its name to the fields that embed it.
			_, isType := obj.(*types.TypeName)
			clashesAsField := isType && n.members[member{of.types, id.Name}] != ""
			if n.globals[obj] = id.Name; clashesAsField || !n.claim(id.Name, n.uses[obj]) {
				n.globals[obj] = n.fresh(of.types.Name(), id.Name)
			}
		}
	}
}

// claim takes name, unless it is taken or something local hides it at one of the sites.
func (n *names) claim(name string, sites []site) bool {
	hidden := func(at site) bool {
		scope, _ := at.pkg.Scope().Innermost(at.pos).LookupParent(name, at.pos)
		global := at.pkg.Scope()
		return scope != nil && scope != types.Universe && scope != global && scope.Parent() != global
	}
	if n.taken[name] || slices.ContainsFunc(sites, hidden) {
		return false
	}
	n.taken[name] = true
	return true
}

// fresh returns a name like libMin or LibTree that nothing has, exported if name is.
func (n *names) fresh(prefix, name string) string {
	stem := withFirst(unicode.ToLower, prefix) + withFirst(unicode.ToUpper, name)
	if token.IsExported(name) {
		if stem = withFirst(unicode.ToUpper, stem); !token.IsExported(stem) {
			stem = "X" + stem
		}
	}
	name = stem
	for i := 2; n.spelled[name] || n.taken[name] || token.IsKeyword(name); i++ {
		name = stem + strconv.Itoa(i)
	}
	n.taken[name] = true
	return name
}

func withFirst(change func(rune) rune, word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(change(first)) + word[size:]
}

// spell returns how the bundle refers to obj, or "" if as the source does.
func (n *names) spell(obj types.Object) string {
	if typeName, ok := n.embedded[obj]; ok {
		return n.globals[typeName]
	}
	switch {
	case isGlobal(obj) && n.isStandard(obj):
		return n.imports[obj.Pkg()] + "." + obj.Name()
	case isMember(obj):
		return n.members[member{obj.Pkg(), obj.Name()}]
	}
	return n.globals[obj]
}
