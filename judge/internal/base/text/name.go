package text

import (
	"math"
	"unicode"

	"golang.org/x/text/width"
)

// EscapeName is [Escape] for a person's name. It keeps the spaces and joiners with which
// names are spelled in some scripts, such as Japanese and Persian. None of them reorders text.
func EscapeName(s string) string { return escape(s, "\u00a0\u3000\u200c\u200d", math.MaxInt) }

// Width is how many columns of a terminal s takes, once it is escaped.
func Width(s string) int {
	columns := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}
