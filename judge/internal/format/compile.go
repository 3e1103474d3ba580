package format

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

const (
	maxVars  = 128
	maxRules = 1000 // comparisons and properties, after lists are expanded
)

// compiler turns a syntax tree into a Spec. Its first error sticks; after one, results are placeholders.
type compiler struct {
	*Spec
	at      syntax.Origin // the statement in hand
	err     error
	derived map[string]int // the slots of folds and totals, so that equal ones share
}

// compile builds a Spec and its groups. Constraints after the leading ones, main, may only narrow.
func compile(source *syntax.File, main []*syntax.Constraint) (*Spec, error) {
	c := &compiler{Spec: &Spec{source: source, output: expr.Number(1)}, derived: map[string]int{}}
	for _, line := range source.Layout {
		c.declareLine(line)
	}
	c.Slots = len(c.Vars)
	for i, constraint := range source.Constraints {
		c.declareKind(constraint, i < len(main))
	}
	c.measureLayout()
	for i, constraint := range source.Constraints {
		if constraint.Output {
			c.setOutput(constraint, main[min(i, len(main)):])
		} else if c.err == nil {
			c.addConstraint(constraint)
		}
	}
	for _, group := range source.Groups {
		if c.err == nil {
			var narrowed *Spec
			narrowed, c.err = c.narrow(group.Constraints, nil)
			c.groups = append(c.groups, narrowed)
		}
	}
	if c.err != nil {
		return nil, c.err
	}
	return c.Spec, nil
}

func (c *compiler) fail(format string, args ...any) {
	if c.err == nil {
		c.err = c.at.Errorf(format, args...)
	}
}

// lookup finds the Var that a name means, and the subscript that the name carries.
func (c *compiler) lookup(name string) (v *Var, subscript string) {
	if v := findVar(c.Vars, name); v != nil {
		return v, ""
	}
	base, subscript := cutSubscript(name)
	if v := findVar(c.Vars, base); v != nil {
		return v, subscript
	}
	if base, _, ok := strings.Cut(name, "_"); ok && findVar(c.Vars, base) != nil {
		c.fail("cannot pick out %s; write %s_i for every element, or use sorted(%[2]s) or distinct(%[2]s)", name, base)
	}
	var names []string
	for _, v := range c.Vars {
		names = append(names, v.Name)
	}
	c.fail("the layout has no %s; %s", name, suggest.Remedy(name, names))
	return nil, ""
}

func findVar(vars []*Var, name string) *Var {
	if i := slices.IndexFunc(vars, func(v *Var) bool { return v.Name == name }); i >= 0 {
		return vars[i]
	}
	return nil
}

// cutSubscript takes the indexes off A_i, A_{i,j} and Aᵢ.
func cutSubscript(name string) (base, subscript string) {
	name = strings.NewReplacer("ᵢⱼ", "_ij", "ᵢ", "_i", "ⱼ", "_j").Replace(name)
	i := strings.LastIndex(name, "_")
	subscript = strings.NewReplacer("{", "", "}", "", ",", "", " ", "").Replace(name[i+1:])
	if i < 0 || subscript == "" || strings.Trim(subscript, "ijk") != "" {
		return name, ""
	}
	return name[:i], subscript
}

// setOutput compiles an output statement; rest is the main constraints from it on.
func (c *compiler) setOutput(constraint *syntax.Constraint, rest []*syntax.Constraint) {
	c.at = constraint.Origin
	if len(rest) == 0 || slices.ContainsFunc(rest[1:], func(other *syntax.Constraint) bool { return other.Output }) {
		c.fail("the output is described once, above any [group]; remove `%s`", c.at.Text)
	}
	c.output = nil
	if constraint.Lines == nil {
		return
	}
	s := c.newScope()
	c.output = s.integer(constraint.Lines)
	if len(s.over) > 0 || s.totals {
		c.fail("%s is not one number for each sub-case; use a single value, sum or count", constraint.Lines.Source)
	}
	slots := c.output.Slots()
	for _, fold := range slices.Backward(c.Folds) {
		if slices.Contains(slots, fold.Slot) {
			slots = append(slots, fold.Term.Slots()...)
		}
	}
	for _, v := range c.Vars {
		v.inOutput = slices.Contains(slots, v.Slot)
	}
}
