package bundle

import (
	"cmp"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A member is an unexported name of fields and methods. Each package has its
// own, so two that are spelled alike differ until the packages are joined.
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

// clashingMembers returns those that must be renamed: two alike meet in one
// type through embedding, one is an interface's, which the other would satisfy,
// or both are in struct types without a name, which would become one type.
func (k *kept) clashingMembers() []member {
	clashing, all := map[member]bool{}, map[member]bool{}
	inInterface, inUnnamed := map[string]bool{}, map[member]bool{}
	named := map[types.Type]bool{}
	for _, t := range k.types {
		if _, ok := t.(*types.Named); ok {
			named[t], named[t.Underlying()] = true, true
		}
	}
	for _, t := range k.types {
		members := map[member]bool{}
		k.collectMembers(t, members, map[types.Type]bool{})
		maps.Copy(all, members)
		maps.Copy(clashing, alike(members))
		if !named[types.Unalias(t)] {
			maps.Copy(inUnnamed, members)
		}
		for m := range members {
			inInterface[m.name] = inInterface[m.name] || types.IsInterface(t)
		}
	}
	maps.Copy(clashing, alike(inUnnamed))
	for m := range alike(all) {
		clashing[m] = clashing[m] || inInterface[m.name]
	}
	maps.DeleteFunc(clashing, func(m member, clashes bool) bool { return !clashes || m.pkg == k.main().types })
	return slices.SortedFunc(maps.Keys(clashing), func(a, b member) int {
		return cmp.Or(byPath(a.pkg, b.pkg), strings.Compare(a.name, b.name))
	})
}

// alike returns the members that share their spelling with another.
func alike(members map[member]bool) map[member]bool {
	count := map[string]int{}
	for m := range members {
		count[m.name]++
	}
	shared := maps.Clone(members)
	maps.DeleteFunc(shared, func(m member, _ bool) bool { return count[m.name] < 2 })
	return shared
}

// collectMembers adds the members of t and of all that it embeds.
func (k *kept) collectMembers(t types.Type, into map[member]bool, seen map[types.Type]bool) {
	add := func(obj types.Object) {
		if !obj.Exported() && obj.Name() != "_" && k.own[obj.Pkg()] != nil {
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
			if add(field); field.Embedded() {
				k.collectMembers(field.Type(), into, seen)
			}
		}
	}
}
