package kattis

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

const (
	submissionsFile  = "submissions/submissions.yaml"
	maxPatterns      = 1000
	maxInnerKeys     = 10_000
	maxPatternBytes  = 300
	maxPatternBraces = 3 // each pair, as in {a,b}, multiplies the work of matching
)

// rule is an entry of submissions.yaml, such as:
//
//	"*/slow.py":
//	  permitted: [AC, TLE]
//	  secret/large: {required: [TLE]}
type rule struct {
	demand    `yaml:",inline"`
	buildKeys `yaml:",inline"`
	Model     bool        `yaml:"model_solution"`
	Authors   yaml.Node   // they do not affect judging
	Unknown   unknownKeys `yaml:",inline"`

	pattern     string   // its key, which matches submissions
	onSomeCases []demand // the entries inside it, whose keys match cases
}

// demand is one thing that the package asks of a submission.
type demand struct {
	expectation `yaml:",inline"`
	Timing      string `yaml:"use_for_time_limit"`

	cases string // a pattern for the cases that it is about; "" for all
}

// asked returns the expectation, with what use_for_time_limit adds to it.
func (d demand) asked() expectation {
	switch d.Timing {
	case "lower":
		return d.and(expectation{Permitted: words{"AC", "WA", "RTE"}})
	case "upper":
		return d.and(expectation{Required: words{"TLE"}})
	}
	return d.expectation
}

// optsOut reports whether the demand has no say in the time limit.
func (d demand) optsOut() bool {
	return slices.Contains([]string{"false", "no", "off"}, strings.ToLower(d.Timing))
}

// covers reports whether the demand is about a case, which has a name such as secret/large/1.
func (d demand) covers(name string) bool { return d.cases == "" || matches(d.cases, name) }

// matches reports whether a pattern matches a path, or one of the folders that it lies in.
func matches(pattern, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if doublestar.MatchUnvalidated(strings.TrimSuffix(pattern, "/"), name) {
			return true
		}
	}
	return false
}

func (r rule) appliesTo(source string) bool {
	return matches(r.pattern, strings.TrimPrefix(source, submissionsFolder+"/"))
}

func rulesFor(source string, rules []rule) []rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return !r.appliesTo(source) })
}

// noteIdleRules tells the user of each rule that applies to no submission, as a misspelled one does.
func (r *reader) noteIdleRules(rules []rule, sources []string) {
	for _, rule := range rules {
		if !slices.ContainsFunc(sources, rule.appliesTo) {
			r.Note("%s in %s matches no submission", rule.pattern, submissionsFile)
		}
	}
}

// readRules returns the entries of submissions.yaml, sorted by their patterns.
func (r *reader) readRules() []rule {
	var byPattern map[string]rule
	r.decode(submissionsFile, &byPattern)
	var rules []rule
	inner := 0
	for _, pattern := range slices.Sorted(maps.Keys(byPattern)) {
		rule := byPattern[pattern]
		inner += len(rule.Unknown)
		if len(byPattern) > maxPatterns || inner > maxInnerKeys {
			r.Refuse("%s has more than %d entries, or more than %d inside them; merge some", submissionsFile, maxPatterns, maxInnerKeys)
			return nil
		}
		rule.pattern = pattern
		r.checkEntry(pattern, rule.demand)
		r.readCaseDemands(&rule)
		r.noteUnknown(pattern+" in "+submissionsFile, rule.Unknown)
		rules = append(rules, rule)
	}
	return rules
}

// readCaseDemands moves the entries that are about some of the cases from a rule's Unknown to its onSomeCases.
func (r *reader) readCaseDemands(outer *rule) {
	for _, cases := range slices.Sorted(maps.Keys(outer.Unknown)) {
		node := outer.Unknown[cases]
		if cmp.Or(node.Alias, &node).Kind != yaml.MappingNode {
			continue
		}
		var inner rule
		r.checkDecoded(submissionsFile, node.Decode(&inner))
		inner.cases = cases
		r.checkEntry(cases, inner.demand)
		r.noteUnknown(outer.pattern+" in "+submissionsFile, inner.Unknown)
		r.Note("the package says on which cases %s gets its verdicts, but that is not carried over; [expect] can take a verdict for each group", outer.pattern)
		outer.onSomeCases = append(outer.onSomeCases, inner.demand)
		delete(outer.Unknown, cases)
	}
}

// checkEntry refuses an entry of submissions.yaml whose pattern or verdicts are not valid.
func (r *reader) checkEntry(pattern string, d demand) {
	if len(pattern) > maxPatternBytes || strings.Count(pattern, "{") > maxPatternBraces || !doublestar.ValidatePattern(pattern) {
		r.Refuse("%s: %.60q is not a pattern of at most %d bytes and %d pairs of braces; simplify it", submissionsFile, pattern, maxPatternBytes, maxPatternBraces)
	}
	for _, word := range slices.Concat(d.Permitted, d.Required) {
		if len(judgeVerdicts(words{word})) == 0 {
			r.Refuse("%s: unknown verdict %q for %s; choose from AC, WA, TLE, RTE", submissionsFile, word, pattern)
		}
	}
}
