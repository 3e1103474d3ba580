package syntax

import (
	"slices"
	"strings"
)

// Plain respells a formula as it would be typed: `1\le a_{i}\le 2\cdot 10^{5}` becomes `1 <= a_i <= 2*10^5`.
// It checks no grammar. A TeX command that has no other spelling stays, as \frac does.
func Plain(formula string) (string, error) {
	statements, err := lex(Origin{File: "a formula"}, formula, map[string]bool{}, false)
	var spelled []string
	for _, p := range statements {
		spelled = append(spelled, p.plain())
	}
	return strings.Join(spelled, "; "), err
}

func (p *parser) plain() string {
	var out strings.Builder
	endsWord := false // a name or a number after this needs a space
	for i, t := range p.tokens {
		text := p.plainToken(i)
		isWord := t.kind != symbolToken || strings.HasPrefix(text, `\`)
		isFactor := t.kind == nameToken && p.tokenAt(i-1).kind == numberToken && p.tokenAt(i-1).end == t.start
		if isWord && endsWord && !isFactor {
			out.WriteString(" ")
		}
		out.WriteString(text)
		endsWord = isWord || text == "" && endsWord
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

func (p *parser) plainToken(i int) string {
	t := p.tokens[i]
	isBrace := func(j int, bracket string) bool {
		return p.tokenAt(j).is(bracket) && strings.ContainsAny(p.source[p.tokens[j].start:p.tokens[j].end], "{}")
	}
	isExponent := func(open int) bool {
		return p.tokenAt(open-1).text == "^" && isBrace(open, "(") && isBrace(open+2, ")")
	}
	switch {
	case t.kind == quotedToken:
		return `"` + t.text + `"`
	case t.kind == nameToken:
		return plainName(t.text)
	case t.kind == numberToken:
		return t.text
	case isExponent(i), isExponent(i - 2):
		return ""
	case isBrace(i, "("):
		return "{"
	case isBrace(i, ")"):
		return "}"
	case slices.Contains(relations(), t.text):
		return " " + t.text + " "
	case t.text == ",":
		return ", "
	case t.text == "..":
		return " ... "
	case (t.text == `\min` || t.text == `\max`) && p.tokenAt(i+1).text == "(" && !isBrace(i+1, "("):
		return t.text[1:]
	}
	return t.text
}

// plainName writes a subscript with an underscore, and with braces only if it needs them.
func plainName(name string) string {
	base, subscript := CutSubscript(name)
	subscript = strings.NewReplacer(" ", "", `\,`, "", "−", "-").Replace(subscript)
	switch {
	case subscript == "":
		return name
	case nameSize(subscript) == len(subscript) && !strings.Contains(subscript, "_"):
		return base + "_" + subscript
	}
	return base + "_{" + subscript + "}"
}
