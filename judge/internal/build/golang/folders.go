package golang

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"cpjudge/judge/internal/build/snapshot"
)

// The go command compiles three kinds of module from the user's folders: one that a replace line names, one in vendor,
// and one of the workspace that the snapshot may not hold. This file finds their sources, so that a save of one can be
// noticed, and so that they can be sent to another machine.

// folderNamedIn returns the absolute path of a folder as a go.mod or go.work spells it.
func folderNamedIn(file *snapshot.File, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(file.Origin), path)
}

// noteReplacements notes each module that the replace lines of file put in a folder.
func (p *Program) noteReplacements(file *snapshot.File, lines []*modfile.Replace) {
	for _, line := range lines {
		if line.New.Version == "" {
			p.inFolders = append(p.inFolders, module{path: line.Old.Path, dir: folderNamedIn(file, line.New.Path)})
		}
	}
}

// noteModuleIn notes the module in dir, under the name that its go.mod gives it.
func (p *Program) noteModuleIn(dir string) {
	if path := filepath.Join(dir, "go.mod"); isFile(path) && !p.snap.Alone && !p.snap.IsForeign(path) {
		data, _ := os.ReadFile(path) // the go command reports the same error
		p.inFolders = append(p.inFolders, module{path: modfile.ModulePath(data), dir: dir})
	}
}

// noteVendoredModules notes those that vendor/modules.txt lists, in place of the folders that they were copied from.
func (p *Program) noteVendoredModules() {
	if p.snap.Alone || p.settings.file == nil {
		return
	}
	path := folderNamedIn(p.settings.file, filepath.Join("vendor", "modules.txt"))
	if !p.snap.Consult(path) {
		return
	}
	data, _ := os.ReadFile(path) // the go command reports the same error
	var vendored []module
	isVendored := map[string]bool{}
	for line := range strings.Lines(string(data)) {
		// A line like "# example.org/m v1.0.0" may be followed by one like "## explicit; go 1.22".
		switch words := strings.Fields(line); {
		case len(words) < 3:
		case words[0] == "#":
			isVendored[words[1]] = true
			vendored = append(vendored, module{path: words[1], dir: filepath.Join(filepath.Dir(path), words[1]), goVersion: defaultModuleVersion})
		case words[0] == "##" && words[len(words)-2] == "go" && len(vendored) > 0:
			vendored[len(vendored)-1].goVersion = "go" + words[len(words)-1]
		}
	}
	p.inFolders = append(slices.DeleteFunc(p.inFolders, func(m module) bool { return isVendored[m.path] }), vendored...)
}

// listFilesInFolders adds to the snapshot's Elsewhere what the program needs of the noted modules.
func (p *Program) listFilesInFolders() {
	if p.snap.Alone || p.snap.Received != nil { // it may import none of them, or has loaded them as its own
		return
	}
	var paths []string
	for _, imported := range p.external {
		paths = append(paths, imported.path)
	}
	seen := map[string]bool{}
	for ; len(paths) > 0; paths = paths[1:] {
		for _, m := range p.inFolders {
			dir, ok := m.folderOf(paths[0])
			if !ok || seen[dir] {
				continue
			}
			seen[dir] = true
			found, _ := p.context.ImportDir(dir, 0) // a broken package is listed as far as it could be read
			for _, name := range slices.Concat(found.GoFiles, found.InvalidGoFiles) {
				p.snap.Elsewhere = append(p.snap.Elsewhere, filepath.Join(dir, name))
			}
			if goMod := filepath.Join(m.dir, "go.mod"); isFile(goMod) {
				p.snap.Consulted = append(p.snap.Consulted, goMod)
			}
			paths = append(paths, found.Imports...)
		}
	}
}
