package gen

import (
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// Range holds every value that v can take, or for a string every length. Some values in it may not be possible.
func (g *Generator) Range(v *format.Var) solve.Range { return g.initial.Slot(v.Slot) }
