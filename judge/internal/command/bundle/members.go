package bundle

import (
	"cmp"
	"go/types"
	"maps"
	"slices"
)

// A member is an unexported name of a field or method. To Go, a's "size" and b's "size" are different names,
// but in a bundle they would be the same one.
type member struct {
	pkg  *types.Package
	name string
}

func isMember(obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.Var:
		return obj.IsField()
	case *types.Func:
		return obj.Signature().Recv() != nil
	}
	return false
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
