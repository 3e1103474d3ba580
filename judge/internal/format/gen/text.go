package gen

import (
	"bytes"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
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

// followLinks changes text, which is to be v's next string, to meet the rules on its characters and any rule that
// makes it equal to another. It reports whether that was possible, and whether it differs from those that it must.
func (t *textMaker) followLinks(v *format.Var, text []byte) (possible, differs bool) {
	var at format.Place
	if series := &t.current.Series[v.Slot]; !v.Scalar() {
		start, end := series.Row(len(series.Ends))
		at = format.Place{format.RowAxis: len(series.Ends), format.OffsetAxis: end - start}
	}
	if len(t.vars[v.Slot].chars.links) > 0 && !t.fitter.fitText(v, at, text) {
		return false, false
	}
	differs = true
	for _, l := range t.vars[v.Slot].textLinks {
		other := t.linkedText(l, at)
		switch {
		case other == nil:
		case l.rule.Relation == expr.Unequal:
			if bytes.Equal(text, other) {
				differs = false
				t.failures.add(l.rule.Origin)
			}
		case len(other) != len(text) || bytes.ContainsFunc(other, func(r rune) bool { return !strings.ContainsRune(v.Alphabet, r) }):
			t.failures.add(l.rule.Origin)
			return false, false
		default:
			copy(text, other)
		}
	}
	return true, differs
}

// linkedText returns the string that l compares with the one at a place, or nil if there is none yet.
func (t *textMaker) linkedText(l *link, at format.Place) []byte {
	slots := t.fitter.slots
	if !l.ready(t.solver, slots) || !l.appliesAt(at, slots) {
		return nil
	}
	if len(l.others) == 0 {
		return l.rule.Word
	}
	other := l.others[0].Element
	at, ok := other.Place(slots)
	if !ok || other.Var.Block.Index > l.self.Var.Block.Index {
		return nil
	}
	_, text, _ := t.current.Read(other, at)
	return text
}

// alphabet is the characters of a string as the numbers that stand for them in rules.
type alphabet struct {
	bounds solve.Range
	gaps   map[int64]bool // the numbers within bounds that stand for none of them
}

func newAlphabet(chars string) alphabet {
	a := alphabet{solve.Range{Lo: format.CharValue(slices.Min([]byte(chars))), Hi: format.CharValue(slices.Max([]byte(chars)))}, map[int64]bool{}}
	for value := a.bounds.Lo; value <= a.bounds.Hi; value++ {
		if strings.IndexByte(chars, format.Char(value)) < 0 {
			a.gaps[value] = true
		}
	}
	return a
}

// within moves the ends of r inwards until they are characters.
func (a alphabet) within(r solve.Range) solve.Range {
	for a.gaps[r.Lo] {
		r.Lo++
	}
	for a.gaps[r.Hi] {
		r.Hi--
	}
	return r
}

func (t *textMaker) fill(text []byte, v *format.Var) {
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
