package golang

import (
	"fmt"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// The go command deals with other modules outside the sandbox, and may download them. So it is never shown a program
// that came from another machine. Such a program brings those modules along, and they are built like its own packages.

// receivedPackage returns the package at path if the program was received, and one of the other modules that came
// with it has that package. Otherwise it returns nil.
func (p *Program) receivedPackage(path, at string) (found *localPackage, err error) {
	if p.snap.Received == nil || p.snap.Alone {
		return nil, nil
	}
	for _, m := range p.inFolders {
		dir, ok := m.folderOf(path)
		switch {
		case !ok || p.lackOfPackage(m, dir) != "":
		case found != nil && found.dir != dir:
			return nil, fmt.Errorf("%s: both %s and %s have %q; keep one replace line for its module",
				at, p.snap.DisplayPath(found.dir), p.snap.DisplayPath(dir), path)
		case found == nil || len(m.path) > len(found.module.path):
			found = &localPackage{path: path, dir: dir, module: m}
		}
	}
	if found != nil && found.module.goVersion == "" {
		found.module.goVersion, err = p.goVersionIn(found.module.dir)
	}
	return found, err
}

// goVersionIn returns the go line of the module in dir.
func (p *Program) goVersionIn(dir string) (string, error) {
	file, err := p.snap.Read(filepath.Join(dir, "go.mod"))
	if err != nil {
		return "", err
	}
	parsed, err := modfile.ParseLax(p.snap.DisplayPath(file.Origin), file.Data, nil)
	if err != nil {
		return "", err
	}
	return goLine(parsed.Go, defaultModuleVersion), nil
}

// notReceived is the error for an import from a module that did not come along. The program may well be right.
func (i externalImport) notReceived() error {
	return fmt.Errorf("%s: the package %q was not sent, and a worker downloads nothing; "+
		"run `go mod vendor`, or replace its module by a relative path", i.at, i.path)
}
