package workspace

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/base/tomlfile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	maxGroups       = 1000
	keyBelowHeading = "a key that is not part of it goes above the first [heading]"
)

// expectations reads [expect], whose values are a verdict or a list of them.
func (r *settingsReader) expectations(table map[string]any) map[string][]verdict.Verdict {
	known := []string{"AC", "WA", "TLE", "MLE", "OLE", "RE"}
	expect := map[string][]verdict.Verdict{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := []string{"expect", name}
		words, _ := wordList(table[name])
		if len(words) == 0 {
			r.fail(key, `%s in [expect] must be a verdict like "WA" or a list like ["WA", "RE"]; %s`, name, keyBelowHeading)
		}
		for _, word := range words {
			switch upper := strings.ToUpper(word); {
			case upper == string(verdict.CE):
				r.fail(key, "%s cannot be expected to get CE: a solution that does not compile tests nothing", name)
			case !slices.Contains(known, upper):
				r.fail(key, "unknown verdict %q for %s in [expect]; choose from %s", word, name, strings.Join(known, ", "))
			default:
				expect[name] = append(expect[name], verdict.Verdict(upper))
			}
		}
	}
	return expect
}

// groups reads [groups], whose values are points or a table.
func (r *settingsReader) groups(table map[string]any) []verdict.Group {
	if len(table) > maxGroups {
		r.fail([]string{"groups"}, "more than %d groups; merge some", maxGroups)
		return nil
	}
	// A map has no order, so the order of the file is taken from the line numbers.
	lines := map[string]int{}
	for name := range table {
		lines[name] = tomlfile.Line(r.data, "groups", name)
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
		groups = append(groups, r.group(name, fields, names))
	}
	if name := findCircular(groups); name != "" {
		r.fail([]string{"groups", name, "requires"}, "the requirements of group %s go round in a circle; remove one", name)
	}
	return groups
}

// group reads one group from its fields. names lists all the groups.
func (r *settingsReader) group(name string, fields map[string]any, names []string) verdict.Group {
	key := func(field string) []string { return []string{"groups", name, field} }
	known := []string{"points", "scoring", "requires"}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, field) {
			r.fail(key(field), "unknown key %q in group %s; %s", field, name, suggest.Remedy(field, known))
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
	for _, required := range requires {
		if !slices.Contains(names, required) {
			r.fail(key("requires"), "group %s requires the unknown group %q; %s", name, required, suggest.Remedy(required, names))
		}
	}
	return verdict.Group{Name: name, Points: points, Each: scoring == "each", Requires: requires}
}

// findCircular returns a group that is part of a circle of requirements, or depends on one, or else "".
// It settles each group whose requirements are all settled, until no more can be. The groups of a circle are left over.
func findCircular(groups []verdict.Group) string {
	settled := map[string]bool{}
	waiting := func(name string) bool { return !settled[name] }
	for progress := true; progress; {
		progress = false
		for _, group := range groups {
			if waiting(group.Name) && !slices.ContainsFunc(group.Requires, waiting) {
				settled[group.Name], progress = true, true
			}
		}
	}
	for _, group := range groups {
		if waiting(group.Name) {
			return group.Name
		}
	}
	return ""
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
