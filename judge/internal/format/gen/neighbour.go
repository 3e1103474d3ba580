package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
)

// Neighbours makes up to n valid sub-cases, each by one change to the values of a parent. Sizes stay as they are.
// Such a sub-case often has the same answer as its parent, or only just misses it.
func (g *Generator) Neighbours(parents []Piece, n int, seed uint64) []Piece {
	const triesForEach = 4
	m := &changer{Generator: g, random: newRandom(seed)}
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
		m.change(c)
		if g.acceptAlone(c) {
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
	random random
}

// number is a value in a sub-case that may be changed.
type number struct {
	v     *format.Var
	value *int64
}

func (m *changer) change(c *format.SubCaseValues) {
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
		m.changeText(c, choose(&m.random, texts...))
	} else if len(numbers) > 0 {
		m.changeNumbers(numbers)
	}
}

// changeNumbers makes a small change, or one that keeps sums, differences or ratios while the values grow.
func (m *changer) changeNumbers(numbers []number) {
	const step, copyOther, swap, shiftTwo, shiftSome, shiftAll, scale = 0, 1, 2, 3, 4, 5, 6
	r := &m.random
	a, b := choose(r, numbers...), choose(r, numbers...)
	room := uint64(expr.Clipped(expr.Sub, m.initial.Slot(a.v.Slot).Hi, *a.value))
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

// changeText replaces a character in one of v's strings, or swaps two.
func (m *changer) changeText(c *format.SubCaseValues, v *format.Var) {
	r, texts := &m.random, c.Series[v.Slot].Text
	which := r.below(len(texts))
	text := slices.Clone(texts[which])
	texts[which] = text
	i, j := r.below(len(text)), r.below(len(text))
	if r.oneIn(2) {
		text[i], text[j] = text[j], text[i]
	} else {
		text[i] = v.Alphabet[r.below(len(v.Alphabet))]
	}
}
