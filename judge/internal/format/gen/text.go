package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
)

// textPattern is an arrangement of characters that solutions tend to get wrong.
type textPattern uint8

const (
	anyLetters textPattern = iota
	oneLetter
	oneOddLetter
	twoLetters
	mostlyOneLetter
	periodic
	palindrome
	ascending
	descending
)

// textStyle is what the strings of one array or column have in common.
type textStyle struct {
	pattern textPattern
	letters [2]byte         // for the patterns that use only one or two
	taken   map[string]bool // the strings so far, if they must be distinct
}

// textMaker chooses the characters of strings whose lengths are already fixed.
type textMaker struct {
	*state
	picker *picker
	fitter *fitter
	styles []textStyle // by slot
	buffer []byte      // holds all the strings of the current sub-case
}

// reset frees the buffer for a new sub-case.
func (t *textMaker) reset() { t.buffer = t.buffer[:0] }

// chooseStyle must be called before the first string of v is drawn.
func (t *textMaker) chooseStyle(v *format.Var) {
	pattern := choose(&t.random, oneLetter, oneOddLetter, twoLetters, mostlyOneLetter, periodic, palindrome,
		ascending, descending, anyLetters, anyLetters, anyLetters, anyLetters)
	t.styles[v.Slot] = textStyle{pattern: pattern, letters: [2]byte{t.letter(v), t.letter(v)}}
	if t.vars[v.Slot].distinct {
		t.styles[v.Slot].taken = map[string]bool{}
	}
}

func (t *textMaker) letter(v *format.Var) byte { return v.Alphabet[t.random.below(len(v.Alphabet))] }

// draw makes a string of n characters, or returns v's element copyOf if that has n characters.
// It returns nil if it found none that meets the rules, and is new if the strings must be distinct.
func (t *textMaker) draw(v *format.Var, n, copyOf int) []byte {
	info := &t.vars[v.Slot]
	hasLinks := len(info.chars.links)+len(info.textLinks) > 0
	if earlier := t.current.Series[v.Slot].Text; copyOf != noCopy && !hasLinks && len(earlier[copyOf]) == n {
		return earlier[copyOf]
	}
	start := len(t.buffer)
	t.buffer = slices.Grow(t.buffer, n)[:start+n]
	text := t.buffer[start:]
	t.solver.Steps += n / 16 // a long string counts as effort even though it needs no solving
	t.fill(text, v)
	t.maybeImitate(v, text)
	taken := t.styles[v.Slot].taken
	if taken == nil && !hasLinks {
		return text
	}
	for range 64 * len(v.Alphabet) { // change one character at a time until the string will do
		differs := true
		if hasLinks {
			var possible bool
			possible, differs = t.followLinks(v, text)
			if !possible {
				return nil
			}
		}
		if differs && !taken[string(text)] {
			if taken != nil {
				taken[string(text)] = true
			}
			return text
		}
		text[t.random.below(n)] = t.letter(v)
	}
	return nil
}

func (t *textMaker) fill(text []byte, v *format.Var) {
	if style := t.request.Style.Values; style != Varied && t.picker.keepsStyle {
		t.picker.fillStyledText(text, v.Alphabet, style)
		return
	}
	random := &t.random
	pattern, letters, period := t.styles[v.Slot].pattern, t.styles[v.Slot].letters, 2+random.below(3)
	for i := range text {
		switch {
		case pattern == oneLetter, pattern == oneOddLetter, pattern == mostlyOneLetter && !random.oneIn(8):
			text[i] = letters[0]
		case pattern == twoLetters:
			text[i] = letters[random.below(2)]
		case pattern == periodic && i >= period:
			text[i] = text[i-period]
		case pattern == palindrome && 2*i >= len(text):
			text[i] = text[len(text)-1-i]
		default:
			text[i] = v.Alphabet[random.below(len(v.Alphabet))]
		}
	}
	switch pattern {
	case oneOddLetter:
		text[random.below(len(text))] = letters[1]
	case ascending:
		slices.Sort(text)
	case descending:
		slices.Sort(text)
		slices.Reverse(text)
	}
}
