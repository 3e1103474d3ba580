package syntax

import (
	"regexp"
	"strings"
)

// warnings returns a sentence for each number in the statement that is legal, but probably not what was meant.
func (p *parser) warnings() []string {
	var warnings []string
	for i, t := range p.tokens {
		switch {
		case t.kind != numberToken:
		case p.lostItsPower(i):
			warnings = append(warnings, p.Warning("%s in `%s` is read as it stands; if it was copied from 10^%s, write that",
				t.text, p.Text, t.text[len("10"):]))
		case p.followsThousandsComma(i):
			warnings = append(warnings, p.Warning("the comma before %s in `%s` separates two values; if it is part of a number, remove it",
				t.text, p.Text))
		}
	}
	return warnings
}

// lostItsPower reports whether the number at index i looks like a power of ten that was copied from a browser,
// where 10⁵ becomes 105. An honest bound may be 105 too, so it takes more evidence: either the number multiplies
// another, as in 2*105, or the statement has a sign that people paste rather than type.
func (p *parser) lostItsPower(i int) bool {
	before, after := p.tokenAt(i-1), p.tokenAt(i+1)
	if !strings.HasPrefix(p.tokens[i].text, "10") || before.text == "^" || after.text == "^" {
		return false
	}
	multiplies := before.text == "*" && p.tokenAt(i-2).kind == numberToken
	pasted := strings.ContainsAny(p.Text, "≤⩽≥⩾−") && !strings.ContainsAny(p.Text, "^"+superscripts)
	return (multiplies || pasted) && regexp.MustCompile(`^10([2-9]|1[0-8])$`).MatchString(p.tokens[i].text)
}

// followsThousandsComma reports whether the number at index i is the 000 of 1,000, read as a number of its own.
func (p *parser) followsThousandsComma(i int) bool {
	return p.continuesNumber(i) && p.tokens[i].text[0] == '0'
}

// continuesNumber reports whether the token at index i is three digits that follow a number and a comma with no space.
func (p *parser) continuesNumber(i int) bool {
	number, comma, group := p.tokenAt(i-2), p.tokenAt(i-1), p.tokenAt(i)
	return number.kind == numberToken && comma.text == "," && group.kind == numberToken && group.start == number.end+1 &&
		len(number.text) <= groupSize && len(group.text) == groupSize && strings.Trim(number.text+group.text, digits) == ""
}

// adviseOnWords fails with the right spelling if the words of a statement follow a subject, as in `N is odd`.
func (p *parser) adviseOnWords(e *Expr) {
	if !p.at("is", "are", "must", "odd", "even") {
		return
	}
	subject := e.Source
	if e.Kind == Binary {
		subject = "(" + subject + ")"
	}
	for _, advice := range [...]struct{ word, spelling string }{
		{"odd", subject + " % 2 = 1"},
		{"even", subject + " % 2 = 0"},
		{"divisible", subject + " % K = 0"},
		{"multiple", subject + " % K = 0"},
		{"distinct", "distinct(" + subject + ")` for an array, or `X != Y"},
		{"different", "distinct(" + subject + ")` for an array, or `X != Y"},
		{"permutation", "perm(" + subject + ")"},
		{"sorted", "sorted(" + subject + ")"},
		{"string", "chars(" + subject + `, "a-z")`},
	} {
		if p.has(advice.word) && !p.has("not") {
			p.fail("`%s` is in words; write it like `%s`", p.Text, advice.spelling)
		}
	}
	p.fail("`%s` is in words; write a comparison such as `%s >= 1`, or a property such as distinct(A)", p.Text, subject)
}
