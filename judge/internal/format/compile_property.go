package format

import (
	"slices"

	"cpjudge/judge/internal/format/syntax"
)

func (c *compiler) addProperty(call *syntax.Expr) {
	arg := call.Args[0]
	switch {
	case call.Text == Tree || call.Text == Simple || call.Text == Connected:
		c.addGraph(call)
	case call.Text == Distinct && len(call.Args) > 1:
		c.adviseOnDistinct(call.Args)
	case call.Text == Distinct && arg.Kind == syntax.Tuple:
		c.addDistinctTuples(arg)
	case call.Text == Distinct && arg.Kind == syntax.Call && arg.Text == "all":
		c.addDistinctAll(arg)
	case call.Text == Perm || call.Text == Distinct || call.Text == Sorted:
		c.addToSequences(call.Text, call.Args)
	}
	c.checkRuleLimit()
}

// addToSequences gives each of the named arrays or columns a property.
func (c *compiler) addToSequences(property string, names []*syntax.Expr) {
	if slices.ContainsFunc(names, func(e *syntax.Expr) bool { return e.Kind == syntax.Call && e.Text == "all" }) {
		c.failMisplacedAll()
	}
	for _, v := range c.named(names) {
		wrongKind := v.Kind == String && property != Distinct || v.Kind == Real && property == Perm
		if v.Scalar() && v.Kind == String && property == Sorted {
			c.fail("sorted does not apply to a string; write `%s_i <= %[1]s_{i+1}` for its characters", v.Name)
		}
		if v.Scalar() || wrongKind {
			c.fail("%s does not apply to %s; give it an array or a column of integers", property, v.Name)
		}
		c.Properties = append(c.Properties, &Property{Origin: c.at, Name: property, Vars: []*Var{v}})
	}
}

func (c *compiler) addGraph(call *syntax.Expr) {
	s := c.newScope()
	vertices, ends := s.integer(call.Args[0]), c.named(call.Args[1:])
	cannotBeEnd := func(v *Var) bool {
		return v.Kind != Integer || v.Scalar() || v.Matrix() || v.Optional()
	}
	if len(ends) != 2 || ends[0] == ends[1] || slices.ContainsFunc(ends, cannotBeEnd) || !pairUp(ends[0], ends[1]) {
		c.fail("%s takes the number of vertices and two columns of one length; write it like %[1]s(N, U, V)", call.Text)
		return
	}
	for _, slot := range vertices.Slots() {
		if len(s.over) > 0 || slot >= min(ends[0].Slot, ends[1].Slot) {
			c.fail("%s cannot count the vertices; use a single value that comes before the edges", call.Args[0].Source)
		}
	}
	c.Properties = append(c.Properties, &Property{Origin: c.at, Name: call.Text, Vars: ends, Vertices: vertices})
}
