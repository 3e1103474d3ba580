package statement

import (
	"regexp"
	"slices"
	"strings"
)

// compile compiles a pattern for sentences. It ignores letter case, and may use the parts that are listed here.
func compile(pattern string) *regexp.Regexp {
	const term = `⟦[^⟧<>=]*⟧`
	return regexp.MustCompile("(?i)" + strings.NewReplacer(
		"{formula}", `⟦[^⟧]*⟧`,
		"{comparison}", `⟦[^⟧]*(?:[<>=]|\\in\b)[^⟧]*⟧`,
		"{term}", term, // a formula that compares nothing
		"{terms}", term+`(?:(?:,|,? and) `+term+`)*`,
		"{words}", `(?:[\w'-]+,? ){0,4}?`,
		"{number}", `(?:an?|one|single|`+strings.Join(numberWords()[2:], "|")+`)`,
		"{case}", `(?:test[ -]?cases?|tests?|(?:sub-)?cases?|data ?sets?|scenarios?|sets? of input)`,
		"{guarantee}", `(?:guarant\w+[,:]? (?:that|⟦|the\b|$)|(?:is|'s) guaranteed|additional constraint?s?|it is assured)`,
		"{at most}", `(?:(?:not|\w+n't|never|cannot) (?:to )?(?:exceeds?|exceeding|be (?:more|greater|larger) than|go(?:es)? (?:over|above|beyond)|surpass)`+
			`|at most|up to|bounded by|limited (?:by|to)|(?:no|not|neither|none) (?:more|greater|larger|bigger|longer) than|(?:less|smaller) than or equal to)`,
		"{less than}", `(?:strictly )?(?:(?:less|smaller) than|below|under)`,
		"{at least}", `(?:at least|(?:no|not) (?:less|smaller|shorter|fewer) than|(?:greater|larger) than or equal to)`,
		"{distinct}", `(?:(?:pair-?wise|mutually|all) )*(?:distinct|different|unique)`,
	).Replace(pattern))
}

// numberWords lists the words for the small numbers, each at the index of its value.
func numberWords() []string {
	return strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
}

// valueOf returns the value of a word that {number} matches. The words that are not listed, such as "a", mean 1.
func valueOf(word string) int { return max(1, slices.Index(numberWords(), strings.ToLower(word))) }

// group returns the text of a match's named group, without the marks of a formula. Several groups may have the name.
func group(pattern *regexp.Regexp, match []string, name string) string {
	for i, each := range pattern.SubexpNames() {
		if each == name && match[i] != "" {
			return strings.TrimSuffix(strings.TrimPrefix(match[i], "⟦"), "⟧")
		}
	}
	return ""
}
