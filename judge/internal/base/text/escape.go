package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape makes s safe to print on one line of a terminal. Characters that
// control the terminal, reorder text or cannot be seen, and bytes that are not
// UTF-8, are written as in a Go string: \n, \x1b, \u202e, \xff.
func Escape(s string) string { return escape(s, "", math.MaxInt) }

// EscapeLines is [Escape], but keeps newlines and tabs.
func EscapeLines(s string) string { return escape(s, "\n\t", math.MaxInt) }

// escape leaves the characters of kept as they are. It cuts the result at maxWidth characters, and adds a note if so.
func escape(s, kept string, maxWidth int) string {
	var b strings.Builder
	b.Grow(min(len(s), maxWidth))
	for width := 0; s != ""; {
		shown, size := showFirst(s, kept)
		width += utf8.RuneCountInString(shown)
		if width > maxWidth {
			return b.String() + leftOut(len(s), "byte")
		}
		b.WriteString(shown)
		s = s[size:]
	}
	return b.String()
}

// showFirst returns how to show the first character of s, and its size in s.
func showFirst(s, kept string) (shown string, size int) {
	r, size := utf8.DecodeRuneInString(s)
	invalid := r == utf8.RuneError && size == 1
	if !invalid && (isVisible(r) || strings.ContainsRune(kept, r)) {
		return s[:size], size
	}
	quoted := strconv.QuoteToASCII(s[:size])
	return quoted[1 : len(quoted)-1], size
}

func isVisible(r rune) bool {
	if r < utf8.RuneSelf {
		return ' ' <= r && r <= '~'
	}
	return unicode.IsPrint(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Excerpt returns the start of s, escaped as by [EscapeLines] and without a
// final newline. It keeps maxLines lines, and maxWidth characters of each. A
// note follows each cut to say how much was left out.
func Excerpt(s string, maxLines, maxWidth int) string {
	var lines []string
	for s != "" && len(lines) < maxLines {
		var line string
		line, s, _ = strings.Cut(s, "\n")
		lines = append(lines, escape(line, "\t", maxWidth))
	}
	if s != "" {
		lines = append(lines, leftOut(strings.Count(s[:len(s)-1], "\n")+1, "line"))
	}
	return strings.Join(lines, "\n")
}

func leftOut(n int, unit string) string {
	if n != 1 {
		unit += "s"
	}
	return fmt.Sprintf("... (%d more %s)", n, unit)
}

// ListFew names at most limit items of a list, and counts the others, as in "a, b and 7 more".
func ListFew(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
}
