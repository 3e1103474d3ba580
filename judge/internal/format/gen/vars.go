package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
)

// varInfo is what the generator knows about a var before it draws anything.
type varInfo struct {
	load                   *expr.Expr  // reads its slot
	size                   bool        // it is a length or a count, or a total adds it up
	limitsOthers           bool        // it is the N of X <= N, where X comes later
	rangeEnd               *format.Var // R, if it is the L of L <= R, where R comes later
	queryRange             bool        // it is the L or the R of a range of positions, in a format that also has other sequences
	position               bool        // it is in a chain such as L <= R <= N, and N is small enough to be a length
	sorted, distinct, perm bool
	sortAfterwards         bool         // it is sorted, but a limit on its sum may push its values out of order
	graph                  *graph       // if it is one end of a graph's edges
	loop                   *loop        // if it is an array or a matrix
	distinctOverRows       bool         // no value repeats in the whole matrix
	tuples                 *tuples      // if it is planned as a part of distinct tuples
	sum                    *accumulator // if it is an array or a column, and there is a sum of just its values

	fitted        bool          // an indexed rule reaches its values, perhaps by way of other rules
	followers     []*format.Var // the later arrays and columns that rules tie to it
	values, chars sequenceInfo
	textLinks     []*link  // for the rules that compare its strings with others
	alphabet      alphabet // if it has links for its characters
}

// hasProperty reports whether the var's values must fit together, so that it matters to keep close to their plan.
func (v *varInfo) hasProperty() bool {
	return v.sorted || v.distinct || v.graph != nil || v.tuples != nil || v.fitted
}

// describeVars fills in g.vars and g.sizes.
func (g *Generator) describeVars() {
	s := g.spec
	for _, v := range s.Vars {
		g.vars = append(g.vars, varInfo{load: expr.Load(v.Slot), size: v.IsCount || v.Kind == format.String})
	}
	for _, p := range s.Properties {
		info := &g.vars[p.Vars[0].Slot]
		switch p.Name {
		case format.Sorted:
			info.sorted = true
		case format.Distinct:
			info.distinct = true
		case format.DistinctAll:
			info.distinct, info.distinctOverRows = true, true
		case format.Perm:
			info.distinct, info.perm = true, true
		case format.Tree, format.Simple, format.Connected:
			g.addToGraph(p)
			g.markSizes(p.Vertices.Slots())
		}
	}
	for _, t := range s.Totals {
		g.markSizes(t.Term.Slots())
	}
	isSize := func(v *format.Var) bool { return g.vars[v.Slot].size }
	for _, rule := range s.Rules { // len(S) = N makes N a size
		if rule.Relation == expr.Equal && slices.ContainsFunc(s.VarsIn(rule.Slots()), isSize) {
			g.markSizes(rule.Slots())
		}
	}
	for _, v := range s.Vars {
		if isSize(v) && v != s.Count {
			g.sizes = append(g.sizes, v)
		}
	}
}

// markSizes makes the scalars among slots sizes.
func (g *Generator) markSizes(slots []int) {
	for _, v := range g.spec.VarsIn(slots) {
		if v.Scalar() {
			g.vars[v.Slot].size = true
		}
	}
}

// addToGraph adds p to the graph of its edges. If one of its ends is part of another graph, p is left to chance.
func (g *Generator) addToGraph(p *format.Property) {
	from, to := &g.vars[p.Vars[0].Slot], &g.vars[p.Vars[1].Slot]
	if from.graph == nil && to.graph == nil {
		from.graph = &graph{ends: p.Vars, vertices: p.Vertices}
		to.graph = from.graph
	}
	if from.graph == to.graph {
		from.graph.simple = from.graph.simple || p.Name != format.Connected
		from.graph.connected = from.graph.connected || p.Name != format.Simple
	}
}
