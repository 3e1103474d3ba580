package listen

import (
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/rules/check"
)

// usualTolerance is what most statements allow. An answer with six places is within it of the true value.
const usualTolerance = 1e-6

// rules returns the way to compare outputs that the samples' answers suggest.
func (t Task) rules() check.Rules {
	var words []string
	for _, sample := range t.Tests {
		words = append(words, strings.Fields(sample.Output)...)
	}
	isOther := func(word string) bool { return !strings.EqualFold(word, "yes") && !strings.EqualFold(word, "no") }
	rules := check.Rules{Mode: check.Tokens, IgnoreCase: len(words) > 0 && !slices.ContainsFunc(words, isOther)}

	// Fewer places, as in 60.50, are more often a format that must be matched exactly.
	longDecimal := regexp.MustCompile(`^[-+]?\d+\.\d{6,}([eE][-+]?\d+)?$`)
	if !slices.ContainsFunc(words, longDecimal.MatchString) {
		return rules
	}
	rules.AbsTolerance = new(usualTolerance)
	// From a million up, a relative tolerance would accept a whole number that is wrong by one.
	if !slices.ContainsFunc(words, regexp.MustCompile(`^[-+]?\d{7,}$`).MatchString) {
		rules.RelTolerance = new(usualTolerance)
	}
	return rules
}

// toleranceNotes tells the user of a tolerance that rules has set.
func toleranceNotes(rules check.Rules) []string {
	if rules.AbsTolerance == nil {
		return nil
	}
	keys := "abs_tolerance"
	if rules.RelTolerance != nil {
		keys += " and rel_tolerance"
	}
	return []string{"the answers are long decimals, so problem.toml sets " + keys + " to 1e-6; check that against the statement"}
}
