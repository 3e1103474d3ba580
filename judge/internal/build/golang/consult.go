package golang

import (
	"go/build"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/build/snapshot"
)

// Load must guess the build tags, while another machine builds a copy of the program with its own system and Go.
// So the copy gets the files for every choice of tags.

// consultAllBuilds notes in the snapshot's Consulted what any toolchain might read for the program at path.
func (p *Program) consultAllBuilds(path string) {
	if !p.passedOver && len(p.snap.Elsewhere) == 0 {
		return
	}
	seen, patterns := map[string]bool{}, 0
	paths := []string{path}
	if !isFile(path) {
		paths, seen[path] = p.sourcesIn(path), true
	}
	for ; len(paths) > 0; paths = paths[1:] {
		if !p.snap.Consult(paths[0]) {
			continue
		}
		file, err := p.snap.Read(paths[0])
		if err != nil {
			continue
		}
		file = &snapshot.File{Data: file.Data}
		file.Clean()
		from, found := filepath.Dir(paths[0]), readOutline(file.Data)
		for _, imported := range found.imports {
			for _, dir := range p.foldersFor(imported.path, from) {
				if !seen[dir] {
					paths, seen[dir] = append(paths, p.sourcesIn(dir)...), true
				}
			}
		}
		for _, pattern := range found.embeds[:min(len(found.embeds), maxPatterns-patterns)] {
			patterns++
			embedded, _ := p.matchEmbed(from, pattern.text, "") // a build that needs them reports the same error
			for _, each := range embedded {
				p.snap.Consult(each)
			}
		}
	}
}

// foldersFor lists those in which a file in the folder from might find the package at path.
func (p *Program) foldersFor(path, from string) (dirs []string) {
	if build.IsLocalImport(path) {
		return []string{filepath.Join(from, path)}
	}
	for _, m := range slices.Concat(p.modules, p.inFolders) {
		if dir, ok := m.folderOf(path); ok {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// sourcesIn lists the files of a folder that some build tags might select.
func (p *Program) sourcesIn(dir string) (paths []string) {
	if p.snap.Refusal(dir) != "" {
		return nil
	}
	entries, _ := p.snap.List(dir) // a build that needs the folder reports the same error
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); mayBeSource(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
