package workspace

import (
	"maps"
	"slices"
	"strings"

	"cpjudge/judge/internal/rules/verdict"
)

// Expectation is a value of [expect]. It has one of its two fields.
type Expectation struct {
	// Overall lists the verdicts that the whole run may get.
	Overall []verdict.Verdict
	// Groups lists the verdicts that each group named may get. Any other case may get any verdict.
	Groups map[string][]verdict.Verdict
}

// Expected returns the verdicts that [expect] allows for the whole run of an entry of solutions/. The default is AC.
// A table of groups allows every failure, since the first case to fail may be one that it says nothing of.
func (p *Problem) Expected(solution string) []verdict.Verdict {
	e, listed := p.Expect[solution]
	switch {
	case !listed:
		return []verdict.Verdict{verdict.AC}
	case e.Groups == nil:
		return e.Overall
	case e.anyList(mustFail):
		return slices.DeleteFunc(expectable(), func(v verdict.Verdict) bool { return v == verdict.AC })
	}
	return expectable()
}

// MayEarn reports whether [expect] lets an entry of solutions/ earn a group. If it does not name the group, it
// forbids only that a wrong solution earns points there. A slow one is meant to earn the groups that it can finish.
func (p *Problem) MayEarn(solution, group string) bool {
	e := p.Expect[solution]
	if allowed, named := e.Groups[group]; named {
		return !mustFail(allowed)
	}
	hasPoints := slices.ContainsFunc(p.Groups, func(g verdict.Group) bool { return g.Name == group && g.Points > 0 })
	return !hasPoints || !e.IsWrong()
}

// IsWrong reports whether the solution must get WA or RE somewhere, and is not let off with TLE or MLE.
func (e Expectation) IsWrong() bool {
	return e.anyList(func(allowed []verdict.Verdict) bool {
		wrong := slices.Contains(allowed, verdict.WA) || slices.Contains(allowed, verdict.RE)
		return wrong && mustFail(allowed) && !slices.ContainsFunc(allowed, verdict.Verdict.OutOfTimeOrMemory)
	})
}

func (e Expectation) anyList(matches func(allowed []verdict.Verdict) bool) bool {
	if e.Groups == nil {
		return matches(e.Overall)
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(e.Groups)), matches)
}

func mustFail(allowed []verdict.Verdict) bool { return !slices.Contains(allowed, verdict.AC) }

// expectable lists the verdicts that [expect] takes.
func expectable() []verdict.Verdict {
	return []verdict.Verdict{verdict.AC, verdict.WA, verdict.TLE, verdict.MLE, verdict.OLE, verdict.RE}
}

// ExpectError is an error that points at a group in a solution's table in [expect].
func (p *Problem) ExpectError(solution, group, format string, args ...any) error {
	return p.errorAt([]string{"expect", solution, group}, format, args...)
}

// expectations reads [expect], whose values are a verdict, a list of them, or a table of either for groups.
func (r *settingsReader) expectations(table map[string]any) map[string]Expectation {
	expect := map[string]Expectation{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		groups, _ := table[name].(map[string]any)
		if len(groups) == 0 {
			const forms = `a verdict like "WA", a list like ["WA", "RE"] or a table of groups like { small = "AC", large = "TLE" }`
			expect[name] = Expectation{Overall: r.verdicts(table[name], forms, name)}
			continue
		}
		e := Expectation{Groups: map[string][]verdict.Verdict{}}
		for _, group := range slices.Sorted(maps.Keys(groups)) {
			e.Groups[group] = r.verdicts(groups[group], `a verdict like "WA" or a list like ["WA", "RE"]`, name, group)
		}
		expect[name] = e
	}
	return expect
}

// verdicts reads the verdict or the list of them at a key below [expect]. forms says what may be written there.
func (r *settingsReader) verdicts(value any, forms string, below ...string) []verdict.Verdict {
	key, name := append([]string{"expect"}, below...), strings.Join(below, ".")
	words, _ := wordList(value)
	if len(words) == 0 {
		r.fail(key, "%s in [expect] must be %s; %s", name, forms, keyBelowHeading)
	}
	var verdicts []verdict.Verdict
	for _, word := range words {
		switch v := verdict.Verdict(strings.ToUpper(word)); {
		case v == verdict.CE:
			r.fail(key, "%s cannot be expected to get CE: a solution that does not compile tests nothing", name)
		case !slices.Contains(expectable(), v):
			r.fail(key, "unknown verdict %q for %s in [expect]; choose from %s", word, name, verdict.Join(expectable(), ", "))
		default:
			verdicts = append(verdicts, v)
		}
	}
	return verdicts
}
