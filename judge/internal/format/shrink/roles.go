package shrink

import (
	"math/bits"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// roles is what the constraints say about how each var may be changed. All are by slot.
type roles struct {
	solver   *solve.Solver    // with the range of each
	size     []bool           // it changes only by a cut, along with what it counts
	label    []bool           // a permutation or an end of edges, which changes only by renumbering
	bounded  [][]*format.Var  // the vars that it is an upper bound of, directly or not
	families format.Partition // joins vars that are compared with each other
}

func findRoles(s *format.Spec) roles {
	n := len(s.Vars)
	r := roles{solve.New(s.Slots), make([]bool, n), make([]bool, n), make([][]*format.Var, n), format.NewPartition(n)}
	r.solver.ApplyAll(format.Constraints(s.AllRules()))
	vars := func(e *expr.Expr) []*format.Var {
		return slices.DeleteFunc(slices.Clone(s.Vars), func(v *format.Var) bool { return !slices.Contains(e.Slots(), v.Slot) })
	}
	for _, v := range s.Vars {
		r.size[v.Slot] = v.IsCount || v.Kind == format.String
	}
	for _, p := range s.Properties {
		for _, v := range p.Vars {
			r.label[v.Slot] = r.label[v.Slot] || p.Name == format.Perm || p.Vertices != nil
		}
		for _, v := range vars(p.Vertices) {
			r.size[v.Slot] = true
		}
	}
	for _, rule := range s.Rules {
		r.relate(vars(rule.Left), rule.Relation, vars(rule.Right))
	}
	for _, middle := range s.Vars {
		for slot := range r.bounded {
			if slices.Contains(r.bounded[slot], middle) {
				r.bound(slot, r.bounded[middle.Slot]...)
			}
		}
	}
	return r
}

func (r *roles) relate(left []*format.Var, relation expr.Relation, right []*format.Var) {
	for _, a := range left {
		for _, b := range right {
			switch {
			case relation == expr.Unequal:
				continue
			case relation != expr.Equal:
				r.bound(b.Slot, a)
			case a.Kind == format.String || b.Kind == format.String:
				r.size[a.Slot], r.size[b.Slot] = true, true
			}
			r.families.Join(a.Slot, b.Slot)
		}
	}
}

func (r *roles) bound(slot int, vars ...*format.Var) {
	for _, v := range vars {
		if !slices.Contains(r.bounded[slot], v) {
			r.bounded[slot] = append(r.bounded[slot], v)
		}
	}
}

// free reports whether v's values can be changed by themselves.
func (r *roles) free(v *format.Var) bool { return !r.size[v.Slot] && !r.label[v.Slot] }

// floor is the value that v shrinks towards.
func (r *roles) floor(v *format.Var) int64 { return r.solver.Slot(v.Slot).Nearest(0) }

// values aliases all of v's values in c.
func values(c *format.Case, v *format.Var) []int64 {
	if v.Scalar() {
		return c.Slots[v.Slot : v.Slot+1]
	}
	return c.Series[v.Slot].Values
}

func distance(a, b int64) uint64 { return uint64(max(a, b) - min(a, b)) }

// weight orders inputs: by sub-cases, then rows, values and characters, then the sum of all
// magnitudes in two words. Every step must lower it, so shrinking ends.
type weight [4]uint64

func (w weight) less(other weight) bool { return slices.Compare(w[:], other[:]) < 0 }

func (w *weight) add(magnitude uint64) {
	var carry uint64
	w[3], carry = bits.Add64(w[3], magnitude, 0)
	w[2] += carry
	w[1]++
}

func (k *shrinker) weigh(cases []*format.Case) weight {
	w := weight{uint64(len(cases))}
	for _, c := range cases {
		for _, b := range k.spec.Blocks {
			w[1] += uint64(c.Rows(b))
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
