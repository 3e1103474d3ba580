package layout

import (
	"bytes"
	"math"
	"slices"
)

const (
	maxLead   = 3 // single values before an array on its line
	maxShapes = 6
)

// A form is what the rows of a block hold: single values, then perhaps an array. Or else it is several shapes.
type form struct {
	values    int
	hasArray  bool
	length    count // of the array
	ownLength bool  // the length is over the row's own values, as in K A[K]
	shapes    []shape
}

// A shape is the rows that begin with one literal, such as `2 L R`.
type shape struct {
	literal []byte
	values  int // after the literal
}

// fits reports whether the line at row has this form, in the sub-case that c is in.
func (f form) fits(c *cursor, row int) bool {
	rest := c.width(row) - f.values
	switch {
	case rest < 0 || !f.hasArray:
		return rest == 0
	case f.ownLength:
		return f.length.of(c.leading(row)) == rest
	}
	return f.length.of(c.values) == rest
}

// A wordSet has a bit for each sort of word that was seen in some place.
type wordSet uint8

const (
	seenNumber wordSet = 1 << iota
	seenPadded
	seenLetters
)

func (w word) sort() wordSet {
	switch w {
	case letters:
		return seenLetters
	case paddedDigits:
		return seenPadded
	}
	return seenNumber
}

// A fitter is shown the rows of one block, and keeps the forms that fit all of them.
type fitter struct {
	block
	rows     int
	absences int // how many sub-cases have no row
	forms    []form
	shapes   []shape // nil once the rows cannot be told apart by their first words
	seen     [maxValues]wordSet
}

// formsOf lists the forms that a block could have, given its first row.
func (s *search) formsOf(b block, c *cursor, row int) []form {
	width := c.width(row)
	switch b.kind {
	case valuesLine:
		return []form{{values: width}}
	case optionalLine:
		return []form{{hasArray: true, length: b.count}}
	}
	forms := []form{{hasArray: true, length: count{constant: width}}}
	if b.kind == rows && width <= maxValues {
		forms = append(forms, form{values: width})
	}
	for _, n := range s.countsOver(len(c.values)) {
		s.steps++
		length := n.of(c.values)
		if lead := width - length; length >= 0 && 0 <= lead && lead <= maxLead {
			forms = append(forms, form{values: lead, hasArray: true, length: n})
		}
	}
	for lead := 1; lead <= min(maxLead, width); lead++ {
		for _, n := range s.countsOver(lead) {
			s.steps++
			if f := (form{values: lead, hasArray: true, length: n, ownLength: true}); f.fits(c, row) {
				forms = append(forms, f)
			}
		}
	}
	return forms
}

// addRows shows f the n lines at the cursor, and reports whether some form still fits.
func (s *search) addRows(f *fitter, c *cursor, n int) bool {
	if n == 0 {
		f.absences++
	}
	for row := c.at; row < c.at+n; row++ {
		if f.rows == 0 {
			f.forms = s.formsOf(f.block, c, row)
		}
		s.steps += 1 + len(f.forms)
		f.forms = slices.DeleteFunc(f.forms, func(each form) bool { return !each.fits(c, row) })
		if f.kind == rows && (f.rows == 0 || f.shapes != nil) {
			f.shapes = withShapeOf(f.shapes, c.table, row)
		}
		for i, w := range c.leading(row) {
			f.seen[i] |= w.sort()
		}
		f.rows++
		if len(f.forms) == 0 && f.shapes == nil {
			return false
		}
	}
	return true
}

// withShapeOf returns shapes with that of a row among them, or nil if the row contradicts them.
func withShapeOf(shapes []shape, t *table, row int) []shape {
	literal, values := t.firstText(row), t.width(row)-1
	i := slices.IndexFunc(shapes, func(s shape) bool { return bytes.Equal(s.literal, literal) })
	switch {
	case i >= 0 && shapes[i].values == values:
		return shapes
	case i >= 0 || len(shapes) == maxShapes || values >= maxValues || !canBeLiteral(literal):
		return nil
	}
	return append(shapes, shape{literal, values})
}

// canBeLiteral reports whether a word could name a kind of row: it is a digit, or a short word that can be quoted.
func canBeLiteral(text []byte) bool {
	const maxLength = 12
	quotable := !bytes.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' })
	return quotable && (len(text) == 1 || len(text) <= maxLength && classify(text) == letters)
}

// cheapest returns the cheapest form that fits, in a layout whose earlier counts use these values.
// Its cost is math.MaxInt32 if none does.
func (f *fitter) cheapest(used valueSet) (best form, cost int) {
	cost = math.MaxInt32
	for _, each := range f.forms {
		if c := f.formCost(each, used) + f.typesCost(each); c < cost {
			best, cost = each, c
		}
	}
	if c := f.shapesCost(); len(f.shapes) > 1 && c < cost {
		return form{shapes: slices.SortedFunc(slices.Values(f.shapes), func(a, b shape) int { return bytes.Compare(a.literal, b.literal) })}, c
	}
	return best, cost
}

func (f *fitter) formCost(each form, used valueSet) int {
	lead := valueCost * each.values
	switch {
	case f.kind == valuesLine || f.kind == optionalLine:
		return 0 // the block's cost covers it
	case !each.hasArray:
		return columnsCost(each.values)
	case each.length.formula == nil:
		return fixedArrayCost + 1
	case each.ownLength:
		return ownLengthCost + lead - valueCost + each.length.cost
	case each.values > 0:
		lead += 2 * unusualCost
	}
	if f.kind == listLine {
		return arrayCost + lead + each.length.costAfter(used)
	}
	// A matrix is nearly always `N lines: A[M]`, `N lines: A[N]` or a multiple of those.
	if f.count.formula != nil && (each.length.u < f.count.u || each.length.formula.text != f.count.text) {
		lead += unusualCost
	}
	return matrixCost + lead + each.length.costAfter(used)
}

// typesCost charges a form for each of its names that would stand for both numbers and strings.
func (f *fitter) typesCost(each form) int {
	var elements wordSet
	for _, seen := range f.seen[each.values:] {
		elements |= seen
	}
	cost := 0
	for _, seen := range append(f.seen[:each.values:each.values], elements) {
		if seen&seenLetters != 0 && seen&seenNumber != 0 {
			cost += mixedTypesCost
		}
	}
	if elements&^seenNumber != 0 {
		cost += unusualCost // an array of strings
	}
	return cost
}

// shapesCost is the cost of f's shapes. Shapes that are numbered nearly always count up from 0 or 1.
func (f *fitter) shapesCost() int {
	cost := shapesCost + shapeCost*len(f.shapes)
	for _, s := range f.shapes {
		if int(classify(s.literal)) > len(f.shapes) {
			cost += 2 * unusualCost
		}
	}
	// The rows "1 X" and "2 L R" are also K A[K]. But among several lists, one would have another length.
	const enoughRows = 3
	if len(f.shapes) == 2 && f.rows >= enoughRows {
		cost -= shapeCost
	}
	return cost
}

// uses returns the single values of the sub-case that f's length uses.
func (f form) uses() valueSet {
	if f.ownLength {
		return 0
	}
	return f.length.uses()
}
