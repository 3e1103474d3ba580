package kattis

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const metadataFile = "problem.yaml"

// metadata is problem.yaml.
type metadata struct {
	Version        string `yaml:"problem_format_version"`
	Name           problemName
	Type           words
	Validation     words
	ValidatorFlags words `yaml:"validator_flags"`
	Limits         limits
	Constants      map[string]constant
	Unknown        unknownKeys `yaml:",inline"`
}

// problemName is a title. Where YAML gives one for each language, it is the English one, or else the first.
type problemName string

func (n *problemName) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = problemName(node.Value)
		return nil
	}
	var byLanguage map[string]string
	err := node.Decode(&byLanguage)
	*n = problemName(byLanguage["en"])
	for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
		*n = cmp.Or(*n, problemName(byLanguage[language]))
	}
	return err
}

func (r *reader) readMetadata() {
	r.decode(metadataFile, &r.meta)
	r.Title, r.Format = string(r.meta.Name), "a Kattis package (legacy format)"
	if !r.isLegacy() {
		r.Format = "a Kattis package (new format)"
		if !slices.Contains([]string{"2023-07-draft", "2023-07", "2025-09-draft", "2025-09"}, r.meta.Version) {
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
