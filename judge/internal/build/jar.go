package build

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"
)

// packJar replaces a folder of classes by a jar that starts mainClass. So the
// run command needs no placeholder for the class's name.
func packJar(dir, mainClass string) error {
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	// Stored, because inflating would slow each start.
	add := func(name string, data []byte) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	}
	if err := add("META-INF/MANIFEST.MF", manifestLine("Main-Class: "+mainClass)); err != nil {
		return err
	}
	classes := os.DirFS(dir)
	err := fs.WalkDir(classes, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(classes, name)
		if err != nil {
			return err
		}
		return add(name, data)
	})
	if err := errors.Join(err, archive.Close(), os.RemoveAll(dir)); err != nil {
		return err
	}
	return os.WriteFile(dir, jar.Bytes(), 0o644)
}

// manifestLine folds text to the 72 bytes that a manifest allows a line.
func manifestLine(text string) []byte {
	const width = 70
	var parts []string
	for ; len(text) > width; text = text[width:] {
		parts = append(parts, text[:width])
	}
	return []byte(strings.Join(append(parts, text), "\n ") + "\n")
}
