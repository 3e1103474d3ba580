package layout

import (
	"bytes"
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
	ragged    bool // any line fits. No format can say that, but it is enough to cut by.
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
	case f.ragged:
		return true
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
	subCases, rows int
	fewest, most   int  // rows in one sub-case
	notEdges       bool // some row does not begin with two numbers from 1 to N, where N is the value in the count
	forms          []form
	shapes         []shape // nil once the rows cannot be told apart by their first words
	seen           [maxValues]wordSet
}

// appendForms appends the forms that a block could have, given its first row.
func (s *search) appendForms(forms []form, b block, c *cursor, row int) []form {
	width := c.width(row)
	switch b.kind {
	case valuesLine:
		return append(forms, form{values: width})
	case optionalLine:
		return append(forms, form{hasArray: true, length: b.count})
	}
	forms = append(forms, form{hasArray: true, length: count{constant: width}})
	if s.allowRagged {
		forms = append(forms, form{ragged: true})
	}
	if b.kind == rows && width <= maxValues {
		forms = append(forms, form{values: width})
	}
	for _, n := range s.countsOver(len(c.values)) {
		s.steps++
		length := n.of(c.values)
		if lead := width - length; lead == 0 || length >= 0 && 0 < lead && lead <= maxLead && n.isUsual() {
			forms = append(forms, form{values: lead, hasArray: true, length: n})
		}
	}
	for lead := 1; lead <= min(maxLead, width); lead++ {
		for _, n := range s.countsOver(lead) {
			if !n.isUsual() && !n.is("u+1") {
				break // they are in order of cost
			}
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
	if f.subCases == 0 {
		f.fewest = n
	}
	f.subCases, f.fewest, f.most = f.subCases+1, min(f.fewest, n), max(f.most, n)
	for row := c.at; row < c.at+n; row++ {
		if f.rows == 0 {
			f.forms = s.appendForms(f.forms, f.block, c, row)
		}
		s.steps += 1 + len(f.forms)
		f.forms = slices.DeleteFunc(f.forms, func(each form) bool { return !each.fits(c, row) })
		if f.kind == rows && (f.rows == 0 || f.shapes != nil) {
			f.shapes = withShapeOf(f.shapes, c.table, row)
		}
		for i, w := range c.leading(row) {
			f.seen[i] |= w.sort()
		}
		f.notEdges = f.notEdges || f.count.formula != nil && !isEdge(c.leading(row), c.values[f.count.u])
		f.rows++
		if len(f.forms) == 0 && f.shapes == nil {
			return false
		}
	}
	return true
}

func isEdge(row []word, vertices word) bool {
	return len(row) >= 2 && min(row[0], row[1]) >= 1 && max(row[0], row[1]) <= vertices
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

// uses returns the single values of the sub-case that f's length uses.
func (f form) uses() valueSet {
	if f.ownLength {
		return 0
	}
	return f.length.uses()
}
