package format

import (
	"slices"

	"cpjudge/judge/internal/format/syntax"
)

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
	c.output = s.count(constraint.Lines)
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
