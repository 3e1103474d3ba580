package layout

import "slices"

// The constant numbers of rows that are tried. Fewer are written as lines of their own, and more only if they end the sub-case.
const minFixedRows, maxFixedRows, maxLastRows = 4, 12, 32

type blockKind uint8

const (
	valuesLine   blockKind = iota // single values, which later blocks may use in counts
	listLine                      // an array
	optionalLine                  // an array whose line is left out when it is empty
	rows
)

// A block is a line of a layout, as far as it decides how many lines of the input it takes.
type block struct {
	kind  blockKind
	count count // of the values on a valuesLine, of the elements of an optionalLine, or of rows
}

// cost is the cost of b without that of its rows' form.
func (b block) cost(used valueSet) int {
	switch {
	case b.kind == valuesLine:
		return blockCost + valueCost*b.count.constant
	case b.kind == listLine:
		return blockCost
	case b.kind == optionalLine:
		return blockCost + absentLineCost + arrayCost + b.count.costAfter(used)
	case b.count.formula == nil:
		return blockCost + rowsCost + fixedRowsCost + min(b.count.constant, maxFixedRows)/2
	case !b.count.isUsual():
		return blockCost + rowsCost + unusualCost + b.count.costAfter(used) // N+1 rows are likelier a line and N rows
	}
	return blockCost + rowsCost + b.count.costAfter(used)
}

// An input is the input of a case, and a guess at whether it begins with T.
type input struct {
	*table
	first    int // the line on which the first sub-case starts
	subCases int
}

// A cursor is a place in an input.
type cursor struct {
	*input
	at     int    // the next line
	values []word // the single values of this sub-case so far
}

// lines returns how many lines b takes at the cursor, or -1 if it does not fit there.
func (c *cursor) lines(b block) int {
	n, left := b.count.of(c.values), len(c.table.lines)-c.at
	switch {
	case b.kind == rows && 0 <= n && n <= left:
		return n
	case b.kind == optionalLine && n == 0:
		return 0
	case b.kind == rows || left == 0 || b.kind != listLine && c.width(c.at) != n:
		return -1
	}
	return 1
}

// readSubCase moves past the blocks of one sub-case, and reports whether they fit. It calls visit, unless that is nil,
// with the index of each block and the number of lines that it takes, while the cursor is still at its start.
func (c *cursor) readSubCase(blocks []block, visit func(index, lines int) bool) bool {
	c.values = c.values[:0]
	for i, b := range blocks {
		n := c.lines(b)
		if n < 0 || visit != nil && !visit(i, n) {
			return false
		}
		if b.kind == valuesLine {
			c.values = append(c.values, c.leading(c.at)...)
		}
		c.at += n
	}
	return true
}

// nextBlocks lists the blocks that could come next at all of the cursors, which are in first sub-cases.
func (s *search) nextBlocks(cursors []cursor) []block {
	const maxScalars = 32 // in a sub-case, which must fit in a valueSet
	blocks := s.offered[:0]
	leastLines := 0 // that each later sub-case needs
	for _, b := range s.blocks {
		if b.kind == valuesLine || b.kind == listLine {
			leastLines++
		}
	}
	offer := func(b block) {
		s.steps++
		fits := !slices.ContainsFunc(cursors, func(c cursor) bool {
			n := c.lines(b)
			unusual := n == 0 && !b.count.isUsual() // there are too many ways to write 0 to try them all
			return n < 0 || unusual || c.at+n+(c.subCases-1)*leastLines > len(c.table.lines)
		})
		if fits {
			blocks = append(blocks, b)
		}
	}
	c := cursors[0]
	if c.at < len(c.table.lines) && c.width(c.at) <= maxValues && len(c.values)+c.width(c.at) <= maxScalars {
		offer(block{valuesLine, count{constant: c.width(c.at)}})
	}
	offer(block{kind: listLine})
	for _, n := range s.countsOver(len(c.values)) {
		offer(block{rows, n})
		if n.is("u") || n.is("u-1") {
			offer(block{optionalLine, n})
		}
	}
	for n := minFixedRows; n <= maxFixedRows; n++ {
		offer(block{rows, count{constant: n}})
	}
	if rest := (len(c.table.lines)-c.first)/c.subCases - (c.at - c.first); maxFixedRows < rest && rest <= maxLastRows {
		offer(block{rows, count{constant: rest}})
	}
	s.offered = blocks
	return blocks
}
