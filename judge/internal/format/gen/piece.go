package gen

import (
	"cmp"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
)

// Piece is a valid sub-case apart from any file. A Packer makes inputs of pieces.
type Piece struct {
	Text   []byte
	shares []int64 // by total: what the sub-case adds to it
}

// Pieces cuts a valid input into its sub-cases.
func (g *Generator) Pieces(input []byte) (pieces []Piece, err error) {
	err = g.spec.Visit("", input, func(c *format.SubCaseValues) {
		pieces = append(pieces, g.pieceOf(c, g.spec.AppendSubCase(nil, c)))
	})
	return pieces, err
}

func (g *Generator) pieceOf(c *format.SubCaseValues, text []byte) Piece {
	return Piece{text, g.sharesOf(c)}
}

// sharesOf returns what a valid sub-case adds to each total.
func (g *Generator) sharesOf(c *format.SubCaseValues) (shares []int64) {
	for _, total := range g.totals {
		share, _ := total.Term.Eval(c.Slots) // it cannot overflow in a valid sub-case
		shares = append(shares, share)
	}
	return shares
}

// SubCases returns the fewest and the most sub-cases that an input may have.
func (g *Generator) SubCases() (fewest, most int) {
	if g.spec.Count == nil {
		return 1, 1
	}
	allowed := g.initial.Slot(g.spec.Count.Slot)
	return int(allowed.Lo), int(allowed.Hi)
}

// acceptAlone reports whether c is valid in an input with the fewest sub-cases, and within the totals by itself.
func (g *Generator) acceptAlone(c *format.SubCaseValues) bool {
	if count := g.spec.Count; count != nil {
		c.Slots[count.Slot] = g.initial.Slot(count.Slot).Lo
	}
	for _, total := range g.totals {
		c.Slots[total.Slot] = 0
	}
	isOver := func(total *accumulator) bool { return c.Slots[total.Slot] > g.initial.Slot(total.Slot).Hi }
	return g.spec.Accept(c) == nil && !slices.ContainsFunc(g.totals, isOver)
}

// Packer collects the pieces of one input, and keeps T and the totals within their upper bounds.
type Packer struct {
	generator    *Generator
	pieces       []Piece
	totals       []int64
	fewest, most int // sub-cases
}

// NewPacker starts an empty input.
func (g *Generator) NewPacker() *Packer {
	p := &Packer{generator: g, totals: make([]int64, len(g.totals))}
	p.fewest, p.most = g.SubCases()
	return p
}

// Len is the number of pieces so far.
func (p *Packer) Len() int { return len(p.pieces) }

// HasRoom reports whether T allows another piece, and the totals allow so many more like this one.
func (p *Packer) HasRoom(piece Piece, copies int) bool {
	for i, total := range p.generator.totals {
		needed := expr.Clipped(expr.Mul, piece.shares[i], int64(copies))
		if expr.Clipped(expr.Add, p.totals[i], needed) > p.generator.initial.Slot(total.Slot).Hi {
			return false
		}
	}
	return len(p.pieces) < p.most
}

// Add adds a piece if there is room, and reports whether there was.
func (p *Packer) Add(piece Piece) bool {
	if !p.HasRoom(piece, 1) {
		return false
	}
	p.pieces = append(p.pieces, piece)
	for i, share := range piece.shares {
		p.totals[i] = expr.Clipped(expr.Add, p.totals[i], share)
	}
	return true
}

// Shuffle puts the pieces so far in an order that depends only on the seed.
func (p *Packer) Shuffle(seed uint64) { Shuffle(p.pieces, seed) }

// Shuffle puts pieces in an order that depends only on the seed.
func Shuffle(pieces []Piece, seed uint64) {
	r := newRandom(seed)
	shuffle(&r, pieces)
}

// Input joins the pieces into a valid input, or returns nil. If T needs more, it repeats the shortest.
// If a rule such as T*N <= 1e6 is broken, it drops pieces from the end.
func (p *Packer) Input() []byte {
	spec, fewest := p.generator.spec, p.fewest
	for pieces := p.pieces; len(pieces) > 0; pieces = pieces[:len(pieces)/2] {
		input := spec.AppendCount(nil, max(fewest, len(pieces)))
		for _, piece := range pieces {
			input = append(input, piece.Text...)
		}
		shortest := slices.MinFunc(pieces, func(a, b Piece) int { return cmp.Compare(len(a.Text), len(b.Text)) })
		for range fewest - len(pieces) {
			input = append(input, shortest.Text...)
		}
		if spec.Validate("", input) == nil {
			return input
		}
	}
	return nil
}
