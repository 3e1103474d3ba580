package syntax

import (
	"slices"
	"strings"
)

const (
	groupSize    = 3 // the digits between two separators of thousands
	digits       = "0123456789"
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"
)

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// number reads a number such as 12, 0.5 or 2.5e-3, whose thousands may be set apart: 200 000, 150\,000, 1{,}000.
func (l *lexer) number(rest string) {
	digitsAt := func(i int) int { return prefixSize(rest[min(i, len(rest)):], isDigit) }
	size := digitsAt(0)
	text := rest[:size]
	for grouped := size <= groupSize; grouped; {
		gap := thousandsGap(rest[size:])
		grouped = gap > 0 && digitsAt(size+gap) == groupSize
		if grouped {
			text += rest[size+gap:][:groupSize]
			size += gap + groupSize
		}
	}
	end := size
	if strings.HasPrefix(rest[end:], ".") && digitsAt(end+1) > 0 {
		end += 1 + digitsAt(end+1)
	}
	for _, mark := range [...]string{"e", "E", "e-", "E-", "e+", "E+"} {
		if n := digitsAt(end + len(mark)); n > 0 && strings.HasPrefix(rest[end:], mark) {
			end += len(mark) + n
			break
		}
	}
	l.emit(numberToken, text+rest[size:end], end)
}

// thousandsGap measures the gap between two groups of digits that s starts with, or returns 0. A plain comma may
// also separate two values, so that is left to the parser.
func thousandsGap(s string) int {
	size := 0
	for _, gap := range [...]string{" ", `\,`, `\;`, `\:`, `\ `, "~", "{,}", `,\!`, " "} {
		if strings.HasPrefix(s[size:], gap) {
			size += len(gap)
		}
	}
	return size
}

// exponent reads the raised digits of 10⁵.
func (l *lexer) exponent(rest string) {
	size := prefixSize(rest, func(r rune) bool { return strings.ContainsRune(superscripts, r) })
	plain := strings.Map(func(r rune) rune { return '0' + rune(slices.Index([]rune(superscripts), r)) }, rest[:size])
	l.emit(symbolToken, "^", 0)
	l.emit(numberToken, plain, size)
}

// withThousands reads a statement. Only if that fails does it take commas to be part of numbers, as in N <= 1,000,
// since min(1,100) and `N <= 5,100 <= M` have a meaning as they stand.
func withThousands[T *Line | []*Constraint](p *parser, read func() T) T {
	result := read()
	var joined []token
	for i, t := range p.tokens {
		if !p.continuesNumber(i) {
			joined = append(joined, t)
			continue
		}
		joined = joined[:len(joined)-1] // the comma
		number := &joined[len(joined)-1]
		number.text, number.end = number.text+t.text, t.end
	}
	if p.err == nil || len(joined) == len(p.tokens) {
		return result
	}
	p.tokens, p.next, p.err = joined, 0, nil
	return read()
}

// continuesNumber reports whether the token at index i is three digits that follow a number and a comma with no space.
func (p *parser) continuesNumber(i int) bool {
	number, comma, group := p.tokenAt(i-2), p.tokenAt(i-1), p.tokenAt(i)
	return number.kind == numberToken && comma.text == "," && group.kind == numberToken && group.start == number.end+1 &&
		len(number.text) <= groupSize && len(group.text) == groupSize && strings.Trim(number.text+group.text, digits) == ""
}
