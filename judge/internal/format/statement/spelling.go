package statement

import (
	"regexp"
	"strings"

	"cpjudge/judge/internal/format/statement/prose"
	"cpjudge/judge/internal/format/syntax"
)

// A speller gives the formulas of a sentence one plain spelling, so that the patterns need know no other.
type speller struct {
	formula                 *regexp.Regexp
	before, after, sentence prose.Rewriter
}

func newSpeller() speller {
	const (
		group    = `\{((?:[^{}]|\{[^{}]*\})*)\}`
		measured = `(?i)\b((?:sum|total|length)s? (?:of )?(?:\w+ ){0,3})`
	)
	return speller{
		formula: regexp.MustCompile(`⟦[^⟧]*⟧`),
		before: prose.NewRewriter([][2]string{
			{`(\pL)\[(\w+)\]\[(\w+)\]`, "${1}_{$2,$3}"},
			{`(\pL)\[([\w+,-]+)\]`, "${1}_{$2}"},
			{`\b(\d{1,3}),(\d{3})(?:,(\d{3}))?(?:,(\d{3}))?\b`, "$1$2$3$4"},
			{`(\pL_\w)(\pL_)`, "$1 $2"},
			{`\\verb\W(\S)\W`, `"$1"`},
			{`\\?[.,;]$`, ""},
		}),
		after: prose.NewRewriter([][2]string{
			{` ,`, ","},
			// Rounding down changes no upper bound of an integer.
			{`(<= [^<>=]*)\\frac` + group + group + `([^<>=]*)$`, "$1($2)/($3)$4"},
			{`\\lfloor ?\\frac` + group + group + `\\rfloor`, "($1)/($2)"},
			{`(^|[ (/])\((\w+|\w+\*?\([^()]*\)|\([^()]*\)\*?\w+|\w+\*\w+)\)/`, "$1$2/"},
			{`/\((\w+)\)`, "/$1"},
			{`\b(\pL)\(`, "$1*("},
			{`\^\{(\w+)\}`, "^$1"},
			{`\^\{([^{}]+)\}`, "^($1)"},
			{`\b(\d+(?:\.\d+)?)\*10\^(\d+)\b`, "${1}e$2"},
			{`\b10\^(\d+)\b`, "1e$1"},
			{`(^|[^\w.])([1-9])0{6}\b`, "$1${2}e6"},
			{`(^|[^\w.])([1-9])0{5}\b`, "$1${2}e5"},
			{`(^|[^\w.])([1-9])0{9}\b`, "$1${2}e9"},
			{`(^|[^\w.])([1-9])0{4}\b`, "$1${2}e4"},
			{`\b([1-9])e3\b`, "${1}000"},
			{`\b([1-9])e2\b`, "${1}00"},
		}),
		// In "the sum of n <= 9", the sign compares more than the name before it.
		sentence: prose.NewRewriter([][2]string{
			{`⟦([^⟧<>=]+)⟧ ?(?:≤|<=) (?:the )?length of ⟦(\w+) <= ([^⟧<>=]+)⟧`, "⟦$1 <= len($2) <= $3⟧"},
			{measured + `⟦([^⟧<>=]+) <= ([^⟧<>=]+)⟧`, "$1⟦$2⟧ at most ⟦$3⟧"},
			{`^⟦([\w, ]+)⟧; ⟦([^⟧<>=]+)⟧; ⟦([^⟧<>=]+)⟧$`, "⟦$2 <= $1 <= $3⟧"}, // a row of a table of bounds
			{`in (?:the )?(?:range|interval) \[?⟦([^⟧<>=,]+?)(?:,| \.\.\.) ([^⟧<>=,]+)⟧\]?`, "between ⟦$1⟧ and ⟦$2⟧"},
			{`⟦<= ([^⟧<>=]+)⟧`, "at most ⟦$1⟧"},
			{`⟦< ([^⟧<>=]+)⟧`, "less than ⟦$1⟧"},
		}),
	}
}

// plain respells a sentence. A formula that cannot be read stays as it is.
func (s speller) plain(text string) string {
	return s.sentence.Apply(s.formula.ReplaceAllStringFunc(text, func(marked string) string {
		plain, err := syntax.Plain(s.before.Apply(strings.Trim(marked, "⟦⟧")))
		if err != nil || plain == "" {
			return marked
		}
		return "⟦" + s.after.Apply(plain) + "⟧"
	}))
}
