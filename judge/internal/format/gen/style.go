package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// Style fixes choices that are otherwise left to chance, as far as the constraints allow. The zero Style fixes none.
// With any other, Request.Max makes the largest sub-cases, and never shares the totals among many.
type Style struct {
	Values Values
	Tree   Tree
	// Longest names the only size that Request.Max raises. The others stay within Request.Size.
	Longest string
	// OneOff moves one element of each long array or string a step from its pattern, so that seeds give different inputs.
	OneOff bool
	// Sparse keeps Request.Max from giving a graph more edges than a tree has, since they would be shortcuts.
	Sparse bool
	// FullPositions keeps Request.Magnitude from capping positions, such as the L and R of L <= R <= N, and their N.
	FullPositions bool
}

// Values is a way to choose the numbers and characters that are not sizes.
type Values uint8

// The ways to choose values. After the first sub-case, Highest and Lowest stay only near their bounds.
const (
	Varied      Values = iota // another pattern for each array
	Random                    // uniform
	Highest                   // but in a range such as L <= R, L is the lowest
	Lowest                    // the most negative, if there are negative values
	Ascending                 // uniform, then sorted
	Descending                // uniform, then sorted and reversed
	Alternating               // the lowest and the highest in turn
	Equal                     // one value for a whole array
	FewValues                 // a handful of values, in random order
)

// Tree is the shape of a tree, or of the tree from which a graph starts.
type Tree uint8

// The shapes of a tree.
const (
	AnyTree Tree = iota
	Path
	Star
	RandomTree
)

// labels is the order of a tree's vertex numbers. A path starts at vertex 1, so that it is deepest from that root.
func (s Style) labels() Values {
	if s.Tree == Path {
		return Ascending
	}
	return s.Values
}

// longSequence is the length from which Style.OneOff applies.
const longSequence = 32

// valuesFor is the style's Values as they apply to v. Once a few tries have failed, any values will do.
func (p *picker) valuesFor(v *format.Var) Values {
	values, info := p.request.Style.Values, &p.vars[v.Slot]
	switch {
	case info.size || !p.keepsStyle:
		return Varied
	case values == Highest && info.rangeEnd != nil:
		return Lowest
	case values != Highest && values != Varied && info.queryRange: // the pattern is for the values that they ask about
		return Random
	}
	return values
}

// pickStyled proposes a single value for v, in a style other than Varied.
func (p *picker) pickStyled(v *format.Var, window solve.Range, values Values) int64 {
	if members := membersIn(v, window); len(members) > 0 {
		return members[p.styledValue(solve.Range{Lo: 0, Hi: int64(len(members) - 1)}, values)]
	}
	if p.request.Max && p.vars[v.Slot].limitsOthers {
		values = Highest
	}
	return p.styledValue(window, values)
}

func (p *picker) styledValue(window solve.Range, values Values) int64 {
	if values != Highest && values != Lowest {
		return p.random.uniform(window)
	}
	var distance uint64
	if !p.firstSubCase {
		distance = p.random.logUniform(max(window.Width()/16, min(window.Width(), 1)))
	}
	if values == Highest {
		return falling.beyond(window, distance)
	}
	return rising.beyond(window, distance)
}

// fillStyled fills sequence from window, in a style other than Varied.
func (p *picker) fillStyled(sequence []int64, window solve.Range, values Values) {
	const handful = 6
	r := &p.random
	switch values {
	case Alternating:
		ends := [...]int64{p.styledValue(window, Lowest), p.styledValue(window, Highest)}
		fillWith(sequence, func(i int) int64 { return ends[i%2] })
	case Equal, FewValues:
		few := make([]int64, 1)
		if values == FewValues {
			few = make([]int64, 2+r.below(handful-1))
		}
		fillWith(few, func(int) int64 { return r.uniform(window) })
		fillWith(sequence, func(int) int64 { return choose(r, few...) })
	default:
		fillWith(sequence, func(int) int64 { return p.styledValue(window, values) })
	}
	if values == Ascending || values == Descending {
		arrange(r, sequence, values)
	}
	if p.request.Style.OneOff && len(sequence) >= longSequence && window.Width() > 0 {
		odd := &sequence[r.below(len(sequence))]
		if *odd == window.Hi {
			*odd--
		} else {
			*odd++
		}
	}
}

// arrange puts a sequence in the order that a style other than Varied asks for. Most ask for none, and shuffle it.
func arrange(r *random, sequence []int64, values Values) {
	switch values {
	case Ascending:
		sortByTrend(sequence, rising)
	case Descending:
		sortByTrend(sequence, falling)
	case Alternating:
		sorted := slices.Sorted(slices.Values(sequence))
		for i := range sequence {
			sequence[i] = [...]int64{sorted[i/2], sorted[len(sorted)-1-i/2]}[i%2]
		}
	default:
		shuffle(r, sequence)
	}
}

// fillStyledText is fillStyled for the characters of a string.
func (p *picker) fillStyledText(text []byte, alphabet string, values Values) {
	letters := make([]int64, len(text))
	p.fillStyled(letters, solve.Range{Lo: 0, Hi: int64(len(alphabet) - 1)}, values)
	for i, letter := range letters {
		text[i] = alphabet[letter]
	}
}

// Traits says which styles can make a difference to a format's inputs.
type Traits struct {
	Sizes     []string // the single values that are lengths or counts, for Style.Longest
	Grows     bool     // Request.Size matters
	Sequences bool     // there is an array, a column or a string that is not part of a tree or a graph
	Values    bool     // there is a value or a character that is neither a size, nor part of a permutation or a tree
	Trees     bool     // there is a tree, a graph or an array of parents
}

// Traits describes the format.
func (g *Generator) Traits() Traits {
	t := Traits{Grows: len(g.sizes) > 0}
	for _, v := range g.spec.Vars {
		info := &g.vars[v.Slot]
		isTree := info.graph != nil || info.values.boundByPosition
		t.Trees = t.Trees || isTree
		t.Values = t.Values || v.Kind == format.String || !isTree && !info.size && !info.perm && v != g.spec.Count
		t.Sequences = t.Sequences || !isTree && (!v.Scalar() || v.Kind == format.String)
		if slices.Contains(g.sizes, v) && v.Scalar() && !g.isDetermined(v) {
			t.Sizes = append(t.Sizes, v.Name)
		}
	}
	return t
}

// isDetermined reports whether a scalar is a constant, or follows from earlier ones, as in len(S) = N.
func (g *Generator) isDetermined(v *format.Var) bool {
	return g.initial.Slot(v.Slot).Single() || slices.ContainsFunc(g.spec.Rules, func(rule *format.Rule) bool {
		vars := g.spec.VarsIn(rule.Slots())
		return rule.Relation == expr.Equal && len(vars) > 1 && lastOf(vars) == v
	})
}
