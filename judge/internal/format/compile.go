package format

import (
	"slices"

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
	charSets   map[syntax.Comparison]charSetUse
	lengths    map[*Var][]string // the results of statedLengths
	parts      int               // how many expressions have been compiled for the present comparison or count
}

// compile builds a Spec and its groups. The first mainCount constraints are the format's own. The rest come from
// a [group] or from --where, and may not change a type or describe the output.
func compile(source *syntax.File, mainCount int) (*Spec, error) {
	spec := &Spec{source: source, output: expr.Number(1), groups: map[string]*Spec{}}
	c := &compiler{Spec: spec, foldSlots: map[string]int{}, charSets: map[syntax.Comparison]charSetUse{}, lengths: map[*Var][]string{}}
	for _, line := range source.Layout {
		c.declareLine(line)
	}
	for i, constraint := range source.Constraints {
		c.declareKind(constraint, i < mainCount)
	}
	for i, constraint := range source.Constraints {
		c.declareCharSets(constraint, i < mainCount)
	}
	for _, fill := range c.fillCounts {
		fill()
	}
	for i, constraint := range source.Constraints {
		c.warn(constraint.Warnings...)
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
		if c.err == nil {
			c.warn(c.groups[group.Name].warnings...)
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

// warn records the warnings that are new.
func (c *compiler) warn(warnings ...string) {
	for _, warning := range warnings {
		if !slices.Contains(c.warnings, warning) {
			c.warnings = append(c.warnings, warning)
		}
	}
}
