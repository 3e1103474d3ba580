package workspace

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	maxGroups       = 1000
	keyBelowHeading = "a key that is not part of it goes above the first [heading]"
)

// groups reads [groups], whose values are points or a table.
func (r *settingsReader) groups(table map[string]any) []verdict.Group {
	if len(table) > maxGroups {
		r.fail([]string{"groups"}, "more than %d groups; merge some", maxGroups)
		return nil
	}
	// A map has no order, so the order of the file is taken from the line numbers.
	lines := map[string]int{}
	for name := range table {
		lines[name] = r.lines.Of("groups", name)
	}
	names := slices.SortedFunc(maps.Keys(table), func(a, b string) int { return cmp.Or(lines[a]-lines[b], cmp.Compare(a, b)) })

	var groups []verdict.Group
	for _, name := range names {
		if strings.HasSuffix(name, "_limit") || strings.HasSuffix(name, "_tolerance") {
			r.fail([]string{"groups", name}, "%s is a key of the problem, not a group; move it above the first [heading]", name)
		}
		fields, ok := table[name].(map[string]any)
		if !ok {
			fields = map[string]any{"points": table[name]}
		}
		groups = append(groups, r.group(name, fields))
	}
	r.checkRequirements(groups, names)
	return groups
}

// group reads one group from its fields.
func (r *settingsReader) group(name string, fields map[string]any) verdict.Group {
	key := func(field string) []string { return []string{"groups", name, field} }
	known := []string{"points", "scoring", "requires"}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, field) {
			r.fail(key(field), "unknown key %q in group %s; %s", field, name, suggest.Remedy(field, known))
			break
		}
	}

	points := math.NaN() // for a value that is no number
	switch number := fields["points"].(type) {
	case int64:
		points = float64(number)
	case float64:
		points = number
	}
	if !(points >= 0 && points <= 1e9) {
		r.fail(key("points"), "group %s needs its points as a number from 0 to 1e9, as in %s = 30; %s", name, name, keyBelowHeading)
	}
	scoring := fields["scoring"]
	if scoring != nil && scoring != "all" && scoring != "each" {
		r.fail(key("scoring"), `scoring of group %s must be "all" or "each"`, name)
	}
	requires, ok := wordList(fields["requires"])
	if !ok && fields["requires"] != nil {
		r.fail(key("requires"), `requires of group %s must be a list like ["small"]`, name)
	}
	return verdict.Group{Name: name, Points: points, Each: scoring == "each", Requires: requires}
}

// checkRequirements fails if a group requires an unknown one, or if requirements go round in a circle.
func (r *settingsReader) checkRequirements(groups []verdict.Group, names []string) {
	requires := map[string][]string{}
	for _, group := range groups {
		requires[group.Name] = group.Requires
	}
	begun, sound := map[string]bool{}, map[string]bool{}
	var check func(name string)
	check = func(name string) {
		key := []string{"groups", name, "requires"}
		begun[name] = true
		for _, required := range requires[name] {
			switch _, known := requires[required]; {
			case r.err != nil, sound[required]:
			case !known:
				r.fail(key, "group %s requires the unknown group %q; %s", name, required, suggest.Remedy(required, names))
			case begun[required]:
				r.fail(key, "the requirements of group %s go round in a circle; remove one", name)
			default:
				check(required)
			}
		}
		sound[name] = true
	}
	for _, name := range names {
		check(name)
	}
}

// wordList reads a TOML value that is a string or a list of strings.
func wordList(value any) (words []string, ok bool) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		word, ok := item.(string)
		if !ok {
			return nil, false
		}
		words = append(words, word)
	}
	return words, true
}
