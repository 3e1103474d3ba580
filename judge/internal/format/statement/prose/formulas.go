package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Relation matches a sign that compares, in any spelling.
const Relation = `(?:[<>=≤≥≠⩽⩾∈]|\\(?:le|leq|leqslant|ge|geq|geqslant|lt|gt|ne|neq|in)(?:\b|\d))`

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

// A formulaFinder marks the formulas that no markup sets apart, as in "holds N (1 ≤ N ≤ 100), the size".
type formulaFinder struct {
	token, word, symbolic, relation, dots, newChain, edges *regexp.Regexp
	names                                                  map[string]bool // the short words that stand beside a relation somewhere
}

func newFormulaFinder(paragraphs []paragraph) *formulaFinder {
	const script = `(?:[_^]\{[^{}]*\}|[_^][\pL\d]+|\[[\w+-]+\]|[⁰¹²³⁴-⁹ᵢⱼₙ₀-₉]+)*`
	f := &formulaFinder{
		token: regexp.MustCompile(`( *)(⟦[^⟧]*⟧` + script + `|⟪[^⟫]*⟫|\d+(?:[, ]\d{3}\b)*(?:\.\d+)?(?:e\d+)?` + script +
			`|(?i:i\.e|e\.g)\.|\\?\pL[\pL\d]*(?:'[a-z]+)?` + script + `|\.\.\.?|[<>!=]=|[^ ])`),
		word:     regexp.MustCompile(`^[\pL\\]`),
		symbolic: regexp.MustCompile(`^\pL$|^\pL(i|j|ij)$|[^a-zA-Z'.]`),
		relation: regexp.MustCompile(Relation),
		dots:     regexp.MustCompile(`\.\.|[…⋯]|\\[lc]?dots`),
		newChain: regexp.MustCompile(`^ *[-−]?\d[^,]*` + Relation),
		edges:    regexp.MustCompile(`^([ ,;]|\\[ ,;])+|([ ,;]|\\[ ,;]|\\left|\\right|\\)+$`),
		names:    map[string]bool{},
	}
	beside := regexp.MustCompile(`[≤<=] ?(\pL{2,8}) ?[≤<]|[≤<=≠](\pL{2,4})\b|\b(\pL{2,4})[≤<=≠]|[≤<=] (\pL{2,3}),|, (\pL{2,3}) [≤<]`)
	english := strings.Fields("an as at be by if in is it no of on or so to we and are for the")
	for _, p := range paragraphs {
		for _, match := range beside.FindAllStringSubmatch(p.text, -1) {
			name := strings.Join(match[1:], "")
			f.names[name] = !slices.Contains(english, name)
		}
	}
	return f
}

// mark returns a paragraph with each run of names, numbers and signs marked as one formula.
func (f *formulaFinder) mark(paragraph string) string {
	tokens := f.tokenize(paragraph)
	var out strings.Builder
	for len(tokens) > 0 {
		n := f.formulaLength(tokens)
		out.WriteString(tokens[0].space)
		if n == 0 {
			out.WriteString(tokens[0].text)
			tokens = tokens[1:]
			continue
		}
		var formula strings.Builder
		for _, t := range tokens[:n] {
			formula.WriteString(t.space + t.text)
		}
		out.WriteString(f.separateAsides(strings.NewReplacer("⟦", "", "⟧", "").Replace(formula.String())))
		tokens = tokens[n:]
	}
	return out.String()
}

func (f *formulaFinder) tokenize(paragraph string) []token {
	matches := f.token.FindAllStringSubmatch(paragraph, -1)
	tokens := make([]token, len(matches))
	for i, match := range matches {
		tokens[i] = token{space: match[1], text: match[2], marked: strings.HasPrefix(match[2], "⟦")}
	}
	for i := range tokens {
		tokens[i].role = f.roleAt(tokens, i)
	}
	return tokens
}

func (f *formulaFinder) roleAt(tokens []token, i int) role {
	at := func(j int) token {
		if j < 0 || j >= len(tokens) {
			return token{}
		}
		return tokens[j]
	}
	t, next := tokens[i], at(i+1)
	first, _ := utf8.DecodeRuneInString(t.text)
	switch {
	case t.marked || '0' <= first && first <= '9':
		return operand
	case t.text == ",":
		return comma
	case strings.ContainsRune("<>=≤≥≠⩽⩾∈+-−–*·⋅×/%^|∣(){}⌊⌋⌈⌉∑…⋯⋮", first), t.text == "!=", strings.HasPrefix(t.text, ".."):
		return sign
	case !f.word.MatchString(t.text):
		return english
	case t.text == "a" || t.text == "A" || t.text == "I":
		// An article comes before a word, but not before one such as "and" or "is".
		beforeWord := f.word.MatchString(next.text) && !f.symbolic.MatchString(next.text) || strings.HasPrefix(next.text, "⟪") || next.marked || at(i+2).text == "-" && at(i+3).text == "bit"
		followsNames := strings.Fields("and or of is are has with for to in over contains consists consisting does denotes denoting describing representing lines integers")
		if beforeWord && !slices.Contains(followsNames, next.text) && !f.relation.MatchString(at(i-1).text) {
			return english
		}
		return operand
	case f.symbolic.MatchString(t.text), f.names[t.text], next.text == "(" && next.space == "" && len(t.text) <= len("total"):
		return operand
	case f.relation.MatchString(at(i-1).text) && f.relation.MatchString(next.text) && !next.marked:
		return operand
	case len(t.text) == 2 && (f.dots.MatchString(at(i-1).text) || at(i-1).role == comma && f.dots.MatchString(at(i-2).text)):
		return operand // the "an" of "a1, ..., an"
	case len(t.text) == 2 && t.space == "" && (at(i-1).role == comma || at(i-1).role == sign && !strings.Contains("-(", at(i-1).text)):
		return operand
	}
	return english
}

// formulaLength counts the tokens of the formula that tokens start with. It is 0 if they start with none.
func (f *formulaFinder) formulaLength(tokens []token) int {
	first := tokens[0]
	isMinus := strings.Contains("-−–", first.text) && len(tokens) > 1 && tokens[1].space == "" && tokens[1].role == operand
	opens := first.role == sign && (isMinus || strings.Contains("(|∣⌊⌈∑", first.text) || f.relation.MatchString(first.text))
	if first.role != operand && !opens {
		return 0
	}
	length, hasOperand := 0, false
	for i, t := range tokens {
		if t.role == english || t.role == comma && !f.commaJoins(tokens[:i], tokens[i+1:]) {
			break
		}
		hasOperand = hasOperand || t.role == operand
		if hasOperand && (t.role == operand || strings.Contains(")|∣}⌋⌉", t.text)) {
			length = i + 1
		}
	}
	return length
}

// commaJoins reports whether a comma between these tokens is within a formula, as in "1 ≤ N, M ≤ 9",
// rather than after one, as in "2 ≤ N ≤ 9, N is even" and "N, 1 ≤ N ≤ 9".
func (f *formulaFinder) commaJoins(before, after []token) bool {
	const lookAround = 40
	join := func(tokens []token) string {
		var text strings.Builder
		for _, t := range tokens {
			if t.role == english {
				break
			}
			text.WriteString(t.text + " ")
		}
		return text.String()
	}
	left, right := join(before[max(0, len(before)-lookAround):]), join(after[:min(len(after), lookAround)])
	switch {
	case right == "":
		return false
	case before[len(before)-1].marked || after[0].marked:
		return f.dots.MatchString(left+right) && !f.relation.MatchString(before[len(before)-1].text+after[0].text)
	case f.newChain.MatchString(right) && !f.relation.MatchString(left):
		return false
	}
	unclosed := strings.Count(left, "{") > strings.Count(left, "}") || strings.LastIndex(left, "(") > strings.LastIndex(left, ")") && !f.relation.MatchString(left[strings.LastIndex(left, "("):])
	return unclosed || !f.relation.MatchString(left) || f.relation.MatchString(right)
}

// separateAsides marks a formula. Brackets that hold a comparison, and those that lack a partner,
// belong to the sentence: "n (1 ≤ n)" becomes "⟦n⟧ (⟦1 ≤ n⟧)".
func (f *formulaFinder) separateAsides(formula string) string {
	var open, cuts []int
	for i, r := range formula {
		switch {
		case r == '(':
			open = append(open, i)
		case r != ')':
		case len(open) == 0:
			cuts = append(cuts, i)
		default:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if f.relation.MatchString(formula[start:i]) {
				cuts = append(cuts, start, i)
			}
		}
	}
	cuts = append(append(cuts, open...), len(formula))
	slices.Sort(cuts)
	var out strings.Builder
	start := 0
	for _, cut := range cuts {
		if part := f.edges.ReplaceAllString(formula[start:cut], ""); part != "" {
			out.WriteString("⟦" + part + "⟧")
		}
		if cut < len(formula) {
			out.WriteString(map[byte]string{'(': " (", ')': ") "}[formula[cut]])
		}
		start = cut + 1
	}
	return strings.TrimSpace(out.String())
}
