package kattis

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxFilledBytes limits the files with constants in them, taken together, since they are held in memory.
const maxFilledBytes = 64 << 20

// constant holds the ways to write one of problem.yaml's constants, by the names of these variants.
type constant map[string]string

// plainVariant is the variant that a constant's bare name stands for.
const plainVariant = "value"

func (c *constant) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*c = constant{plainVariant: node.Value}
		return nil
	}
	return node.Decode((*map[string]string)(c))
}

// fillInConstants replaces {{name}} and {{name.variant}} in the programs, the statement and the settings of the
// cases, and LaTeX's \constant{name} likewise. A name that problem.yaml does not define stays as it is.
func (r *reader) fillInConstants() {
	if len(r.meta.Constants) == 0 {
		return
	}
	mention := regexp.MustCompile(`\{\{[\w.]+\}\}|\\constant\{[\w.]+\}`)
	room := maxFilledBytes
	for _, file := range slices.DeleteFunc(r.Files("."), keepsConstantsAsWritten) {
		content := r.Peek(file)
		filled := mention.ReplaceAllStringFunc(content, func(written string) string {
			value, defined := r.constantValue(strings.Trim(strings.TrimPrefix(written, `\constant`), "{}"))
			if !defined || room < 0 {
				return written
			}
			room -= len(value)
			return value
		})
		if filled != content {
			room -= len(content)
			r.Rewrite(file, []byte(filled))
		}
		if room < 0 {
			r.Refuse("with their constants filled in, its files up to %s take over %d MiB; shorten the constants in %s", file, maxFilledBytes>>20, metadataFile)
			return
		}
	}
}

// constantValue looks up "name" or "name.variant".
func (r *reader) constantValue(reference string) (value string, defined bool) {
	name, variant, hasVariant := strings.Cut(reference, ".")
	if !hasVariant {
		variant = plainVariant
	}
	value, defined = r.meta.Constants[name][variant]
	return value, defined
}

func keepsConstantsAsWritten(file string) bool {
	switch top, _, _ := strings.Cut(file, "/"); top {
	case "input_validators", newOutputValidator, legacyOutputValidators, includeFolder, submissionsFolder:
		return false
	case dataFolder:
		return path.Ext(file) != ".yaml"
	case "statement", "problem_statement":
		return path.Ext(file) != ".md" && path.Ext(file) != ".tex"
	}
	return true
}
