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
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/command/importer/pack"
)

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

// entries lists a folder without the names that start with a hyphen, which the format ignores.
func (r *reader) entries(folder string) []string {
	return slices.DeleteFunc(r.Children(folder), func(entry string) bool { return strings.HasPrefix(path.Base(entry), "-") })
}

// decode reads a YAML file into target. It leaves target as it is if there is no such file.
func (r *reader) decode(file string, target any) {
	if err := yaml.Unmarshal([]byte(r.UseText(file)), target); err != nil {
		r.Refuse("%s: %s; correct that file", file, strings.TrimPrefix(err.Error(), "yaml: "))
	}
}

// unknownKeys collects the keys of a YAML mapping for which its struct has no field.
type unknownKeys = map[string]yaml.Node

// noteUnknown tells the user which keys were ignored, apart from the harmless ones.
func (r *reader) noteUnknown(where string, keys unknownKeys, harmless ...string) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(keys)), func(key string) bool { return slices.Contains(harmless, key) })
	if len(names) > 0 {
		r.Note("not carried over from %s: %s", where, strings.Join(names, ", "))
	}
}

// words is a list that YAML may give as [a, b] or as "a b". It is nil only when the key is absent.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = append(words{}, strings.Fields(node.Value)...)
		return nil
	}
	return node.Decode((*[]string)(w))
}

// firstGiven returns the first list that is not nil, even if it is empty.
func firstGiven(lists ...words) words {
	for _, list := range lists {
		if list != nil {
			return list
		}
	}
	return nil
}
