package gen

import (
	"bytes"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// followLinks changes text, which is to be v's next string, to meet the rules on its characters and any rule that
// makes it equal to another. It reports whether that was possible, and whether it differs from those that it must.
func (t *textMaker) followLinks(v *format.Var, text []byte) (possible, differs bool) {
	at := t.nextPlace(v)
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
		case len(other) != len(text) || !inAlphabet(v, other):
			t.failures.add(l.rule.Origin)
			return false, false
		default:
			copy(text, other)
		}
	}
	return true, differs
}

// maybeImitate sometimes makes text start like a string that it must differ from. Two strings that are drawn
// apart seldom have more than a character or two in common.
func (t *textMaker) maybeImitate(v *format.Var, text []byte) {
	for _, l := range t.vars[v.Slot].textLinks {
		if other := t.linkedText(l, t.nextPlace(v)); other != nil && inAlphabet(v, other) && t.random.oneIn(3) {
			copy(text, other)
		}
	}
}

func inAlphabet(v *format.Var, text []byte) bool { return len(bytes.TrimLeft(text, v.Alphabet)) == 0 }

// nextPlace is the place of the string of v that is being drawn.
func (t *textMaker) nextPlace(v *format.Var) format.Place {
	if v.Scalar() {
		return format.Place{}
	}
	series := &t.current.Series[v.Slot]
	start, end := series.Row(len(series.Ends))
	return format.Place{format.RowAxis: len(series.Ends), format.OffsetAxis: end - start}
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
