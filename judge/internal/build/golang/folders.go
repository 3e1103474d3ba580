package golang

import (
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"cpjudge/judge/internal/build/snapshot"
)

// The go command compiles two kinds of module from the user's folders: one that a replace line names, and one of the
// workspace that the snapshot may not hold. This file finds their sources, so that a save of one can be noticed.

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
			p.folders = append(p.folders, folderNamedIn(file, line.New.Path))
		}
	}
}

// noteModuleIn notes the module in dir, under the name that its go.mod gives it.
func (p *Program) noteModuleIn(dir string) {
	p.folders = append(p.folders, dir)
	if path := filepath.Join(dir, "go.mod"); isFile(path) && !p.snap.Alone && !p.snap.IsForeign(path) {
		data, _ := os.ReadFile(path) // the go command reports the same error
		p.inFolders = append(p.inFolders, module{path: modfile.ModulePath(data), dir: dir})
	}
}

// listFilesInFolders adds to the snapshot's Elsewhere what the program needs of the noted modules.
func (p *Program) listFilesInFolders() {
	if p.snap.Alone { // it may import none of them
		return
	}
	var paths []string
	for _, imported := range p.external {
		paths = append(paths, imported.path)
	}
	seen := map[string]bool{}
	for ; len(paths) > 0; paths = paths[1:] {
		for _, m := range p.inFolders {
			if !provides(m.path, paths[0]) {
				continue
			}
			dir := filepath.Join(m.dir, paths[0][len(m.path):])
			if seen[dir] || p.snap.IsForeign(dir) {
				continue
			}
			seen[dir] = true
			found, _ := p.context.ImportDir(dir, 0) // a broken package is listed as far as it could be read
			for _, name := range slices.Concat(found.GoFiles, found.InvalidGoFiles) {
				p.snap.Elsewhere = append(p.snap.Elsewhere, filepath.Join(dir, name))
			}
			for _, pattern := range found.EmbedPatterns {
				embedded, _ := p.matchEmbed(dir, pattern, "") // the go command reports the same error
				p.snap.Consulted = append(p.snap.Consulted, embedded...)
			}
			paths = append(paths, found.Imports...)
		}
	}
}
