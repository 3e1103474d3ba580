package statement

import (
	"regexp"
	"strings"

	"cpjudge/judge/internal/format/statement/prose"
	"cpjudge/judge/internal/format/syntax"
)

// A speller gives the formulas of a sentence one plain spelling, so that the patterns need know no other.
type speller struct {
	formula, choice         *regexp.Regexp
	before, after, sentence prose.Rewriter
}

func newSpeller() speller {
	const group = `\{((?:[^{}]|\{[^{}]*\})*)\}`
	return speller{
		formula: regexp.MustCompile(`⟦[^⟧]*⟧`),
		choice:  regexp.MustCompile(`⟦([^⟧<>=!]+) = ([^⟧<>=]+)⟧ or ⟦([^⟧<>=!]+) = ([^⟧<>=]+)⟧`),
		before: prose.NewRewriter([][2]string{
			{`(\pL)\[(\w+)\]\[(\w+)\]`, "${1}_{$2,$3}"},
			{`(\pL)\[([\w+,-]+)\]`, "${1}_{$2}"},
			{`\b(\d{1,3}),(\d{3})(?:,(\d{3}))?(?:,(\d{3}))?\b`, "$1$2$3$4"},
			{`(\d) ?x ?10\b`, "$1*10"},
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
		sentence: newSentenceRewriter(),
	}
}

// newSentenceRewriter turns rarer wordings into those that the patterns know.
func newSentenceRewriter() prose.Rewriter {
	const (
		term     = `⟦([^⟧<>=]+)⟧`
		name     = `⟦(\w+)⟧`
		interval = `in (?:the )?(?:range|interval) \[?⟦([^⟧<>=,]+?)(?:,| \.\.\.) ([^⟧<>=,]+)⟧`
		measured = `(?i)\b((?:sum|total|length)s? (?:of )?(?:\w+ ){0,3})`
		relation = `(than|equal to|divisible by|multiple of|divides|at most|at least|exceed|between ⟦[^⟧]*⟧ and) `
	)
	return prose.NewRewriter([][2]string{
		// In "the sum of n <= 9", the sign compares more than the name before it.
		{term + ` ?(?:≤|<=) (?:the )?length of ⟦(\w+) <= ([^⟧<>=]+)⟧`, "⟦$1 <= len($2) <= $3⟧"},
		{measured + `⟦([^⟧<>=]+) <= ([^⟧<>=]+)⟧`, "$1⟦$2⟧ at most ⟦$3⟧"},

		// Bounds.
		{`^⟦([\w, ]+)⟧; ` + term + `; ` + term + `$`, "⟦$2 <= $1 <= $3⟧"}, // a row of a table
		{`^⟦([\w, ]+)⟧;(?: [^;⟦]*;)? ⟦([^⟧<>=,]+) \.\.\. ([^⟧<>=,]+)⟧$`, "⟦$2 <= $1 <= $3⟧"},
		{`\[⟦([^⟧<>=,]+), ([^⟧<>=,]+)⟧\)`, "[⟦$1, $2-1⟧]"},
		{interval + `\]?`, "between ⟦$1⟧ and ⟦$2⟧"},
		{`at least ` + term + `, at most ` + term, "between ⟦$1⟧ and ⟦$2⟧"},
		{term + ` at most([.,]|$)`, "at most ⟦$1⟧$2"},
		{`⟦(\w+)( <=? [^⟧<>=]+)⟧ (?:test cases|tests)\b`, "the number of tests ⟦$1⟧ (⟦$1$2⟧)"},
		{`⟦<= ([^⟧<>=]+)⟧`, "at most ⟦$1⟧"},
		{`⟦< ([^⟧<>=]+)⟧`, "less than ⟦$1⟧"},

		// Arithmetic in words.
		{`⟦(\d+)⟧ million`, "⟦${1}e6⟧"},
		{`(?:[Tt]he )?products? of ` + name + ` and ` + name + `|` + name + ` times ` + name, "⟦$1$3*$2$4⟧"},
		{`(?:[Tt]he )?squares? of ` + name, "⟦$1^2⟧"},
		{term + ` (?:adds? up|sums?(?: up)?) to\b`, "sum of ⟦$1⟧ is"},
		{`(⟦\w+⟧ (?:is|does|will) [a-z ]+⟦[^⟧<>=]+⟧) (?:in total|altogether)`, "sum of $1"},

		{`\b(character|symbol) ([?*#._+-])([ ,.]|$)`, "$1 ⟪$2⟫$3"},

		// "May not" only permits, and "may contain only" only restricts.
		{`\b(?:may|might|need) not\b`, "not necessarily"},
		{`\b(?:can|may) (contain|have) (only|at most|no)\b`, "$1 $2"},

		// No phrase reaches across a semicolon. Without one, "k is at most n, and m is even" would have the list "n, and m".
		{`,? but\b`, "; but"},
		{relation + term + `(?:,|,? and) (⟦[^⟧]*⟧ (?:is|are|does|must)\b)`, "$1 ⟦$2⟧; $3"},
		{relation + `⟦(\w+), (\w+⟧ (?:is|are|does|must)\b)`, "$1 ⟦$2⟧; ⟦$3"},
	})
}

// plain respells a sentence.
func (s speller) plain(text string) string {
	text = s.formula.ReplaceAllStringFunc(text, s.plainFormula)
	return s.sentence.Apply(s.choice.ReplaceAllStringFunc(text, s.asSet))
}

// plainFormula respells a marked formula. One that cannot be read stays as it is.
func (s speller) plainFormula(marked string) string {
	plain, err := syntax.Plain(s.before.Apply(strings.Trim(marked, "⟦⟧")))
	if err != nil || plain == "" {
		return marked
	}
	return "⟦" + s.after.Apply(plain) + "⟧"
}

// asSet writes "x = 1 or x = 2" as one formula. It leaves "x = 1 or y = 2" as it is.
func (s speller) asSet(choice string) string {
	sides := s.choice.FindStringSubmatch(choice)
	if sides[1] != sides[3] {
		return choice
	}
	return "⟦" + sides[1] + ` \in {` + sides[2] + ", " + sides[4] + "}⟧"
}
