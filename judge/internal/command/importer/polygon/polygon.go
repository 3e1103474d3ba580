// Package polygon reads the packages that Codeforces' Polygon exports.
// In such a package, problem.xml gives the limits and lists the tests, the tools and the solutions by their paths.
package polygon

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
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
		InputFile  string    `xml:"input-file,attr"`
		OutputFile string    `xml:"output-file,attr"`
		RunCount   int       `xml:"run-count,attr"`
		Testsets   []testset `xml:"testset"`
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
	for _, step := range []func() error{r.readDescriptor, r.addTests, r.addChecking, r.addValidator, r.addSolutions, r.addResources} {
		if err := step(); err != nil {
			return err
		}
	}
	r.Copy("statements", pack.StatementFolder)
	r.Copy("statement-sections", pack.StatementFolder+"/sections")
	r.KeepAsOriginal(descriptorFile)
	return nil
}

func (r *reader) readDescriptor() error {
	content, err := r.UseText(descriptorFile)
	if err != nil {
		return err
	}
	if err := xml.Unmarshal(content, &r.descriptor); err != nil {
		return fmt.Errorf("%s: %w; export the package from Polygon again", descriptorFile, err)
	}
	r.Format = "a Polygon package"
	for _, name := range r.descriptor.Names {
		if r.Title == "" || name.Language == "english" {
			r.Title = name.Value
		}
	}
	judging := r.descriptor.Judging
	if judging.RunCount > 1 {
		return fmt.Errorf("%s: a solution runs %d times on each test, and the judge runs it once; use Polygon for this problem", descriptorFile, judging.RunCount)
	}
	if input := cmp.Or(judging.InputFile, "stdin"); input != "stdin" {
		r.Note("the problem reads the file %q; here the input is on standard input, so a solution that opens the file fails", input)
	}
	if output := cmp.Or(judging.OutputFile, "stdout"); output != "stdout" {
		r.Note("the problem writes the file %q; here standard output is judged, so a solution that writes the file fails", output)
	}
	return nil
}

// cleanPath turns a path from problem.xml, which may have backslashes, into a path of the pack.Tree.
func cleanPath(name string) (string, error) {
	cleaned := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(cleaned) {
		return "", fmt.Errorf("%s: the path %q leads out of the package; export the package from Polygon again", descriptorFile, name)
	}
	return cleaned, nil
}

// existingFile is like cleanPath, but also fails if the package has no such file.
func (r *reader) existingFile(name string) (string, error) {
	cleaned, err := cleanPath(name)
	if err == nil && !r.IsFile(cleaned) {
		err = fmt.Errorf("%s names the file %q, which is not in the package; export the package from Polygon again", descriptorFile, name)
	}
	return cleaned, err
}
