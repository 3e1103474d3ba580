package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/format/syntax"
)

// signPattern matches some signs of a formula in any spelling.
func signPattern(signs ...string) string {
	spellings := syntax.Spellings(signs...)
	for i, spelling := range spellings {
		spellings[i] = regexp.QuoteMeta(spelling)
		if strings.HasPrefix(spelling, `\`) {
			spellings[i] += `(?:\b|\d)` // so that \le is not found in \left
		}
	}
	return "(?:" + strings.Join(spellings, "|") + ")"
}

// A role is what a token can be in a formula.
type role uint8

const (
	english role = iota
	operand
	sign // an operator, a relation, a bracket or dots
	comma
)

type token struct {
	text   string
	space  string // before it
	role   role
	marked bool // the markup has set it apart as a formula
}

// A tokenizer cuts a paragraph into words, numbers and signs, and tells the names among the words from English.
type tokenizer struct {
	token, word, symbolic, relation, dots *regexp.Regexp
	names                                 map[string]bool // the short words that stand beside a relation somewhere
}

func newTokenizer(paragraphs []paragraph) *tokenizer {
	const (
		scripts = `(?:[_^]\{[^{}]*\}|[_^][\pL\d]+|\[[\w+-]+\]|[⁰¹²³⁴-⁹ᵢⱼₙ₀-₉]+)*`
		number  = `\d+(?:[, ]\d{3}\b)*(?:\.\d+)?(?:e\d+)?`
		word    = `\\?\pL[\pL\d]*(?:'[a-z]+)?`
	)
	t := &tokenizer{
		token:    regexp.MustCompile(`( *)(⟪[^⟫]*⟫|(?i:i\.e|e\.g)\.|(?:⟦[^⟧]*⟧|` + number + `|` + word + `)` + scripts + `|\.\.\.?|[<>!=]=|[^ ])`),
		word:     regexp.MustCompile(`^[\pL\\]`),
		symbolic: regexp.MustCompile(`^\pL$|^\pL(i|j|ij)$|[^a-zA-Z'.]`),
		relation: regexp.MustCompile(signPattern("<", "<=", ">", ">=", "=", "!=", `\in`)),
		dots:     regexp.MustCompile(signPattern("..")),
		names:    map[string]bool{},
	}
	besideRelation := regexp.MustCompile(`[≤<=] ?(\pL{2,8}) ?[≤<]|[≤<=≠](\pL{2,4})\b|\b(\pL{2,4})[≤<=≠]|[≤<=] (\pL{2,3}),|, (\pL{2,3}) [≤<]`)
	shortWords := strings.Fields("an as at be by if in is it no of on or so to we and are for the")
	for _, p := range paragraphs {
		for _, match := range besideRelation.FindAllStringSubmatch(p.text, -1) {
			name := strings.Join(match[1:], "")
			t.names[name] = !slices.Contains(shortWords, name)
		}
	}
	return t
}

func (t *tokenizer) tokenize(paragraph string) []token {
	matches := t.token.FindAllStringSubmatch(paragraph, -1)
	tokens := make([]token, len(matches))
	for i, match := range matches {
		tokens[i] = token{space: match[1], text: match[2], marked: strings.HasPrefix(match[2], "⟦")}
	}
	for i := range tokens {
		tokens[i].role = t.roleOf(func(offset int) token {
			if i+offset < 0 || i+offset >= len(tokens) {
				return token{}
			}
			return tokens[i+offset]
		})
	}
	return tokens
}

// A context returns the token at an offset from the one in question. The earlier ones have their roles already.
type context func(offset int) token

func (t *tokenizer) roleOf(at context) role {
	text := at(0).text
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case at(0).marked || '0' <= first && first <= '9':
		return operand
	case text == ",":
		return comma
	case strings.ContainsRune("<>=≤≥≠⩽⩾∈+-−–*·⋅×/%^|∣(){}⌊⌋⌈⌉∑…⋯⋮", first), text == "!=", strings.HasPrefix(text, ".."):
		return sign
	case t.word.MatchString(text) && !t.isArticle(at) && t.isName(at):
		return operand
	}
	return english
}

// isArticle reports whether a token is the English "a" or "I". Those come before a word, but not before one such as "and" or "is".
func (t *tokenizer) isArticle(at context) bool {
	if !slices.Contains([]string{"a", "A", "I"}, at(0).text) || t.relation.MatchString(at(-1).text) {
		return false
	}
	next := at(1)
	followsNames := strings.Fields("and or of is are has with for to in over contains consists consisting does " +
		"denotes denoting describing representing lines integers")
	isPlainWord := t.word.MatchString(next.text) && !t.symbolic.MatchString(next.text) && !slices.Contains(followsNames, next.text)
	return isPlainWord || next.marked || strings.HasPrefix(next.text, "⟪") || at(2).text+at(3).text == "-bit"
}

// isName reports whether a word is a name or a function, by its look or by its neighbours.
func (t *tokenizer) isName(at context) bool {
	word, before, next := at(0), at(-1), at(1)
	isCalled := next.text == "(" && next.space == "" && len(word.text) <= len("total")
	isInChain := t.relation.MatchString(before.text) && t.relation.MatchString(next.text) && !next.marked
	// Two letters may be an element that has lost its subscript, as the "an" of "a1, ..., an" and of "a1+an" is.
	followsDots := t.dots.MatchString(before.text) || before.role == comma && t.dots.MatchString(at(-2).text)
	touchesSign := word.space == "" && (before.role == comma || before.role == sign && !strings.Contains("-(", before.text))
	return t.symbolic.MatchString(word.text) || t.names[word.text] || isCalled || isInChain || len(word.text) == 2 && (followsDots || touchesSign)
}
