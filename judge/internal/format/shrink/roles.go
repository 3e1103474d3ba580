package shrink

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// roles is what the constraints say about how each var may be changed. The slices are indexed by slot.
type roles struct {
	solver      *solve.Solver          // holds the range of each var
	size        []bool                 // it is a count or a length, which changes only by a cut
	renumbered  []bool                 // it is a permutation or an edge's end, which changes only by renumbering
	bounded     []map[*format.Var]bool // the vars that it is an upper bound of, directly or not
	related     format.Partition       // groups the vars that are compared with each other
	distinctAll []bool                 // it is a matrix with no repeats, whose values are not positions even if a size bounds them
	indexed     []bool                 // an indexed rule reads its elements
	parents     []bool                 // it is an array or column that its positions bound, so its values are taken to be positions
}

func findRoles(spec *format.Spec) roles {
	n := len(spec.Vars)
	r := roles{
		solver: solve.New(spec.Slots()), related: format.NewPartition(n), bounded: make([]map[*format.Var]bool, n),
		size: make([]bool, n), renumbered: make([]bool, n), distinctAll: make([]bool, n), indexed: make([]bool, n), parents: make([]bool, n),
	}
	r.solver.ApplyAll(format.Constraints(spec.AllRules()))
	for _, v := range spec.Vars {
		r.size[v.Slot] = v.IsCount || v.Kind == format.String
		r.bounded[v.Slot] = map[*format.Var]bool{}
	}
	for _, p := range spec.Properties {
		for _, v := range p.Vars {
			r.distinctAll[v.Slot] = r.distinctAll[v.Slot] || p.Name == format.DistinctAll
			r.renumbered[v.Slot] = r.renumbered[v.Slot] || p.Name == format.Perm || p.Vertices != nil
		}
		for _, v := range spec.VarsIn(p.Vertices.Slots()) {
			r.size[v.Slot] = true
		}
	}
	for _, rule := range spec.Rules {
		r.relate(spec.VarsIn(rule.Left.Slots()), rule.Relation, spec.VarsIn(rule.Right.Slots()))
	}
	for _, rule := range spec.Indexed {
		for _, e := range rule.Elements {
			v := e.Var
			r.indexed[v.Slot] = true
			r.parents[v.Slot] = r.parents[v.Slot] || rule.IsBoundByPosition() && len(v.Axes()) == 1 && !v.Optional()
			r.related.Join(v.Slot, rule.Elements[0].Var.Slot)
		}
	}
	for _, middle := range spec.Vars { // if N bounds R and R bounds L, then N bounds L
		for _, bounded := range r.bounded {
			if bounded[middle] {
				maps.Copy(bounded, r.bounded[middle.Slot])
			}
		}
	}
	return r
}

// relate records what one rule says about the vars on its two sides.
func (r *roles) relate(left []*format.Var, relation expr.Relation, right []*format.Var) {
	for _, a := range left {
		for _, b := range right {
			switch {
			case relation == expr.Unequal:
				continue
			case relation != expr.Equal:
				r.bounded[b.Slot][a] = true
			case a.Kind == format.String || b.Kind == format.String: // len(S) = N
				r.size[a.Slot], r.size[b.Slot] = true, true
			}
			r.related.Join(a.Slot, b.Slot)
		}
	}
}

// free reports whether v's values can be changed by themselves.
func (r *roles) free(v *format.Var) bool { return !r.size[v.Slot] && !r.renumbered[v.Slot] }

// itemsBefore is how many of the items that v's count numbers come before v's first element: 1 for P[2..N], whose
// first is about item 2 of N. So it is for the parents in `N-1 lines: P`.
func (r *roles) itemsBefore(v *format.Var) int {
	_, constant := v.SequenceLen().CutConstant()
	if v.First == 1 && !r.parents[v.Slot] {
		return 0
	}
	return int(min(max(0, -constant), math.MaxInt32))
}

// target is the value that v shrinks towards: the allowed one nearest zero.
func (r *roles) target(v *format.Var) int64 { return r.solver.Slot(v.Slot).Nearest(0) }

// values returns all of v's values in c. Writing to the result changes c.
func values(c *format.SubCaseValues, v *format.Var) []int64 {
	if v.Scalar() {
		return c.Slots[v.Slot : v.Slot+1]
	}
	return c.Series[v.Slot].Values
}

func distance(a, b int64) uint64 { return uint64(max(a, b) - min(a, b)) }

// weight measures an input. Weights are compared field by field, and every step must lower it, so shrinking ends.
type weight struct {
	subCases, items uint64  // items counts rows, values and characters
	sumHigh, sumLow uint64  // the 128-bit sum of all magnitudes
	squares         float64 // the sum of their squares, which prefers 2 3 to 1 4, so that a bound on them can then be lowered
}

func (w weight) less(o weight) bool {
	return cmp.Or(cmp.Compare(w.subCases, o.subCases), cmp.Compare(w.items, o.items),
		cmp.Compare(w.sumHigh, o.sumHigh), cmp.Compare(w.sumLow, o.sumLow), cmp.Compare(w.squares, o.squares)) < 0
}

func (w *weight) add(magnitude uint64) {
	var carry uint64
	w.sumLow, carry = bits.Add64(w.sumLow, magnitude, 0)
	w.sumHigh += carry
	w.squares += float64(float64(magnitude) * float64(magnitude)) // the conversion stops a platform from fusing the two
	w.items++
}

func (s *shrinker) weigh(cases []*format.SubCaseValues) weight {
	w := weight{subCases: uint64(len(cases))}
	for _, c := range cases {
		for _, b := range s.spec.Blocks {
			w.items += uint64(c.Rows(b))
			for _, v := range b.Vars {
				for _, value := range values(c, v) {
					w.add(distance(value, 0))
				}
				for _, text := range c.Series[v.Slot].Text {
					for _, letter := range text {
						w.add(uint64(strings.IndexByte(v.Alphabet, letter)))
					}
				}
			}
		}
	}
	return w
}
