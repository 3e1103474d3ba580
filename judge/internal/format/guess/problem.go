package guess

import (
	"iter"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/format/syntax"
)

const (
	// batchSize is how many sub-cases are decoded at once. Decoded values take far more memory than their text.
	batchSize = 1024
	// maxExamples is how many sub-cases are kept, for the measuring of chance.
	maxExamples = 16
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

// observe reads the inputs once.
func observe(spec *format.Spec, inputs [][]byte, doubted []*format.Var) *problem {
	p := &problem{spec: spec, inputs: inputs}
	stated, nothing := statedRanges(spec), solve.Range{Lo: 1, Hi: 0}
	for _, v := range spec.Vars {
		isDoubted := slices.ContainsFunc(doubted, func(d *format.Var) bool { return d.Name == v.Name })
		n := &name{Var: v, term: termFor(v, spec), doubted: isDoubted, stated: stated.Slot(v.Slot), seen: nothing}
		if v == spec.Count {
			p.count, n.countsSubCases = n, true
		} else {
			n.isFirst = len(p.names) == 0
			p.names = append(p.names, n)
		}
	}
	p.amounts = p.findAmounts()
	for _, input := range inputs {
		p.observeInput(input)
	}
	for _, n := range p.names {
		n.isSize = n.IsCount || p.isStringLength(n)
		n.isLeading = n.Scalar() && n.isInteger() && (n.isSize || n.isFirst)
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
	layout.Rules, layout.Indexed, layout.Properties = nil, nil, nil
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

// isSecond reports whether n is the M of a sub-case that starts with N M.
func (p *problem) isSecond(n *name) bool { return p.names[0].gapTo(n) == 1 }

// isStringLength reports whether n is, in every example, the length of some string.
func (p *problem) isStringLength(n *name) bool {
	return n.Scalar() && n.Kind == format.Integer && slices.ContainsFunc(p.names, func(s *name) bool {
		return s.Kind == format.String && !slices.ContainsFunc(p.examples, func(c *format.SubCaseValues) bool {
			return slices.ContainsFunc(s.valuesIn(c), func(length int64) bool { return length != c.Slots[n.Slot] })
		})
	})
}

// explicitRules lists the rules of spec and those that its other constraints imply. It leaves out what only the
// layout and the types imply, such as 0 <= N for A[N], since such a name still lacks its true bound.
func explicitRules(spec *format.Spec) []*format.Rule {
	stated := map[syntax.Origin]bool{}
	for _, rule := range spec.Rules {
		stated[rule.Origin] = true
	}
	for _, rule := range spec.Indexed {
		stated[rule.Origin] = true
	}
	for _, property := range spec.Properties {
		stated[property.Origin] = true
	}
	return slices.DeleteFunc(spec.AllRules(), func(rule *format.Rule) bool { return !stated[rule.Origin] })
}

func statedRanges(spec *format.Spec) *solve.Solver {
	solver := solve.New(spec.Slots())
	solver.ApplyAll(format.Constraints(explicitRules(spec)))
	return solver
}
