// Package kattis reads Kattis and ICPC problem packages: the legacy format, the
// new one, mixtures of the two, and DOMjudge's additions. A typical package holds:
//
//	problem.yaml                     the title, the limits and the type of problem
//	data/sample/, data/secret/       cases, as 1.in and 1.ans, and YAML files with settings for them
//	input_validators/                what the judge calls a validator
//	output_validator/                what the judge calls a checker or an interactor
//	submissions/wrong_answer/a.cpp   a solution, in a folder that names its verdict
//
// The format has rules of its own for building a program, such as entry points and included files. The reader
// rearranges each program in the pack.Tree, so that the judge's rules build the same program; see program.go.
package kattis

import (
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
)

// reader fills in a plan from a Kattis package.
type reader struct {
	*pack.Plan
	meta           metadata
	top            config // the settings of data/ itself
	sample, secret *folder
	formatNames    map[string]string // the format's name for each case: "secret/a/1" for "hidden/a/1"
	reordered      bool              // the format runs case 10 before case 2, say, and the judge runs it after
}

// IsPackage reports whether a folder is the top of a package.
func IsPackage(tree *pack.Tree, folder string) bool {
	return tree.IsFile(path.Join(folder, metadataFile)) || tree.IsFile(path.Join(folder, domjudgeFile))
}

// Read fills in the plan from its package.
func Read(plan *pack.Plan) error {
	r := &reader{Plan: plan, formatNames: map[string]string{}}
	r.readMetadata()
	r.readLimits()
	r.fillInConstants()
	r.readData()
	if r.Refusal != nil {
		return r.Refusal
	}
	r.addCases()
	r.addInputValidator()
	r.addOutputValidator()
	r.addDocuments()
	r.addSubmissions()
	return r.Refusal
}

// entries lists a folder without the names that start with a hyphen, which the format ignores.
func (r *reader) entries(folder string) []string {
	return slices.DeleteFunc(r.Children(folder), func(entry string) bool { return strings.HasPrefix(path.Base(entry), "-") })
}
