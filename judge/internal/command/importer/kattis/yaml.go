package kattis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// decode leaves target as it is if there is no such file.
func (r *reader) decode(file string, target any) error {
	content, err := r.Text(file)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal(content, target); err != nil {
		return fmt.Errorf("%s: %s; correct that file", file, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	return nil
}

// others holds the keys that have no field of their own.
type others = map[string]yaml.Node

func (r *reader) noteOthers(where string, keys others, harmless ...string) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(keys)), func(key string) bool { return slices.Contains(harmless, key) })
	if len(names) > 0 {
		r.Note("not carried over from %s: %s", where, strings.Join(names, ", "))
	}
}

// words is a list, or a string of words. It is nil only when the key is absent.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = append(words{}, strings.Fields(node.Value)...)
		return nil
	}
	return node.Decode((*[]string)(w))
}

func firstGiven(lists ...words) words {
	for _, list := range lists {
		if list != nil {
			return list
		}
	}
	return nil
}

// name is a title, or a title for each language.
type name string

func (n *name) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = name(node.Value)
		return nil
	}
	var byLanguage map[string]string
	err := node.Decode(&byLanguage)
	*n = name(byLanguage["en"])
	for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
		*n = cmp.Or(*n, name(byLanguage[language]))
	}
	return err
}
