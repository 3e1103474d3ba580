package gen

import (
	"cmp"
	"math"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
)

// Neighbours makes up to n valid sub-cases, each by one change to the values of a parent. Sizes stay as they are.
// Such a sub-case often has the same answer as its parent, or only just misses it. magnitude is as in Request.
func (g *Generator) Neighbours(parents []Piece, n int, magnitude int64, seed uint64) []Piece {
	const triesForEach = 4
	m := &changer{Generator: g, random: newRandom(seed), magnitude: cmp.Or(magnitude, math.MaxInt64)}
	var found []Piece
	decoded := make([]*format.SubCaseValues, len(parents))
	for try := 0; try < triesForEach*n && len(found) < n && len(parents) > 0; try++ {
		i := try % len(parents)
		if decoded[i] == nil {
			decoded[i] = g.decode(parents[i])
		}
		if decoded[i] == nil {
			continue
		}
		c := decoded[i].Clone()
		isSmallEnough := m.change(c)
		if isSmallEnough && g.acceptAlone(c) {
			found = append(found, g.pieceOf(c, g.spec.AppendSubCase(nil, c)))
		}
	}
	return found
}

// decode returns the values of a piece, or nil if it is valid only beside others.
func (g *Generator) decode(piece Piece) *format.SubCaseValues {
	fewest, _ := g.SubCases()
	cases, _ := g.spec.Decode("", append(g.spec.AppendCount(nil, fewest), piece.Text...))
	if len(cases) == 0 { // the error for too few sub-cases comes only after the first
		return nil
	}
	return cases[0]
}

// changer changes the values of sub-cases at random.
type changer struct {
	*Generator
	random    random
	magnitude int64
}

// number is a value in a sub-case that may be changed.
type number struct {
	v     *format.Var
	value *int64
}

// change changes c, and reports whether its numbers are within the magnitude.
func (m *changer) change(c *format.SubCaseValues) bool {
	var numbers []number
	var texts []*format.Var
	for _, v := range m.spec.Vars {
		switch {
		case v.Kind == format.String && len(c.Series[v.Slot].Text) > 0:
			texts = append(texts, v)
		case !m.vars[v.Slot].size && v != m.spec.Count:
			values := valuesOf(c, v)
			for i := range values {
				numbers = append(numbers, number{v, &values[i]})
			}
		}
	}
	if len(texts) > 0 && (len(numbers) == 0 || m.random.oneIn(2)) {
		m.changeTexts(c, texts)
	} else if len(numbers) > 0 {
		m.changeNumbers(numbers)
	}
	return !slices.ContainsFunc(numbers, func(n number) bool { return !m.within(n.v, m.magnitude).Has(*n.value) })
}

// changeNumbers makes a small change, or one that keeps sums, differences or ratios while the values grow.
func (m *changer) changeNumbers(numbers []number) {
	const step, copyOther, swap, shiftTwo, shiftSome, shiftAll, scale = 0, 1, 2, 3, 4, 5, 6
	r := &m.random
	a, b := choose(r, numbers...), choose(r, numbers...)
	highest := min(m.initial.Slot(a.v.Slot).Hi, m.within(a.v, m.magnitude).Hi)
	room := uint64(max(0, expr.Clipped(expr.Sub, highest, *a.value)))
	shift := int64(r.logUniform(room))
	add := func(n number, amount int64) { *n.value = expr.Clipped(expr.Add, *n.value, amount) }
	switch kind := choose(r, step, step, copyOther, swap, shiftTwo, shiftTwo, shiftSome, shiftAll, scale); kind {
	case step:
		add(a, choose[int64](r, -1, 1))
	case copyOther:
		*a.value = *b.value
	case swap:
		*a.value, *b.value = *b.value, *a.value
	case shiftTwo:
		add(a, shift)
		add(b, choose(r, shift, shift, -shift))
	case shiftSome, shiftAll:
		for _, n := range numbers {
			if n.v == a.v || kind == shiftAll || n.v.Scalar() && r.oneIn(2) {
				add(n, shift)
			}
		}
	case scale:
		factor := 2 + shift/max(1, *a.value)
		for _, n := range numbers {
			*n.value = expr.Clipped(expr.Mul, *n.value, factor)
		}
	}
}

// changeTexts makes a small change to a string, or one that keeps or creates a likeness that chance would not give.
func (m *changer) changeTexts(c *format.SubCaseValues, vars []*format.Var) {
	const replace, swap, rename, mirror, copyOther, rotateOther = 0, 1, 2, 3, 4, 5
	r := &m.random
	var texts [][]byte
	for _, v := range vars {
		own := c.Series[v.Slot].Text
		for i := range own {
			own[i] = slices.Clone(own[i]) // a clone of a sub-case shares them
		}
		texts = append(texts, own...)
	}
	v := choose(r, vars...)
	own := c.Series[v.Slot].Text
	text, other := own[r.below(len(own))], texts[r.below(len(texts))]
	i, j, letter := r.below(len(text)), r.below(len(text)), v.Alphabet[r.below(len(v.Alphabet))]
	switch choose(r, replace, replace, swap, swap, rename, mirror, copyOther, rotateOther) {
	case replace:
		text[i] = letter
	case swap:
		text[i], text[j] = text[j], text[i]
	case rename:
		exchangeLetters(texts, text[i], letter)
	case mirror:
		for k := range len(text) / 2 {
			text[len(text)-1-k] = text[k]
		}
	case copyOther:
		copy(text[max(0, min(i, len(text)-len(other))):], other)
	case rotateOther:
		cut := r.below(len(other))
		copy(text, slices.Concat(other[cut:], other[:cut]))
	}
}

func exchangeLetters(texts [][]byte, a, b byte) {
	for _, text := range texts {
		for i, letter := range text {
			switch letter {
			case a:
				text[i] = b
			case b:
				text[i] = a
			}
		}
	}
}
