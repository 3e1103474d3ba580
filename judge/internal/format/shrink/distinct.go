package shrink

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
)

// packDistinct closes the gaps between the values of a matrix that has no repeats, if a cut has left some of them
// out of bounds. Moving only those to the bound would make them equal.
func (s *shrinker) packDistinct(c *format.SubCaseValues) {
	for _, v := range s.spec.Vars {
		isBroken := func(rule *format.Rule) bool {
			return slices.Contains(rule.Over, v) && !c.All(rule.Over, func(format.Position) bool { return rule.Holds(c.Slots) })
		}
		if !s.distinctAll[v.Slot] || !s.free(v) || !slices.ContainsFunc(s.spec.Rules, isBroken) {
			continue
		}
		rank(values(c, v))
		for i := range values(c, v) {
			values(c, v)[i] += s.target(v) - 1
		}
	}
}

// lowerTuples moves each of some distinct tuples to the smallest that are free. Lowering one value at a time cannot
// do that if it must pass through a tuple that is in use, as from (1, 3) to (2, 1).
func (s *shrinker) lowerTuples() {
	const maxTuples, triesPerTuple = 32, 3
	for _, p := range s.spec.Properties {
		if p.Name != format.DistinctTuples || slices.ContainsFunc(p.Vars, func(v *format.Var) bool { return !s.free(v) }) {
			continue
		}
		for i := range s.cases {
			var positions []format.Position
			s.cases[i].Clone().All(p.Vars, func(at format.Position) bool {
				positions = append(positions, at)
				return len(positions) < maxTuples
			})
			for _, at := range positions {
				for _, tuple := range s.freeTuples(s.cases[i].Clone(), p.Vars, triesPerTuple) {
					if s.tryEdit(i, func(c *format.SubCaseValues) bool { return setTuple(c, p.Vars, at, tuple) }) {
						break
					}
				}
			}
		}
	}
}

func setTuple(c *format.SubCaseValues, vars []*format.Var, at format.Position, tuple []int64) bool {
	for i, v := range vars {
		values(c, v)[c.Index(v, at)] = tuple[i]
	}
	return true
}

// freeTuples lists up to n tuples that c does not have and that the rules allow, those nearest the targets first.
// It uses c's slots.
func (s *shrinker) freeTuples(c *format.SubCaseValues, vars format.Domain, n int) [][]int64 {
	const maxSeen = 512
	current := func() (tuple []int64) {
		for _, v := range vars {
			tuple = append(tuple, c.Slots[v.Slot])
		}
		return tuple
	}
	used := map[string]bool{}
	c.All(vars, func(format.Position) bool {
		used[fmt.Sprint(current())] = true
		return true
	})
	breaks := func(rule *format.Rule) bool {
		return len(rule.Over) > 0 && vars.ContainsAll(rule.Over) && !rule.Holds(c.Slots)
	}
	for _, v := range vars {
		c.Slots[v.Slot] = s.target(v)
	}
	var found [][]int64
	queue, seen := [][]int64{current()}, map[string]bool{fmt.Sprint(current()): true}
	for ; len(queue) > 0 && len(found) < n && len(seen) < maxSeen; queue = queue[1:] {
		for i, v := range vars {
			c.Slots[v.Slot] = queue[0][i]
			for _, op := range [...]expr.Op{expr.Add, expr.Sub} {
				next := slices.Clone(queue[0])
				next[i] = s.solver.Slot(v.Slot).Nearest(expr.Clipped(op, next[i], 1))
				if key := fmt.Sprint(next); !seen[key] {
					queue, seen[key] = append(queue, next), true
				}
			}
		}
		if !used[fmt.Sprint(queue[0])] && !slices.ContainsFunc(s.spec.Rules, breaks) {
			found = append(found, queue[0])
		}
	}
	return found
}
