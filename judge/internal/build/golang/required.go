package golang

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"cpjudge/judge/internal/build/snapshot"
)

// moduleArchives has the go command compile the packages that the program imports from other modules.
// It is never called for a build that is alone, so a student's files have no say in how the errors are told apart.
func (b *Build) moduleArchives(ctx context.Context, paths []string) (archives, error) {
	p := b.Program
	listed, err := b.compile(ctx, p.module.dir, append(b.env(), p.goWorkVariable()), paths)
	if err != nil && blamesModuleFiles(err.Error()) {
		return nil, snapshot.Faultf("%s: %v", p.snap.DisplayPath(p.settings.file.Origin), err)
	}
	if err != nil {
		return nil, err
	}
	return listed, cmp.Or(p.checkHasNoCase(listed), p.checkImports(listed), listed.firstFault(), listed.firstError())
}

// checkImports returns a fault at the program's first import that fails by the program's own doing.
func (p *Program) checkImports(listed archives) error {
	for _, imported := range p.external {
		switch found := listed[imported.path]; {
		case found.Name == "main":
			return cannotImport(imported.at, imported.path, isProgram)
		case !found.isAtFault():
		case imported.notOwn != "" && !p.requires(imported.path, ""):
			return cannotImport(imported.at, imported.path, imported.notOwn)
		default:
			return cannotImport(imported.at, imported.path, found.Error.Err)
		}
	}
	return nil
}

// firstFault is like checkImports, for the packages that only other modules import.
func (a archives) firstFault() error {
	for _, path := range slices.Sorted(maps.Keys(a)) {
		if a[path].isAtFault() {
			return snapshot.Faultf("cannot build %s, which the program needs: %s", path, a[path].Error.Err)
		}
	}
	return nil
}

// isAtFault reports whether the package failed because of its sources or the program's module files. Only the go
// command's words tell that from trouble with the network or the machine, so a message that is not known is no fault.
func (a archive) isAtFault() bool {
	says := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(a.Error.Err) }
	switch {
	case a.Error == nil:
		return false
	case says(`build constraints exclude|no (non-test )?Go files|import cycle|found packages|not allowed`):
		return true
	case a.Standard || says(`could not import`): // a damaged GOCACHE is reported at a line that is correct
		return false
	case a.Dir == "":
		return blamesModuleFiles(a.Error.Err)
	}
	return a.Error.Pos != "" || says(`\.(go|s):\d+(:\d+)?: `)
}

// blamesModuleFiles reports whether a message of the go command is about a mistake in go.mod, go.sum, go.work or vendor,
// or an import that they do not provide.
func blamesModuleFiles(message string) bool {
	return regexp.MustCompile(`go\.(mod|sum|work):\d|go\.mod: no such file|missing go\.sum entry|updates to go\.(mod|sum) needed|` +
		`inconsistent vendoring|-mod=vendor|replacement directory|listed in go\.work|no required module|but not required|` +
		`ambiguous import|is not in (std|GOROOT)|malformed import path|relative import|local import`).MatchString(message)
}

// checkHasNoCase refuses other modules' packages if one of their files is a case file.
func (p *Program) checkHasNoCase(listed archives) error {
	if p.snap.IsCase == nil {
		return nil
	}
	for _, found := range listed {
		for _, name := range found.files() {
			if path, _ := filepath.EvalSymlinks(filepath.Join(found.Dir, name)); p.snap.IsCase(path) {
				return p.refuseCase(path)
			}
		}
	}
	return nil
}

func (p *Program) refuseCase(path string) error {
	return snapshot.Faultf("%s: %s", p.snap.DisplayPath(path), snapshot.CaseRefusal)
}
