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

// compiler turns a syntax tree into a Spec. It keeps only its first error. After that its methods return
// placeholder values, so most callers need not check for an error.
type compiler struct {
	*Spec
	at         syntax.Origin // the statement being compiled
	err        error
	foldSlots  map[string]int // the slots of folds and totals by key, so that equal ones share a slot
	fillCounts []func()       // see declareCount
}

// compile builds a Spec and its groups. The first mainCount constraints are the format's own. The rest come from
// a [group] or from --where, and may not change a type or describe the output.
func compile(source *syntax.File, mainCount int) (*Spec, error) {
	c := &compiler{Spec: &Spec{source: source, output: expr.Number(1), groups: map[string]*Spec{}}, foldSlots: map[string]int{}}
	for _, line := range source.Layout {
		c.declareLine(line)
	}
	for i, constraint := range source.Constraints {
		c.declareKind(constraint, i < mainCount)
	}
	for _, fill := range c.fillCounts {
		fill()
	}
	for i, constraint := range source.Constraints {
		if constraint.Output {
			c.setOutput(constraint, source.Constraints[min(i, mainCount):mainCount])
		} else if c.err == nil {
			c.addConstraint(constraint)
		}
	}
	for _, group := range source.Groups {
		if c.err == nil {
			c.groups[group.Name], c.err = c.narrow(group.Constraints, nil)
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

// lookup finds the Var that e names. For A_i it returns A and the subscript "i". It returns nil if it fails.
func (c *compiler) lookup(e *syntax.Expr) (v *Var, subscript string) {
	if e.Kind != syntax.Name {
		c.fail("%s is not a name; give a name from the layout there", e.Source)
		return nil, ""
	}
	name := e.Text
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

// cutSubscript splits A_i, A_{i,j} or Aᵢ into A and the letters of its subscript. Any other name is returned whole.
func cutSubscript(name string) (base, subscript string) {
	name = strings.NewReplacer("ᵢⱼ", "_ij", "ᵢ", "_i", "ⱼ", "_j").Replace(name)
	i := strings.LastIndex(name, "_")
	subscript = strings.NewReplacer("{", "", "}", "", ",", "", " ", "").Replace(name[i+1:])
	if i < 0 || subscript == "" || strings.Trim(subscript, "ijk") != "" {
		return name, ""
	}
	return name[:i], subscript
}

// setOutput compiles an output statement. rest is the main constraints from this one on, or empty if it is not one.
func (c *compiler) setOutput(constraint *syntax.Constraint, rest []*syntax.Constraint) {
	c.at = constraint.Origin
	if len(rest) == 0 || slices.ContainsFunc(rest[1:], func(other *syntax.Constraint) bool { return other.Output }) {
		c.fail("the output is described once, above any [group]; remove `%s`", c.at.Text)
	}
	c.output, c.outputOrigin = nil, c.at
	if constraint.Lines == nil {
		return
	}
	s := c.newScope()
	c.output = s.integer(constraint.Lines)
	if len(s.over) > 0 || s.usesTotal {
		c.fail("%s is not one number for each sub-case; use a single value, sum or count", constraint.Lines.Source)
	}
	slots := c.output.Slots()
	for _, fold := range slices.Backward(c.Folds) {
		if slices.Contains(slots, fold.Slot) {
			slots = append(slots, fold.Term.Slots()...)
		}
	}
	for _, v := range c.VarsIn(slots) {
		v.inOutput = true
	}
}
