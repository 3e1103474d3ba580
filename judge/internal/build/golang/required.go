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
	return listed, cmp.Or(p.checkHasNoCase(listed), p.checkImports(listed, paths), listed.firstFault(), listed.firstError())
}

// checkImports returns a fault at the program's first import of one of paths that fails by the program's own doing.
func (p *Program) checkImports(listed archives, paths []string) error {
	for _, imported := range p.external {
		switch found := listed[imported.path]; {
		case found.Name == "main":
			return cannotImport(imported.at, imported.path, isProgram)
		case found.Error == nil || !slices.Contains(paths, imported.path):
		case found.Dir == "" && !p.requires(imported.path, ""):
			return cannotImport(imported.at, imported.path, cmp.Or(imported.notOwn, found.Error.Err))
		case found.isAtFault():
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

// isAtFault reports whether the package failed because of its sources or the program's module files.
// A package that could not be downloaded, or that the machine could not compile, is not at fault.
func (a archive) isAtFault() bool {
	switch {
	case a.Error == nil:
		return false
	case a.Dir == "":
		return blamesModuleFiles(a.Error.Err)
	}
	return !regexp.MustCompile(`no space left|quota exceeded|signal: killed`).MatchString(a.Error.Err)
}

// blamesModuleFiles reports whether a message of the go command is about a mistake in go.mod, go.sum, go.work or vendor.
// Only its words tell that from a failure of the network.
func blamesModuleFiles(message string) bool {
	return regexp.MustCompile(`go\.(mod|sum|work):\d|no required module|missing go\.sum entry|updates to go\.(mod|sum) needed|` +
		`inconsistent vendoring|disabled by -mod=vendor|replacement directory|listed in go\.work|ambiguous import|is not in (std|GOROOT)`).MatchString(message)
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
	return snapshot.Faultf("%s: a case file, which no build may read", p.snap.DisplayPath(path))
}
