package workspace

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/verdict"
)

// Encode returns a problem.toml that ParseSettings reads back as s. It states
// the time and memory limits, and the other keys where they are not the default.
func (s Settings) Encode() []byte {
	limits := []string{
		stringLine("title", s.Title),
		keyLine("time_limit", tomlNumber(s.TimeLimit.Seconds())),
		keyLine("memory_limit", tomlMiB(s.MemoryLimit)),
		keyLineIf(s.OutputLimit != DefaultSettings().OutputLimit, "output_limit", tomlMiB(s.OutputLimit)),
		keyLineIf(s.Check.Mode != check.Tokens && s.Check.Mode != "", "check", tomlString(s.Check.Mode)),
		keyLineIf(s.Check.IgnoreCase, "ignore_case", "true"),
		toleranceLine("abs_tolerance", s.Check.AbsTolerance),
		toleranceLine("rel_tolerance", s.Check.RelTolerance),
		stringLine("input_file", s.InputFile),
		stringLine("output_file", s.OutputFile),
	}
	programs := []string{
		stringLine("reference", s.Reference),
		stringLine("oracle", s.Oracle),
		stringLine("protocol", string(s.Protocol)),
		stringLine("checker", filepath.ToSlash(s.Checker)),
		stringLine("interactor", filepath.ToSlash(s.Interactor)),
		keyLineIf(len(s.CheckerArgs) > 0, "checker_args", tomlList(s.CheckerArgs)),
		keyLineIf(s.CheckerTimeLimit != 0, "checker_time_limit", tomlNumber(s.CheckerTimeLimit.Seconds())),
		stringLine("validator", filepath.ToSlash(s.Validator)),
		stringLine("generator", filepath.ToSlash(s.Generator)),
	}
	var expect, groups []string
	for _, name := range slices.Sorted(maps.Keys(s.Expect)) {
		expect = append(expect, s.ExpectLine(name, s.Expect[name])+"\n")
	}
	for _, group := range s.Groups {
		groups = append(groups, keyLine(group.Name, groupValue(group)))
	}
	file := section("", limits) + section("\n", programs) + section("\n[expect]\n", expect) + section("\n[groups]\n", groups)
	for _, entry := range s.Plan {
		file += section("\n[[plan]]\n", planLines(entry))
	}
	return []byte(file)
}

// ExpectLine returns the line of [expect] that gives a solution the expectation e. Its groups are in the order of [groups].
func (s Settings) ExpectLine(solution string, e Expectation) string {
	if e.Groups == nil {
		return keyValue(solution, verdictsValue(e.Overall))
	}
	place := func(name string) int {
		return slices.IndexFunc(s.Groups, func(g verdict.Group) bool { return g.Name == name })
	}
	names := slices.Sorted(maps.Keys(e.Groups))
	slices.SortStableFunc(names, func(a, b string) int { return place(a) - place(b) })
	pairs := make([]string, len(names))
	for i, name := range names {
		pairs[i] = keyValue(name, verdictsValue(e.Groups[name]))
	}
	return keyValue(solution, "{ "+strings.Join(pairs, ", ")+" }")
}

func verdictsValue(verdicts []verdict.Verdict) string {
	if len(verdicts) == 1 {
		return tomlString(verdicts[0])
	}
	return tomlList(verdicts)
}

func planLines(entry PlanEntry) []string {
	return []string{
		stringLine("name", entry.Name),
		keyLineIf(entry.Default, "default", "true"),
		keyLineIf(entry.Count != 1, "count", strconv.Itoa(entry.Count)),
		stringLine("where", entry.Where),
		keyLineIf(entry.Max, "max", "true"),
		keyLineIf(entry.Run != nil, "run", tomlList(entry.Run)),
	}
}

// section returns heading and then the lines, or "" if the lines are all empty.
func section(heading string, lines []string) string {
	if body := strings.Join(lines, ""); body != "" {
		return heading + body
	}
	return ""
}

func groupValue(group verdict.Group) string {
	more := ""
	if group.Each {
		more += `, scoring = "each"`
	}
	if len(group.Requires) > 0 {
		more += ", requires = " + tomlList(group.Requires)
	}
	if more == "" {
		return tomlNumber(group.Points)
	}
	return "{ points = " + tomlNumber(group.Points) + more + " }"
}

func keyLine(key, value string) string { return keyValue(key, value) + "\n" }

func keyValue(key, value string) string {
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if key == "" || strings.Trim(key, bare) != "" {
		key = tomlString(key)
	}
	return key + " = " + value
}

func keyLineIf(wanted bool, key, value string) string {
	if !wanted {
		return ""
	}
	return keyLine(key, value)
}

func stringLine(key, value string) string { return keyLineIf(value != "", key, tomlString(value)) }

func toleranceLine(key string, tolerance *float64) string {
	if tolerance == nil {
		return ""
	}
	return keyLine(key, tomlNumber(*tolerance))
}

// tomlMiB writes at least 0.001, the smallest valid limit, which comes out lower once it is rounded to whole bytes.
func tomlMiB(bytes int64) string { return tomlNumber(max(float64(bytes)/(1<<20), 0.001)) }

// tomlNumber writes 1048576 in full, and 1e-6 as people do.
func tomlNumber(x float64) string {
	if x == 0 || x >= 0.001 && x < 1e15 {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(x, 'e', -1, 64), "e-0", "e-", 1)
}

// tomlString differs from strconv.Quote in using only the escapes that TOML has.
func tomlString[S ~string](s S) string {
	var quoted strings.Builder
	for _, r := range string(s) {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			quoted.WriteRune(r)
		default:
			fmt.Fprintf(&quoted, `\U%08X`, r)
		}
	}
	return `"` + quoted.String() + `"`
}

func tomlList[S ~string](items []S) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = tomlString(item)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
