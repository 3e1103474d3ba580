package prose

import (
	"regexp"
	"slices"
	"strings"
)

// A formulaFinder marks the formulas that no markup sets apart, as in "holds N (1 ≤ N ≤ 100), the size".
type formulaFinder struct {
	*tokenizer
	newChain *regexp.Regexp // a number and then a relation
	padding  *regexp.Regexp // the spaces and commas around a formula
}

func newFormulaFinder(paragraphs []paragraph) *formulaFinder {
	tokenizer := newTokenizer(paragraphs)
	return &formulaFinder{
		tokenizer: tokenizer,
		newChain:  regexp.MustCompile(`^ *[-−]?\d[^,]*` + tokenizer.relation.String()),
		padding:   regexp.MustCompile(`^([ ,;]|\\[ ,;])+|([ ,;]|\\[ ,;]|\\left|\\right|\\)+$`),
	}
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
	open := strings.LastIndex(left, "(")
	isInSet := strings.Count(left, "{") > strings.Count(left, "}")
	isInTuple := open > strings.LastIndex(left, ")") && !f.relation.MatchString(left[open:])
	return isInSet || isInTuple || !f.relation.MatchString(left) || f.relation.MatchString(right)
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
		if part := f.padding.ReplaceAllString(formula[start:cut], ""); part != "" {
			out.WriteString("⟦" + part + "⟧")
		}
		if cut < len(formula) {
			out.WriteString(map[byte]string{'(': " (", ')': ") "}[formula[cut]])
		}
		start = cut + 1
	}
	return strings.TrimSpace(out.String())
}
