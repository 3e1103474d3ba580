// Package stage describes the private folder in which one build takes place, and the commands that run there.
package stage

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/toolchain"
)

// BinaryName is the name of what a build produces, without any extension.
const BinaryName = "program"

// Dir is the path of a stage. When the build succeeds, the stage is renamed to become an entry of the cache.
type Dir string

// Src is the folder with the copies of the sources.
func (d Dir) Src() string { return filepath.Join(string(d), "src") }

// Work is the folder for intermediate files, which is removed after compiling.
func (d Dir) Work() string { return filepath.Join(string(d), "work") }

// Out is the folder for what the build produces.
func (d Dir) Out() string { return filepath.Join(string(d), "out") }

// Binary is the path that {binary} stands for in a command.
func (d Dir) Binary() string { return filepath.Join(d.Out(), toolchain.Executable(BinaryName)) }

// Paths returns the paths of the copies of files.
func (d Dir) Paths(files ...*snapshot.File) []string {
	var paths []string
	for _, file := range files {
		paths = append(paths, filepath.Join(d.Src(), file.Name))
	}
	return paths
}

// Script is the commands that compile a stage. They run in order, in the folder Dir.
type Script struct {
	Commands [][]string
	Env      []string
	Dir      string
	// Read and Write list the paths outside the stage that the sandbox must let the commands use.
	Read, Write []string
	// Rewrite, if set, is applied to what the commands print.
	Rewrite *strings.Replacer
}

// WriteFiles writes files under dir. Of two files with the same name, the later one stays.
func WriteFiles(dir string, files []*snapshot.File) error {
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		// The file is executable because a language's run command may be the script itself.
		if err := os.WriteFile(path, file.Data, 0o755); err != nil {
			return err
		}
	}
	return nil
}

// Zip replaces the folder dir by a zip file at the same path, which holds extra and then the folder's files.
// Nothing is compressed, because that would slow down each start of a program that is run from the file.
func Zip(dir string, extra *snapshot.File) error {
	var zipped bytes.Buffer
	archive, folder := zip.NewWriter(&zipped), os.DirFS(dir)
	add := func(name string, data []byte) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	}
	extraErr := add(extra.Name, extra.Data)
	walkErr := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		return errors.Join(err, add(name, data))
	})
	if err := errors.Join(extraErr, walkErr, archive.Close(), os.RemoveAll(dir)); err != nil {
		return err
	}
	return os.WriteFile(dir, zipped.Bytes(), 0o644)
}
