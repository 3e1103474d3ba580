package gen

import (
	"cmp"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// maxEnumerationSteps is how many values one enumeration may try. Tight constraints can reject nearly all of them.
const maxEnumerationSteps = 2_000_000

// Enumerate lists different valid sub-cases, the smallest first, until it has most of them or they fill bytes.
// complete says that there are no others.
//
// It goes through boxes that grow. In the first, every size and value has only its choice nearest to zero. Each
// later box has more choices for the values, or for the sizes. So with 1 <= N and 1 <= A, it lists every array of
// up to 3 values in 1..3 before any that has a 4.
func (g *Generator) Enumerate(most, bytes int) (pieces []Piece, complete bool) {
	e := &enumerator{Generator: g, solver: g.initial.Clone(), current: g.spec.NewSubCaseValues(), seen: map[string]bool{}}
	e.findChecks()
	e.box, e.piecesLeft, e.bytesLeft = box{sizes: 1, values: 1}, most, bytes
	for {
		found, finished := e.listBox()
		slices.SortStableFunc(found, func(a, b Piece) int { return cmp.Compare(len(a.Text), len(b.Text)) })
		pieces = append(pieces, found...)
		if !finished || !e.clipped {
			return pieces, finished
		}
		e.box = e.box.next()
	}
}

// box is how many choices each size has, and each other value or character.
type box struct{ sizes, values int64 }

// next grows a large box by more than one, since every box repeats the work of the one before.
func (b box) next() box {
	if b.sizes < b.values {
		return box{b.values, b.values}
	}
	return box{b.sizes, expr.Clipped(expr.Add, b.values, max(1, b.values/4))}
}

// choice is one decision in making a sub-case: the option that was taken, and the number of options.
type choice struct{ taken, options int64 }

// enumerator makes each sub-case from a list of choices, which it counts through like an odometer.
// If a choice breaks a constraint, the list ends there, so all that start the same way are skipped.
type enumerator struct {
	*Generator
	solver  *solve.Solver
	current *format.SubCaseValues
	checks  []prefixChecks // by slot

	box     box
	clipped bool // the box has left out some option
	choices []choice
	used    int // how many of the choices the current sub-case has made

	seen                         map[string]bool
	steps, piecesLeft, bytesLeft int
}

// listBox returns the box's sub-cases that no earlier box had. It is not finished if it met a limit.
func (e *enumerator) listBox() (found []Piece, finished bool) {
	e.clipped, e.choices = false, e.choices[:0]
	var text []byte
	for more := true; more && e.hasSteps(); more = e.advance() {
		if !e.build() {
			continue
		}
		text = e.spec.AppendSubCase(text[:0], e.current)
		if e.seen[string(text)] {
			continue
		}
		if e.piecesLeft == 0 || e.bytesLeft < len(text) {
			return found, false
		}
		e.seen[string(text)], e.piecesLeft, e.bytesLeft = true, e.piecesLeft-1, e.bytesLeft-len(text)
		found = append(found, e.pieceOf(e.current, slices.Clone(text)))
	}
	return found, e.hasSteps()
}

func (e *enumerator) hasSteps() bool { return e.steps <= maxEnumerationSteps }

// advance moves to the next list of choices, and is false after the last.
func (e *enumerator) advance() bool {
	for last := e.used - 1; last >= 0; last-- {
		if c := &e.choices[last]; c.taken+1 < c.options {
			c.taken++
			e.choices = e.choices[:last+1]
			return true
		}
	}
	return false
}

// choose takes one of so many options, counted from 0.
func (e *enumerator) choose(options int64) int64 {
	if e.used == len(e.choices) {
		e.choices = append(e.choices, choice{options: options})
	}
	e.used++
	e.steps++
	return e.choices[e.used-1].taken
}

// chooseIn takes a value of r, from the given number that are nearest to zero.
func (e *enumerator) chooseIn(r solve.Range, options int64) int64 {
	if r.Width() < uint64(options) {
		return r.Lo + e.choose(int64(r.Width())+1)
	}
	e.clipped = true
	first := solve.Range{Lo: r.Lo, Hi: r.Hi - (options - 1)}.Nearest(-(options - 1) / 2)
	return first + e.choose(options)
}

// build makes the sub-case of the present choices, and reports whether it is valid.
func (e *enumerator) build() bool {
	defer e.solver.Undo(e.solver.Mark())
	e.used = 0
	e.steps++
	for _, b := range e.spec.Blocks {
		e.current.Clear(b)
	}
	for _, b := range e.spec.Blocks {
		if !e.buildBlock(b) {
			return false
		}
	}
	return e.acceptAlone(e.current)
}

func (e *enumerator) buildBlock(b *format.Block) bool {
	rows, ok := e.length(b.Count)
	for row := 0; ok && row < rows; row++ {
		shape := int(e.choose(int64(len(b.Shapes))))
		for _, v := range b.Shapes[shape].Vars {
			ok = ok && e.buildVar(v, row)
		}
		e.current.EndRow(b, shape)
	}
	return ok
}

// length evaluates a count, which is 1 if it is nil.
func (e *enumerator) length(count *expr.Expr) (n int, ok bool) {
	if count == nil {
		return 1, true
	}
	value, ok := count.Eval(e.current.Slots)
	return int(min(value, valueLimit)), ok && value >= 0
}

// buildVar adds v's values on one row.
func (e *enumerator) buildVar(v *format.Var, row int) bool {
	n, ok := e.length(v.Len)
	for i := 0; ok && i < n; i++ {
		at := format.Position{Row: i}
		if v.InRows() {
			at = format.Position{Row: row, Offset: i}
		}
		ok = e.addValue(v) && e.checks[v.Slot].pass(e.current, v, at)
		e.steps += len(e.current.Series[v.Slot].Values) / 16 // a check may read all the earlier values
	}
	return ok && e.hasSteps()
}

func (e *enumerator) addValue(v *format.Var) bool {
	allowed, options := e.solver.Slot(v.Slot), e.box.values
	if e.vars[v.Slot].size {
		options = e.box.sizes
	}
	var value int64
	if members := membersIn(v, allowed); len(members) > 0 {
		value = members[e.chooseIn(solve.Range{Lo: 0, Hi: int64(len(members) - 1)}, options)]
	} else {
		value = e.chooseIn(allowed, options)
	}
	if v.Scalar() && !e.solver.Try(e.vars[v.Slot].load, solve.Point(value), e.rules) {
		return false
	}
	var text []byte
	for i := int64(0); v.Kind == format.String && i < value && e.hasSteps(); i++ {
		text = append(text, v.Alphabet[e.chooseIn(solve.Range{Lo: 0, Hi: int64(len(v.Alphabet) - 1)}, e.box.values)])
	}
	e.current.Add(v, value, text)
	return e.hasSteps()
}
