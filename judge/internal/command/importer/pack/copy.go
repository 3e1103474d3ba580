package pack

import (
	"bytes"
	"path"
	"strings"
)

// originalFolder holds the files of an imported problem that the judge does not use, under their paths in the package.
const originalFolder = "original"

// Copy plans to copy a file or folder of the package, if it exists, to a path in the problem's folder.
// It is for files that the judge will not build.
func (p *Plan) Copy(from, to string) {
	for _, file := range p.Files(from) {
		target := path.Join(to, strings.TrimPrefix(file, from))
		if path.Ext(target) == ".go" {
			target += ".txt" // or `go build ./...` would take it for a package
			p.Note("%s is kept as %s", file, target)
		}
		data := p.Use(file)
		if other := p.Contents[target]; !other.Missing() && (other.Path != data.Path || !bytes.Equal(other.Bytes, data.Bytes)) {
			target = path.Join(originalFolder, path.Dir(file), path.Base(target))
			p.Note("%s is kept as %s, since another file has its place", file, target)
		}
		p.Contents[target] = data
	}
}

// KeepAsOriginal copies a file or folder that the judge will not use into original/, and returns its new path.
func (p *Plan) KeepAsOriginal(name string) string {
	target := path.Join(originalFolder, name)
	p.Copy(name, target)
	return target
}
