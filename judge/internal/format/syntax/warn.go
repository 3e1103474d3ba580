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
		case p.continuesNumber(i) && t.text[0] == '0': // the 000 of 1,000, read as a number of its own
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
