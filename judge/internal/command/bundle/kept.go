package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// keptCode is the part of a program that goes into the bundle.
type keptCode struct {
	*program
	units  []*unit                // in the order of the bundle
	unitOf map[types.Object]*unit // the unit that declares each top-level object or method, kept or not
	types  []types.Type           // the named types, structs and interfaces that are written in units
}

// keptFinder finds the units that the program needs. It starts from main and from the code that runs before main,
// and keeps whatever kept code refers to.
//
// A method can also be called without being named, through an interface. So a type's Len is kept, too, if the type
// has every method of an interface like sort.Interface, in kept code or in a standard package that kept code uses.
type keptFinder struct {
	*keptCode
	pending     []*unit                   // kept units whose references have not been followed yet
	methodSets  []map[string]types.Object // the methods of each kept type, by their Id
	interfaces  [][]string                // the Ids of the methods of each known interface
	imported    map[string]bool           // the standard packages whose interfaces are known
	callsByName bool                      // kept code may call any exported method, by reflection
}

func (p *program) findKeptCode() (*keptCode, error) {
	f := &keptFinder{keptCode: &keptCode{program: p, unitOf: map[types.Object]*unit{}}, imported: map[string]bool{}}
	// The standard library calls these methods through interfaces that no package exports.
	for _, name := range []string{"Error", "Unwrap", "Is", "As", "Timeout", "Temporary", "IsBoolFlag", "IsZero"} {
		f.interfaces = append(f.interfaces, []string{name})
	}
	var all []*unit
	for _, each := range p.packages {
		for _, file := range each.files {
			file.units = p.unitsOf(each, file)
			all = append(all, file.units...)
		}
	}
	for _, u := range all {
		for _, name := range u.names {
			f.unitOf[p.info.Defs[name]] = u
		}
		if p.runsAtStart(u) {
			f.keep(u)
		}
	}
	f.keep(f.unitOf[p.main().types.Scope().Lookup("main")])
	for len(f.pending) > 0 {
		u := f.pending[0]
		f.pending = f.pending[1:]
		if err := f.follow(u); err != nil {
			return nil, err
		}
		if len(f.pending) == 0 {
			f.keepDynamicMethods()
		}
	}
	f.units = slices.DeleteFunc(all, func(u *unit) bool { return !u.kept })
	return f.keptCode, nil
}

func (f *keptFinder) keep(u *unit) {
	if u != nil && !u.kept {
		u.kept = true
		f.pending = append(f.pending, u)
	}
}

// follow keeps what u refers to, and records the types that are written in it.
func (f *keptFinder) follow(u *unit) error {
	for node := range ast.Preorder(u.node) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			f.addType(f.info.Defs[node.Name].Type())
		case *ast.StructType, *ast.InterfaceType:
			f.addType(f.info.TypeOf(node.(ast.Expr)))
		case *ast.Ident:
			if used := origin(f.info.Uses[node]); !f.isStandard(used) {
				f.keep(f.unitOf[used])
			} else if err := f.useStandard(used); err != nil {
				return err
			}
		}
	}
	return nil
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
func (f *keptFinder) useStandard(obj types.Object) error {
	path := obj.Pkg().Path()
	findsMethod := path == "reflect" && strings.Contains(obj.Name(), "Method")
	f.callsByName = f.callsByName || findsMethod || strings.HasSuffix(path, "/template") || path == "net/rpc"
	return f.addInterfacesOf(path)
}

// addInterfacesOf adds the interfaces of a standard package and of all that it imports.
func (f *keptFinder) addInterfacesOf(path string) error {
	if f.imported[path] || strings.Contains(path, "internal") || strings.HasPrefix(path, "vendor/") || path == "runtime" {
		return nil
	}
	f.imported[path] = true
	imported, err := f.standard.Import(path)
	if err != nil {
		return err
	}
	for _, name := range imported.Scope().Names() {
		if obj, ok := imported.Scope().Lookup(name).(*types.TypeName); ok && types.IsInterface(obj.Type()) {
			f.addInterface(obj.Type())
		}
	}
	for _, next := range f.source.Packages[path].Imports {
		if err := f.addInterfacesOf(next); err != nil {
			return err
		}
	}
	return nil
}

// keepDynamicMethods keeps the methods that may be called through an interface or by reflection.
// It compares names and not signatures, since those of a generic type differ from one instance to the next.
func (f *keptFinder) keepDynamicMethods() {
	for _, methods := range f.methodSets {
		for _, ids := range f.interfaces {
			if slices.ContainsFunc(ids, func(id string) bool { return methods[id] == nil }) {
				continue
			}
			for _, id := range ids {
				f.keep(f.unitOf[methods[id]])
			}
		}
		for _, method := range methods {
			if f.callsByName && token.IsExported(method.Name()) {
				f.keep(f.unitOf[method])
			}
		}
	}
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
