package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
)

// textStyle is what the strings of one array or column have in common.
type textStyle struct {
	pattern int
	letters [2]byte
}

func (r *run) styleText(v *format.Var) {
	r.styles[v.Slot] = textStyle{r.below(12), [2]byte{r.letter(v), r.letter(v)}}
	r.words[v.Slot] = nil
	if r.vars[v.Slot].distinct {
		r.words[v.Slot] = map[string]bool{}
	}
}

func (r *run) letter(v *format.Var) byte { return v.Alphabet[r.below(len(v.Alphabet))] }

// drawText makes a string of n characters, or copies v's element like if that is as long.
// It is nil if the string must be new and none was found.
func (r *run) drawText(v *format.Var, n, like int) []byte {
	if earlier := r.current.Series[v.Slot].Text; like >= 0 && len(earlier[like]) == n {
		return earlier[like]
	}
	start := len(r.letters)
	r.letters = slices.Grow(r.letters, n)[:start+n]
	text := r.letters[start:]
	r.solver.Steps += n / 16
	r.fillText(text, v)
	words := r.words[v.Slot]
	if words == nil {
		return text
	}
	for range 64 * len(v.Alphabet) {
		if !words[string(text)] {
			words[string(text)] = true
			return text
		}
		text[r.below(n)] = r.letter(v)
	}
	return nil
}

func (r *run) fillText(text []byte, v *format.Var) {
	style, period := r.styles[v.Slot], 2+r.below(3)
	for i := range text {
		switch {
		case style.pattern <= 1:
			text[i] = style.letters[0]
		case style.pattern == 2:
			text[i] = style.letters[r.below(2)]
		case style.pattern == 3 && !r.oneIn(8):
			text[i] = style.letters[0]
		case style.pattern == 4 && i >= period:
			text[i] = text[i-period]
		case style.pattern == 5 && 2*i >= len(text):
			text[i] = text[len(text)-1-i]
		default:
			text[i] = r.letter(v)
		}
	}
	switch style.pattern {
	case 1:
		text[r.below(len(text))] = style.letters[1]
	case 6:
		slices.Sort(text)
	case 7:
		slices.Sort(text)
		slices.Reverse(text)
	}
}
