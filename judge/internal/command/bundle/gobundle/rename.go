package gobundle

import (
	"cmp"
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

// naming says what things are called in the bundle.
type naming struct {
	*keptCode
	globals  map[types.Object]string // top-level objects, and the init functions of imported packages
	imports  map[*types.Package]string
	members  map[member]string             // only those that are renamed
	embedded map[types.Object]types.Object // for each embedded field, the type whose name it has
	indirect map[*ast.Ident]bool           // the uses of a variable v to write as (*&v)

	taken      map[string]bool // the top-level names of the bundle, and the builtins that it uses
	inSource   map[string]bool // every identifier in the kept code
	uses       map[types.Object][]useSite
	importUses map[*types.Package][]useSite
}

// A useSite is a place that refers to a top-level name, and so where a local of that name would hide it.
type useSite struct {
	pkg *types.Package
	pos token.Pos
}

// rename chooses the names. Each thing keeps its own if that is free. The main package has the first choice,
// then the imports of standard packages, and then the other packages.
func (k *keptCode) rename() *naming {
	n := &naming{
		keptCode: k, globals: map[types.Object]string{}, imports: map[*types.Package]string{},
		members: map[member]string{}, embedded: map[types.Object]types.Object{},
		taken: map[string]bool{"init": true}, inSource: map[string]bool{},
		uses: map[types.Object][]useSite{}, importUses: map[*types.Package][]useSite{},
	}
	for _, u := range k.units {
		forEach(u.node, func(id *ast.Ident) { n.recordUse(id, useSite{u.pkg.types, id.Pos()}) })
	}
	for _, clashing := range k.clashingMembers() {
		n.members[clashing] = n.newName(clashing.pkg.Name(), clashing.name)
	}
	n.nameGlobals(k.main())
	for _, imported := range slices.SortedFunc(maps.Keys(n.importUses), byPath) {
		n.imports[imported] = n.claim("std", imported.Name(), n.importUses[imported])
	}
	for _, each := range slices.Backward(k.packages[:len(k.packages)-1]) {
		n.nameGlobals(each)
	}
	return n
}

func byPath(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) }

func (n *naming) recordUse(id *ast.Ident, at useSite) {
	n.inSource[id.Name] = true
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

// nameGlobals names the top-level objects of a package. Its init functions always get new names,
// unless it is main, because the bundle calls them itself.
func (n *naming) nameGlobals(of *pkg) {
	for _, u := range n.units {
		if u.pkg != of || u.isInit() && of == n.main() {
			continue
		}
		for _, id := range u.names {
			obj := n.info.Defs[id]
			if id.Name == "_" || !isGlobal(obj) && !u.isInit() {
				continue
			}
			// An embedded field is named after its type, so renaming such a field means renaming the type.
			if _, isType := obj.(*types.TypeName); isType && n.members[member{of.types, id.Name}] != "" {
				n.globals[obj] = n.newName(of.types.Name(), id.Name)
			} else {
				n.globals[obj] = n.claim(of.types.Name(), id.Name, n.uses[obj])
			}
		}
	}
}

// claim takes and returns name, or a newName if name is taken already or a local hides it at one of the sites.
func (n *naming) claim(prefix, name string, sites []useSite) string {
	hidden := func(at useSite) bool {
		scope, _ := at.pkg.Scope().Innermost(at.pos).LookupParent(name, at.pos)
		global := at.pkg.Scope()
		// A scope directly inside the global one is a file's, which holds only its imports.
		return scope != nil && scope != types.Universe && scope != global && scope.Parent() != global
	}
	if n.taken[name] || slices.ContainsFunc(sites, hidden) {
		return n.newName(prefix, name)
	}
	n.taken[name] = true
	return name
}

// newName takes and returns an unused name like libMin or LibTree, which is exported if name is.
func (n *naming) newName(prefix, name string) string {
	stem := withFirst(unicode.ToLower, prefix) + withFirst(unicode.ToUpper, name)
	if token.IsExported(name) {
		stem = withFirst(unicode.ToUpper, stem)
		if !token.IsExported(stem) { // its first character has no upper case
			stem = "X" + stem
		}
	}
	name = stem
	for i := 2; n.inSource[name] || n.taken[name] || token.IsKeyword(name); i++ {
		name = stem + strconv.Itoa(i)
	}
	n.taken[name] = true
	return name
}

func withFirst(change func(rune) rune, word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(change(first)) + word[size:]
}

// nameOf returns how the bundle refers to obj, or "" for an object that keeps its name, such as a local.
func (n *naming) nameOf(obj types.Object) string {
	if typeName, ok := n.embedded[obj]; ok {
		return n.globals[typeName]
	}
	switch {
	case isGlobal(obj) && n.isStandard(obj):
		return n.imports[obj.Pkg()] + "." + obj.Name()
	case obj != nil && obj.Parent() == nil: // a field or method, since only those belong to no scope
		return n.members[member{obj.Pkg(), obj.Name()}]
	}
	return n.globals[obj]
}

// A member is an unexported name of a field or method. To Go, a's "size" and b's "size" are different names,
// but in a bundle they would be the same one.
type member struct {
	pkg  *types.Package
	name string
}

// clashingMembers returns the members that must be renamed. Members of one name clash in three situations:
//
//   - One type has both, through embedding.
//   - Both are in types without a name, like struct{ a, b int }, which could become the same type.
//   - One is a method of an interface, which the other's type could come to satisfy.
//
// The members of the main package are never renamed.
func (k *keptCode) clashingMembers() []member {
	named := map[types.Type]bool{}
	for _, t := range k.types {
		if _, ok := t.(*types.Named); ok {
			named[t], named[t.Underlying()] = true, true
		}
	}
	var clashing []member
	all, inUnnamed, inInterface := map[member]bool{}, map[member]bool{}, map[string]bool{}
	for _, t := range k.types {
		members := map[member]bool{}
		k.collectMembers(t, members, map[types.Type]bool{})
		clashing = append(clashing, sameNamed(members)...)
		for m := range members {
			all[m] = true
			inInterface[m.name] = inInterface[m.name] || types.IsInterface(t)
		}
		if !named[types.Unalias(t)] {
			maps.Copy(inUnnamed, members)
		}
	}
	viaInterface := slices.DeleteFunc(sameNamed(all), func(m member) bool { return !inInterface[m.name] })
	clashing = slices.Concat(clashing, sameNamed(inUnnamed), viaInterface)
	slices.SortFunc(clashing, func(a, b member) int { return cmp.Or(byPath(a.pkg, b.pkg), cmp.Compare(a.name, b.name)) })
	return slices.DeleteFunc(slices.Compact(clashing), func(m member) bool { return m.pkg == k.main().types })
}

// sameNamed returns the members that have the same name as another.
func sameNamed(members map[member]bool) []member {
	count := map[string]int{}
	for m := range members {
		count[m.name]++
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(members)), func(m member) bool { return count[m.name] < 2 })
}

// collectMembers adds the members of t and of all that it embeds.
func (k *keptCode) collectMembers(t types.Type, into map[member]bool, seen map[types.Type]bool) {
	add := func(obj types.Object) {
		if !obj.Exported() && obj.Name() != "_" && k.bundled[obj.Pkg()] {
			into[member{obj.Pkg(), obj.Name()}] = true
		}
	}
	if seen[t] {
		return
	}
	seen[t] = true
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		k.collectMembers(t.Elem(), into, seen)
	case *types.Named:
		for method := range t.Origin().Methods() {
			add(method)
		}
		k.collectMembers(t.Origin().Underlying(), into, seen)
	case *types.Interface:
		for method := range t.Methods() {
			add(method)
		}
	case *types.Struct:
		for field := range t.Fields() {
			add(field)
			if field.Embedded() {
				k.collectMembers(field.Type(), into, seen)
			}
		}
	}
}
