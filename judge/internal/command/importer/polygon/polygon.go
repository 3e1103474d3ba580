// Package polygon reads the packages that Codeforces' Polygon exports.
// In such a package, problem.xml gives the limits and lists the tests, the tools and the solutions by their paths.
package polygon

import (
	"encoding/xml"
	"io/fs"
	"path"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/testset"
	"cpjudge/judge/internal/problem/workspace"
)

const descriptorFile = "problem.xml"

// descriptor is problem.xml.
type descriptor struct {
	XMLName xml.Name `xml:"problem"`
	Names   []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Judging struct {
		InputFile  string        `xml:"input-file,attr"`
		OutputFile string        `xml:"output-file,attr"`
		RunCount   int           `xml:"run-count,attr"`
		Testsets   []testset.Set `xml:"testset"`
	} `xml:"judging"`
	Resources  []resource `xml:"files>resources>file"`
	Checker    *program   `xml:"assets>checker"`
	Interactor *program   `xml:"assets>interactor"`
	Validators []program  `xml:"assets>validators>validator"`
	Solutions  []program  `xml:"assets>solutions>solution"`
}

// reader fills in a plan from a Polygon package.
type reader struct {
	*pack.Plan
	descriptor descriptor
}

// IsPackage reports whether a folder is the top of a package.
func IsPackage(tree *pack.Tree, folder string) bool {
	return tree.IsFile(path.Join(folder, descriptorFile))
}

// Read fills in the plan from its package.
func Read(plan *pack.Plan) error {
	r := &reader{Plan: plan}
	r.readDescriptor()
	set := r.mainTestset()
	r.readLimits(set)
	found := r.findTests(set)
	if r.Refusal != nil {
		return r.Refusal
	}
	r.addTests(set, found)
	r.addChecking()
	r.addValidator()
	r.addSolutions()
	r.addResources()
	r.Copy("statements", workspace.StatementFolder)
	r.Copy("statement-sections", workspace.StatementFolder+"/sections")
	r.Copy(descriptorFile, testset.KeptFile)
	return r.Refusal
}

func (r *reader) readDescriptor() {
	if err := xml.Unmarshal([]byte(r.UseText(descriptorFile)), &r.descriptor); err != nil {
		r.Refuse("%s: %w; export the package from Polygon again", descriptorFile, err)
	}
	r.Format = "a Polygon package"
	for _, name := range r.descriptor.Names {
		if r.Title == "" || name.Language == "english" {
			r.Title = name.Value
		}
	}
	judging := r.descriptor.Judging
	if judging.RunCount > 1 {
		r.Refuse("%s: a solution runs %d times on each test, and the judge runs it once; use Polygon for this problem", descriptorFile, judging.RunCount)
	}
	r.InputFile, r.OutputFile = r.namedFile("input-file", judging.InputFile, "stdin"), r.namedFile("output-file", judging.OutputFile, "stdout")
	if r.InputFile != "" && strings.EqualFold(r.InputFile, r.OutputFile) {
		r.Refuse("%s: input-file and output-file are both %q; give them different names in Polygon", descriptorFile, r.InputFile)
	}
}

// namedFile returns the file that an attribute of <judging> names, or "" if the program uses the standard stream.
func (r *reader) namedFile(attribute, name, stream string) string {
	if name == "" || name == stream {
		return ""
	}
	if r.descriptor.Interactor != nil {
		r.Note("%s %q is left out, since a solution talks to the interactor through %s", attribute, name, stream)
		return ""
	}
	if err := workspace.CheckFileName(name); err != nil {
		r.Refuse("%s: %s %w; change it in Polygon", descriptorFile, attribute, err)
	}
	return name
}

// cleanPath turns a path from problem.xml, which may have backslashes, into a path of the pack.Tree.
func (r *reader) cleanPath(name string) string {
	cleaned := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(cleaned) {
		r.Refuse("%s: the path %q leads out of the package; export the package from Polygon again", descriptorFile, name)
	}
	return cleaned
}

// sourceOf returns the path of a program's source, which must be a file of the package.
func (r *reader) sourceOf(p program) string {
	source := r.cleanPath(p.Source.Path)
	if !r.IsFile(source) {
		r.Refuse("%s names the file %q, which is not in the package; export the package from Polygon again", descriptorFile, p.Source.Path)
	}
	return source
}
