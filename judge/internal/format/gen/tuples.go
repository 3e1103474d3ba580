package gen

import (
	"cmp"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// tuples is the vars of distinct((X, Y)), which are planned together.
type tuples struct {
	vars  []*format.Var       // in the order of the input
	rules []*solve.Constraint // those that each tuple must meet by itself, such as X < Y
}

// makeTuples finds the tuples that need planning. Those of a graph are planned as its edges. Any that share a var
// with smaller ones, or whose vars are on different rows, are left to chance.
func (g *Generator) makeTuples(rules []*format.Rule) {
	properties := slices.DeleteFunc(slices.Clone(g.spec.Properties), func(p *format.Property) bool { return p.Name != format.DistinctTuples })
	slices.SortStableFunc(properties, func(a, b *format.Property) int { return len(a.Vars) - len(b.Vars) })
	for _, p := range properties {
		t := &tuples{vars: slices.SortedFunc(slices.Values(p.Vars), func(a, b *format.Var) int { return a.Slot - b.Slot })}
		if graph := g.vars[t.vars[0].Slot].graph; graph != nil {
			graph.directed = graph.directed || slices.Equal(graph.ends, t.vars)
		}
		if slices.ContainsFunc(t.vars, func(v *format.Var) bool { return !g.isFreeForTuples(v, p.Vars) }) {
			continue
		}
		for _, rule := range rules {
			isOther := func(v *format.Var) bool { return !slices.Contains(t.vars, v) }
			if len(rule.Over) > 0 && !rule.GivesRange() && !slices.ContainsFunc(rule.Over, isOther) {
				t.rules = append(t.rules, rule.ForOneElement())
			}
		}
		for _, v := range t.vars {
			g.vars[v.Slot].tuples = t
		}
	}
}

// isFreeForTuples reports whether nothing else plans v, and every row that has v has the rest of its tuple.
func (g *Generator) isFreeForTuples(v *format.Var, tuple format.Domain) bool {
	info := &g.vars[v.Slot]
	isApart := func(shape format.Shape) bool { return slices.Contains(shape.Vars, v) && !tuple.Within(shape) }
	return !info.distinct && info.graph == nil && info.tuples == nil &&
		(!slices.ContainsFunc(tuple, (*format.Var).Optional) || !slices.ContainsFunc(v.Block.Shapes, isApart))
}

// tuplePlanner plans different tuples that meet their rules.
type tuplePlanner struct {
	*planner
	parts   []*format.Var // the vars of the tuples
	rules   []*solve.Constraint
	values  *valueDrawer
	windows []solve.Range // by var
	listed  [][]int64     // the first of the tuples within the windows, in ascending order
	effort  int           // how many more values list may try
}

// planTuples plans n tuples. If there are few more than that, it lists them all and chooses among them.
// Otherwise chance soon finds a new one. It is false if there are too few.
func (p *planner) planTuples(t *tuples, n int, l *loop, values *valueDrawer) bool {
	const spare, effortPerTuple = 16, 16
	tp := &tuplePlanner{planner: p, parts: t.vars, rules: t.rules, values: values}
	for _, v := range t.vars {
		p.plan(v, n, l, nil)
		tp.windows = append(tp.windows, p.picker.window(v))
	}
	enough, complete := 2*n+spare, false
	for {
		tp.listed, tp.effort = tp.listed[:0], enough*effortPerTuple
		complete = tp.list(nil, enough)
		if !complete || len(tp.listed) >= n {
			break
		}
		if !tp.widenWindows() {
			p.limitLength(t.vars[0].SequenceLen(), len(tp.listed))
			return false
		}
	}
	chosen := tp.listed
	if complete || p.random.oneIn(8) && len(chosen) >= n {
		shuffle(&p.random, chosen)
	} else {
		chosen = tp.sample(n)
	}
	if len(chosen) < n {
		return false
	}
	tp.store(chosen[:n])
	return true
}

// list appends the tuples that start with prefix, and is false if it stopped early: at enough, or for lack of effort.
func (p *tuplePlanner) list(prefix []int64, enough int) bool {
	if len(prefix) == len(p.parts) {
		p.listed = append(p.listed, slices.Clone(prefix))
		return len(p.listed) < enough
	}
	v := p.parts[len(prefix)]
	r, mark := p.solver.Slot(v.Slot).Intersect(p.windows[len(prefix)]), p.solver.Mark()
	for i := uint64(0); !r.Empty() && i <= r.Width(); i++ {
		p.effort--
		value := r.Lo + int64(i)
		goOn := !p.solver.Try(p.vars[v.Slot].load, solve.Point(value), p.rules) || p.list(append(prefix, value), enough)
		p.solver.Undo(mark)
		if !goOn || p.effort < 0 {
			return false
		}
	}
	return true
}

// widenWindows doubles the windows, and is false if none can grow.
func (p *tuplePlanner) widenWindows() bool {
	grown := false
	for i, v := range p.parts {
		window, all := p.windows[i], p.solver.Slot(v.Slot)
		p.windows[i] = widen(window, 2*int(min(window.Width(), valueLimit)+1), all).Intersect(all)
		grown = grown || p.windows[i] != window
	}
	return grown
}

// sample draws up to n tuples. Each is the one that the vars' own plans give if that is new, or else a random
// one, or at last one of those that are listed.
func (p *tuplePlanner) sample(n int) [][]int64 {
	const randomTries = 4
	chosen, seen := make([][]int64, 0, n), make(map[uint64]bool, n)
	add := func(tuple []int64) bool {
		hash := random{}
		for _, value := range tuple {
			hash.state = hash.next() ^ uint64(value)
		}
		if tuple == nil || seen[hash.state] { // two tuples may share a hash, which only costs another try
			return false
		}
		chosen, seen[hash.state] = append(chosen, tuple), true
		return true
	}
	for row := range n {
		added := add(p.nearest(func(i int) int64 { return p.planned[p.parts[i].Slot][row] }))
		for try := 0; !added && try < randomTries; try++ {
			added = add(p.nearest(func(i int) int64 {
				return p.random.uniform(p.solver.Slot(p.parts[i].Slot).NearestPart(p.windows[i]))
			}))
		}
		for ; !added && len(p.listed) > 0; p.listed = p.listed[1:] {
			added = add(p.listed[0])
		}
		if !added {
			break
		}
	}
	return chosen
}

// nearest fixes each var in turn as near to what is wanted of it as the rules allow. It returns nil if it fails.
func (p *tuplePlanner) nearest(want func(i int) int64) []int64 {
	defer p.solver.Undo(p.solver.Mark())
	tuple := make([]int64, len(p.parts))
	for i, v := range p.parts {
		if !p.values.fix(v, want(i), p.rules) {
			return nil
		}
		tuple[i] = p.solver.Slot(v.Slot).Lo
	}
	return tuple
}

// store makes chosen the plan. It sorts them if a var must be in order, and sometimes if none must.
func (p *tuplePlanner) store(chosen [][]int64) {
	by, direction := 0, choose(&p.random, rising, level, level, level)
	for i, v := range slices.Backward(p.parts) {
		if info := &p.vars[v.Slot]; info.sorted || info.values.trend != level {
			by, direction = i, cmp.Or(info.values.trend, rising)
		}
	}
	if direction != level {
		slices.SortFunc(chosen, func(a, b []int64) int {
			return int(direction) * cmp.Or(cmp.Compare(a[by], b[by]), slices.Compare(a, b))
		})
	}
	for i, v := range p.parts {
		fillWith(p.planned[v.Slot], func(row int) int64 { return chosen[row][i] })
	}
}
