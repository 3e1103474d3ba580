// Package statement reads what a problem's statement says about the input. It knows stock phrases, not English,
// so it checks every reading against the problem's cases, and reports each sentence that it made nothing of.
//
// Take this statement, with the sample "1\n2\n01\n":
//
//	The first line has t (1 ≤ t ≤ 100), the number of test cases. Each starts with a line with n (1 ≤ n ≤ 50).
//	The next line has a binary string s of length n. It is guaranteed that s is a palindrome.
//
// [Parse] cuts it into sentences, and finds the values that they declare: t, n and the string s (declare.go).
// [Statement.Layout] arranges those in lines that fit the sample (arrange.go). If no arrangement fits, the
// cases supply the layout, and [Statement.Rename] gives it the statement's names.
//
// [Statement.Read] then goes through the sentences. The formulas are constraints as they stand (formula.go).
// The phrase "of length n" gives len(s) = n (phrases.go), and "binary" gives chars(s, "01") (alphabet.go).
// Nothing matches the last sentence, so it is reported, and s is marked as doubted.
package statement

import (
	"regexp"
	"strings"

	"cpjudge/judge/internal/format/statement/prose"
)

// Statement is a problem's statement, cut into sentences.
type Statement struct {
	sentences []*sentence
	names     nameFinder
	arrays    map[string]bool // the names that occur with a position, as a does in a_i
	count     string          // the T of `T cases`, or ""
	lines     []*line         // the other values that it declares

	lastRows   string // the count of the rows that it announces last, or ""
	lastRowsAt int    // how many of lines come before those
}

type sentence struct {
	prose.Sentence
	text     string   // with its formulas in their plain spelling
	declares []*field // the values that it introduces
	shape    string   // the form of query that it shows, such as "1 l r", or ""
	// describesLines is set if it says how many lines or sub-cases there are, or what is on them.
	describesLines bool
}

// Parse reads a statement in Markdown, TeX, HTML or plain text.
func Parse(source []byte) *Statement {
	s := &Statement{names: newNameFinder()}
	speller := newSpeller()
	for _, each := range prose.Sentences(source) {
		if each.Section != prose.Other {
			s.sentences = append(s.sentences, &sentence{Sentence: each, text: speller.plain(each.Text)})
		}
	}
	s.arrays = s.findArrays()
	newDeclarer(s).declareAll()
	return s
}

// compile compiles a pattern for sentences. It ignores letter case, and may use the parts that are listed here.
func compile(pattern string) *regexp.Regexp {
	const term = `⟦[^⟧<>=]*⟧`
	return regexp.MustCompile("(?i)" + strings.NewReplacer(
		"{formula}", `⟦[^⟧]*⟧`,
		"{comparison}", `⟦[^⟧]*(?:[<>=]|\\in\b)[^⟧]*⟧`,
		"{term}", term,
		"{terms}", term+`(?:(?:,|,? and) `+term+`)*`,
		"{words}", `(?:[\w'-]+,? ){0,4}?`,
		"{number}", `(?:an?|one|single|`+strings.Join(numberWords()[2:], "|")+`)`,
		"{case}", `(?:test[ -]?cases?|tests?|(?:sub-)?cases?|data ?sets?|scenarios?|sets? of input)`,
		"{guarantee}", `(?:guarant\w+[,:]? (?:that|⟦|the\b|$)|(?:is|'s) guaranteed|additional constraint?s?|it is assured)`,
		"{at most}", `(?:(?:not|\w+n't|never|cannot) (?:to )?(?:exceeds?|exceeding|be (?:more|greater|larger) than|go (?:over|above|beyond)|surpass)|at most|up to|bounded by|limited (?:by|to)`+
			`|(?:no|not) (?:more|greater|larger|bigger|longer) than|(?:less|smaller) than or equal to)`,
		"{at least}", `(?:at least|(?:no|not) (?:less|smaller|shorter|fewer) than|(?:greater|larger) than or equal to)`,
		"{distinct}", `(?:(?:pair-?wise|mutually|all) )*(?:distinct|different|unique)`,
	).Replace(pattern))
}

// numberWords lists the words for the small numbers, each at the index of its value.
func numberWords() []string {
	return strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
}

// group returns the text of a match's named group, without the marks of a formula.
func group(pattern *regexp.Regexp, match []string, name string) string {
	for i, each := range pattern.SubexpNames() {
		if each == name && match[i] != "" {
			return strings.TrimSuffix(strings.TrimPrefix(match[i], "⟦"), "⟧")
		}
	}
	return ""
}
