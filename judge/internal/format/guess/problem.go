package guess

import (
	"iter"
	"math"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

const (
	// batchSize is how many sub-cases are decoded at once. Decoded values take far more memory than their text.
	batchSize = 1024
	// maxExamples is how many sub-cases are kept, for the measuring of chance.
	maxExamples = 16
	// maxPool is how many of a name's values are kept, for the same purpose.
	maxPool = 256
)

// problem is a format and what its inputs show.
type problem struct {
	spec   *format.Spec
	inputs [][]byte

	count    *name   // the T of `T cases`, or nil
	names    []*name // all the others, in the order of the input
	amounts  []*amount
	subCases int
	examples []*format.SubCaseValues // the first few sub-cases
}

// name is a name of the layout and what is known about its values. For a string, the values are its lengths.
type name struct {
	*format.Var
	doubted        bool
	stated         solve.Range // what the format's constraints allow
	isSize         bool        // it is a count, or the length of a string
	countsSubCases bool

	seen   solve.Range
	values int     // how many were seen
	pool   []int64 // the first few of them
	chars  [256]bool
}

// observe reads the inputs once.
func observe(spec *format.Spec, inputs [][]byte, doubted []*format.Var) *problem {
	p := &problem{spec: spec, inputs: inputs}
	stated := statedRanges(spec)
	for _, v := range spec.Vars {
		isDoubted := slices.ContainsFunc(doubted, func(d *format.Var) bool { return d.Name == v.Name })
		n := &name{Var: v, doubted: isDoubted, stated: stated.Slot(v.Slot), seen: solve.Range{Lo: 1, Hi: 0}}
		if v == spec.Count {
			p.count, n.countsSubCases = n, true
		} else {
			p.names = append(p.names, n)
		}
	}
	p.amounts = p.findAmounts()
	for _, input := range inputs {
		p.observeInput(input)
	}
	for _, n := range p.names {
		n.isSize = n.IsCount || p.isStringLength(n)
	}
	return p
}

func (p *problem) observeInput(input []byte) {
	before, totals := p.subCases, make([]int64, len(p.amounts))
	for c := range p.decode(input) {
		p.subCases++
		if len(p.examples) < maxExamples {
			p.examples = append(p.examples, c)
		}
		for _, n := range p.names {
			n.observe(c)
		}
		for i, a := range p.amounts {
			totals[i] = a.addTo(totals[i], c)
			a.largestTotal = max(a.largestTotal, totals[i])
		}
	}
	if p.count != nil {
		p.count.seen = p.count.seen.Hull(solve.Point(int64(p.subCases - before)))
	}
}

// decode yields the sub-cases of an input. It leaves the format's constraints out, because those on T and on totals
// need not hold for a batch.
func (p *problem) decode(input []byte) iter.Seq[*format.SubCaseValues] {
	layout := *p.spec
	layout.Rules, layout.Properties = nil, nil
	return func(yield func(*format.SubCaseValues) bool) {
		subCases, _ := layout.Split("", input) // the format accepts the input
		for batch := range slices.Chunk(subCases, batchSize) {
			decoded, _ := layout.Decode("", layout.Join(batch))
			for _, c := range decoded {
				if !yield(c) {
					return
				}
			}
		}
	}
}

func (n *name) observe(c *format.SubCaseValues) {
	values := n.valuesIn(c)
	for _, value := range values {
		n.seen = n.seen.Hull(solve.Point(value))
	}
	n.values += len(values)
	n.pool = append(n.pool, values[:min(len(values), maxPool-len(n.pool))]...)
	for _, text := range c.Series[n.Slot].Text {
		for _, char := range text {
			n.chars[char] = true
		}
	}
}

// valuesIn gives the values of n in a sub-case. They share its memory.
func (n *name) valuesIn(c *format.SubCaseValues) []int64 {
	if n.Scalar() {
		return c.Slots[n.Slot : n.Slot+1]
	}
	return c.Series[n.Slot].Values
}

// isStringLength reports whether n is, in every example, the length of some string.
func (p *problem) isStringLength(n *name) bool {
	return n.Scalar() && n.Kind == format.Integer && slices.ContainsFunc(p.names, func(s *name) bool {
		return s.Kind == format.String && !slices.ContainsFunc(p.examples, func(c *format.SubCaseValues) bool {
			return slices.ContainsFunc(s.valuesIn(c), func(length int64) bool { return length != c.Slots[n.Slot] })
		})
	})
}

// explicitRules lists the rules of spec and those that its properties and folds imply. It leaves out what only the
// layout and the types imply, such as 0 <= N for A[N], since such a name still lacks its true bound.
func explicitRules(spec *format.Spec) []*format.Rule {
	rules := slices.Clone(spec.Rules)
	for _, rule := range spec.AllRules()[len(rules):] {
		fromProperty := slices.ContainsFunc(spec.Properties, func(p *format.Property) bool { return p.Origin == rule.Origin })
		fromFold := slices.ContainsFunc(spec.Folds, func(f *format.Fold) bool { return f.Origin == rule.Origin })
		if fromProperty || fromFold {
			rules = append(rules, rule)
		}
	}
	return rules
}

func statedRanges(spec *format.Spec) *solve.Solver {
	solver := solve.New(spec.Slots())
	solver.ApplyAll(format.Constraints(explicitRules(spec)))
	return solver
}

func (n *name) hasLowerBound() bool { return n.stated.Lo != math.MinInt64 }
func (n *name) hasUpperBound() bool { return n.stated.Hi != math.MaxInt64 }
func (n *name) isBounded() bool     { return n.hasLowerBound() && n.hasUpperBound() }

func (n *name) isInteger() bool { return n.Kind == format.Integer }
func (n *name) isArray() bool   { return n.Len != nil && !n.InRows() }
func (n *name) isColumn() bool  { return n.Len == nil && n.InRows() }

// term is how a comparison refers to n: N, len(S), A_i for an array, A_{i,j} for a matrix, and X for a column.
func (n *name) term() string {
	switch {
	case n.Kind == format.String || n.Len == nil:
		return n.Label()
	case n.Matrix():
		return n.Name + "_{i,j}"
	}
	return n.Name + "_i"
}

// gapTo says how many places after n the name other stands on the same line. It is 0 if they share no line.
func (n *name) gapTo(other *name) int {
	for _, shape := range n.Block.Shapes {
		from, to := slices.Index(shape.Vars, n.Var), slices.Index(shape.Vars, other.Var)
		if from >= 0 && to >= 0 {
			return to - from
		}
	}
	return 0
}

// pairsWith reports whether n and other have one element for each of the same positions.
func (n *name) pairsWith(other *name) bool {
	if n.Scalar() || other.Scalar() || n.Matrix() != other.Matrix() {
		return false
	}
	return n.gapTo(other) != 0 || n.SequenceLen().Key() == other.SequenceLen().Key()
}
