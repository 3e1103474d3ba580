package gobundle

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// keptCode is the part of a program that goes into the bundle.
type keptCode struct {
	*program
	units []*unit      // in the order of the bundle
	types []types.Type // the named types, structs and interfaces that are written in units
}

// keptFinder finds the units that the program needs. It starts from main and from the code that runs before main,
// and keeps whatever kept code refers to.
//
// A method can also be called without being named, through an interface. So a type's Len is kept, too, if the type
// has every method of an interface like sort.Interface, in kept code or in a standard package that kept code uses.
type keptFinder struct {
	*keptCode
	methodSets  []map[string]types.Object // the methods of each kept type, by their Id
	interfaces  [][]string                // the Ids of the methods of each known interface
	imported    map[string]bool           // the standard packages whose interfaces are known
	callsByName bool                      // kept code may call any exported method, by reflection
	err         error                     // the first failure to read a standard package
}

func (p *program) findKeptCode() (*keptCode, error) {
	f := &keptFinder{keptCode: &keptCode{program: p}, imported: map[string]bool{}}
	// The standard library calls these methods through interfaces that no package exports.
	for _, name := range []string{"Error", "Unwrap", "Is", "As", "Timeout", "Temporary", "IsBoolFlag", "IsZero"} {
		f.interfaces = append(f.interfaces, []string{name})
	}
	needed := slices.DeleteFunc(slices.Clone(p.allUnits), func(u *unit) bool { return !p.runsAtStart(u) })
	needed = append(needed, f.unitOf[p.main().types.Scope().Lookup("main")])
	for len(needed) > 0 {
		for _, u := range needed {
			f.keep(u)
		}
		needed = f.dynamicMethods()
	}
	f.units = slices.DeleteFunc(slices.Clone(p.allUnits), func(u *unit) bool { return !u.kept })
	return f.keptCode, f.err
}

// keep keeps u, if it is not nil, and all that it refers to. It also records the types that are written in them.
func (f *keptFinder) keep(u *unit) {
	if u == nil || u.kept {
		return
	}
	u.kept = true
	for node := range ast.Preorder(u.node) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			f.addType(f.info.Defs[node.Name].Type())
		case *ast.StructType, *ast.InterfaceType:
			f.addType(f.info.TypeOf(node.(ast.Expr)))
		case *ast.Ident:
			if used := origin(f.info.Uses[node]); f.isStandard(used) {
				f.useStandard(used)
			} else {
				f.keep(f.unitOf[used])
			}
		}
	}
}

func (f *keptFinder) addType(t types.Type) {
	f.types = append(f.types, t)
	if types.IsInterface(t) {
		f.addInterface(t)
		return
	}
	methods := map[string]types.Object{}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		methods[method.Obj().Id()] = origin(method.Obj())
	}
	if len(methods) > 0 {
		f.methodSets = append(f.methodSets, methods)
	}
}

func (f *keptFinder) addInterface(t types.Type) {
	var ids []string
	for method := range t.Underlying().(*types.Interface).Methods() {
		ids = append(ids, method.Id())
	}
	f.interfaces = append(f.interfaces, ids)
}

// useStandard records which methods the standard library may call, now that kept code uses obj from it.
func (f *keptFinder) useStandard(obj types.Object) {
	path := obj.Pkg().Path()
	findsMethod := path == "reflect" && strings.Contains(obj.Name(), "Method")
	f.callsByName = f.callsByName || findsMethod || strings.HasSuffix(path, "/template") || path == "net/rpc"
	f.addInterfacesOf(path)
}

// addInterfacesOf adds the interfaces of a standard package and of all that it imports.
func (f *keptFinder) addInterfacesOf(path string) {
	if f.imported[path] || strings.Contains(path, "internal") || strings.HasPrefix(path, "vendor/") || path == "runtime" {
		return
	}
	f.imported[path] = true
	imported, err := f.checker.Standard.Import(path)
	if err != nil {
		f.err = cmp.Or(f.err, err)
		return
	}
	for _, name := range imported.Scope().Names() {
		if obj, ok := imported.Scope().Lookup(name).(*types.TypeName); ok && types.IsInterface(obj.Type()) {
			f.addInterface(obj.Type())
		}
	}
	for _, next := range f.source.Packages[path].Imports {
		f.addInterfacesOf(next)
	}
}

// dynamicMethods returns the methods that are not kept yet, but may be called through an interface or by reflection.
// It compares names and not signatures, since those of a generic type differ from one instance to the next.
func (f *keptFinder) dynamicMethods() (found []*unit) {
	for _, methods := range f.methodSets {
		for _, ids := range f.interfaces {
			if slices.ContainsFunc(ids, func(id string) bool { return methods[id] == nil }) {
				continue
			}
			for _, id := range ids {
				found = append(found, f.unitOf[methods[id]])
			}
		}
		for _, method := range methods {
			if f.callsByName && method.Exported() {
				found = append(found, f.unitOf[method])
			}
		}
	}
	return slices.DeleteFunc(found, func(u *unit) bool { return u == nil || u.kept })
}

// blankImports returns the imports of standard packages that are made only for their effect, as in _ "image/png".
func (k *keptCode) blankImports() []*types.PkgName {
	var blank []*types.PkgName
	for _, each := range k.packages {
		for _, f := range each.files {
			for _, spec := range f.Imports {
				name := k.info.PkgNameOf(spec)
				if imported := name.Imported(); name.Name() == "_" && !k.bundled[imported] && imported.Path() != "embed" {
					blank = append(blank, name)
				}
			}
		}
	}
	return blank
}
