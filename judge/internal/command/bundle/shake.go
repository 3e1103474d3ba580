package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// kept is the part of a program that goes into the bundle.
type kept struct {
	*program
	units  []*unit // in the order of the bundle
	unitOf map[types.Object]*unit
	// types are those that the units spell out, and so all of the program's own that a value can have.
	types []types.Type
}

// shaker finds the units that main and the initialisers lead to.
//
// A method may be called without being named, through an interface. So it also
// stays if a kept type has it along with the other methods of some interface
// that kept code, or a standard package that it uses, could ask for.
type shaker struct {
	*kept
	pending    []*unit
	methodSets []map[string]types.Object // by Id
	interfaces [][]string                // the Ids of their methods
	imported   map[string]bool
	reflects   bool // methods may be found by name
}

func (p *program) shake() (*kept, error) {
	s := &shaker{kept: &kept{program: p, unitOf: map[types.Object]*unit{}}, imported: map[string]bool{}}
	// These are asked for by interfaces that no package exports.
	for _, name := range []string{"Error", "Unwrap", "Is", "As", "Timeout", "Temporary", "IsBoolFlag", "IsZero"} {
		s.interfaces = append(s.interfaces, []string{name})
	}
	all := s.index()
	s.keep(s.unitOf[p.main().types.Scope().Lookup("main")])
	for len(s.pending) > 0 {
		u := s.pending[0]
		s.pending = s.pending[1:]
		if err := s.follow(u); err != nil {
			return nil, err
		}
		if len(s.pending) == 0 {
			s.keepDynamicMethods()
		}
	}
	s.units = slices.DeleteFunc(all, func(u *unit) bool { return !u.kept })
	return s.kept, nil
}

// index returns all units, and keeps those that run at the start.
func (s *shaker) index() []*unit {
	var all []*unit
	for _, each := range s.packages {
		for _, f := range each.files {
			f.units = s.split(each, f)
			all = append(all, f.units...)
		}
	}
	for _, u := range all {
		for _, name := range u.names {
			s.unitOf[s.info.Defs[name]] = u
		}
		if s.runsAtStart(u) {
			s.keep(u)
		}
	}
	return all
}

func (s *shaker) keep(u *unit) {
	if u != nil && !u.kept {
		u.kept = true
		s.pending = append(s.pending, u)
	}
}

func (s *shaker) follow(u *unit) error {
	for node := range ast.Preorder(u.node) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			s.addType(s.info.Defs[node.Name].Type())
		case *ast.StructType:
			s.addType(s.info.TypeOf(node))
		case *ast.InterfaceType:
			s.addType(s.info.TypeOf(node))
		case *ast.Ident:
			if used := origin(s.info.Uses[node]); !s.isStandard(used) {
				s.keep(s.unitOf[used])
			} else if err := s.useStandard(used); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *shaker) addType(t types.Type) {
	s.types = append(s.types, t)
	if types.IsInterface(t) {
		s.addInterface(t)
		return
	}
	methods := map[string]types.Object{}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		methods[method.Obj().Id()] = origin(method.Obj())
	}
	if len(methods) > 0 {
		s.methodSets = append(s.methodSets, methods)
	}
}

func (s *shaker) addInterface(t types.Type) {
	var ids []string
	for method := range t.Underlying().(*types.Interface).Methods() {
		ids = append(ids, method.Id())
	}
	s.interfaces = append(s.interfaces, ids)
}

func (s *shaker) useStandard(obj types.Object) error {
	path := obj.Pkg().Path()
	s.reflects = s.reflects || path == "reflect" && strings.Contains(obj.Name(), "Method") ||
		strings.HasSuffix(path, "/template") || path == "net/rpc"
	return s.addInterfacesOf(path)
}

// addInterfacesOf adds the interfaces of a standard package and of all that it imports.
func (s *shaker) addInterfacesOf(path string) error {
	if s.imported[path] || strings.Contains(path, "internal") || strings.HasPrefix(path, "vendor/") || path == "runtime" {
		return nil
	}
	s.imported[path] = true
	imported, err := s.standard.Import(path)
	if err != nil {
		return err
	}
	for _, name := range imported.Scope().Names() {
		if obj, ok := imported.Scope().Lookup(name).(*types.TypeName); ok && types.IsInterface(obj.Type()) {
			s.addInterface(obj.Type())
		}
	}
	for _, next := range s.source.Packages[path].Imports {
		if err := s.addInterfacesOf(next); err != nil {
			return err
		}
	}
	return nil
}

// keepDynamicMethods goes by names alone, which is right for every instance of a generic type.
func (s *shaker) keepDynamicMethods() {
	for _, methods := range s.methodSets {
		for _, ids := range s.interfaces {
			if slices.ContainsFunc(ids, func(id string) bool { return methods[id] == nil }) {
				continue
			}
			for _, id := range ids {
				s.keep(s.unitOf[methods[id]])
			}
		}
		for _, method := range methods {
			if s.reflects && token.IsExported(method.Name()) {
				s.keep(s.unitOf[method])
			}
		}
	}
}

// blankImports returns the imports of standard packages that are there for their effect.
func (k *kept) blankImports() []*types.PkgName {
	var blank []*types.PkgName
	for _, each := range k.packages {
		for _, f := range each.files {
			for _, spec := range f.Imports {
				name := k.info.PkgNameOf(spec)
				if imported := name.Imported(); name.Name() == "_" && k.own[imported] == nil && imported.Path() != "embed" {
					blank = append(blank, name)
				}
			}
		}
	}
	return blank
}
