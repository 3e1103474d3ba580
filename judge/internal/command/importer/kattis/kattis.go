// Package kattis reads Kattis and ICPC problem packages: the legacy format, the
// new one, mixtures of the two, and DOMjudge's additions. A typical package holds:
//
//	problem.yaml                     the title, the limits and the type of problem
//	data/sample/, data/secret/       cases, as 1.in and 1.ans, and YAML files with settings for them
//	input_validators/                what the judge calls a validator
//	output_validator/                what the judge calls a checker or an interactor
//	submissions/wrong_answer/a.cpp   a solution, in a folder that names its verdict
package kattis

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
)

const (
	metadataFile = "problem.yaml"
	domjudgeFile = "domjudge-problem.ini"
)

// metadata is problem.yaml.
type metadata struct {
	Version        string `yaml:"problem_format_version"`
	Name           problemName
	Type           words
	Validation     words
	ValidatorFlags words `yaml:"validator_flags"`
	Limits         limits
	Unknown        unknownKeys `yaml:",inline"`
}

// reader fills in a plan from a Kattis package.
type reader struct {
	*pack.Plan
	meta           metadata
	top            config // the settings of data/ itself
	sample, secret *folder
	reordered      bool // the format runs case 10 before case 2, say, and the judge runs it after
}

// IsPackage reports whether a folder is the top of a package.
func IsPackage(tree *pack.Tree, folder string) bool {
	return tree.IsFile(path.Join(folder, metadataFile)) || tree.IsFile(path.Join(folder, domjudgeFile))
}

// Read fills in the plan from its package.
func Read(plan *pack.Plan) error {
	r := &reader{Plan: plan}
	r.readMetadata()
	r.readLimits()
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

func (r *reader) readMetadata() {
	r.decode(metadataFile, &r.meta)
	r.Title, r.Format = string(r.meta.Name), "a Kattis package (legacy format)"
	if !r.isLegacy() {
		r.Format = "a Kattis package (new format)"
		if !slices.Contains([]string{"2023-07-draft", "2023-07", "2025-09"}, r.meta.Version) {
			r.Note("problem_format_version %q is unknown, and was read as 2025-09", r.meta.Version)
		}
	}
	for _, kind := range slices.Concat(r.meta.Type, r.meta.Validation) {
		switch kind {
		case "pass-fail", "scoring", "interactive", "default", "custom", "score":
		case "multi-pass", "submit-answer":
			r.Refuse("%s: it is a %s problem, and the judge runs one program once on each case; use the package's own tools", metadataFile, kind)
		default:
			r.Refuse("%s: unknown type or validation %q; check its spelling", metadataFile, kind)
		}
	}
	// These keys do not affect judging, so they get no note. They remain in the copy of problem.yaml.
	r.noteUnknown(metadataFile, r.meta.Unknown,
		"uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner", "keywords", "embargo_until")
	r.KeepAsOriginal(metadataFile)
}

func (r *reader) isLegacy() bool {
	return r.meta.Version == "" || strings.HasPrefix(r.meta.Version, "legacy")
}

// hasType reports whether problem.yaml has a word such as "interactive" under its key type or its key validation.
func (r *reader) hasType(kind string) bool {
	return slices.Contains(r.meta.Type, kind) || slices.Contains(r.meta.Validation, kind)
}

// addDocuments copies the statement, the attachments and the other files that are not judged.
func (r *reader) addDocuments() {
	r.Copy("problem_statement", pack.StatementFolder)
	r.Copy("statement", pack.StatementFolder)
	r.Title = cmp.Or(r.Title, r.titleInStatement())
	for _, file := range []string{"problem.pdf", "problem.html", "problem.txt"} {
		r.Copy(file, path.Join(pack.StatementFolder, file))
	}
	for _, file := range r.Files(sampleFolder) {
		if path.Ext(file) == ".interaction" {
			r.Copy(file, path.Join(pack.StatementFolder, path.Base(file)))
		}
	}
	r.Copy("attachments", "attachments")
	r.KeepAsOriginal("solution")
	if r.IsFolder("include") {
		r.Note("the files in include/ are not added to solutions; those that need them will not compile (kept in %s)", r.KeepAsOriginal("include"))
	}
}

// titleInStatement returns the title from the LaTeX statement, where most legacy packages keep it, or "".
func (r *reader) titleInStatement() string {
	statement := r.Peek("problem_statement/problem.en.tex") + r.Peek("problem_statement/problem.tex")
	_, rest, _ := strings.Cut(statement, `\problemname{`)
	if title, _, closed := strings.Cut(rest, "}"); closed && !strings.ContainsAny(title, `{\`) {
		return title
	}
	return ""
}

// entries lists a folder without the names that start with a hyphen, which the format ignores.
func (r *reader) entries(folder string) []string {
	return slices.DeleteFunc(r.Children(folder), func(entry string) bool { return strings.HasPrefix(path.Base(entry), "-") })
}
