package kattis

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// decode reads a YAML file into target. It leaves target as it is if there is no such file.
func (r *reader) decode(file string, target any) {
	r.checkDecoded(file, yaml.Unmarshal([]byte(r.UseText(file)), target))
}

// checkDecoded refuses the package if decoding a YAML file, or a part of it, gave an error.
func (r *reader) checkDecoded(file string, err error) {
	if err != nil {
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

// number is a number that YAML may give with quotes or without.
type number float64

func (n *number) UnmarshalYAML(node *yaml.Node) error {
	value, err := strconv.ParseFloat(node.Value, 64)
	if err != nil {
		err = node.Decode(&value) // for YAML's own spellings, and for its error, which names the line
	}
	*n = number(value)
	return err
}
