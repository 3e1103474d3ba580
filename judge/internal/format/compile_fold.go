package format

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// functionOp is the operation with which a function combines its values.
func functionOp(function string) expr.Op {
	return map[string]expr.Op{"min": expr.Min, "max": expr.Max, "sum": expr.Add, "count": expr.Add}[function]
}

// fold compiles sum, count, min or max over the elements of a sub-case.
func (s *scope) fold(call *syntax.Expr) operand {
	inner, term, op := s.newScope(), constant(1), functionOp(call.Text)
	if call.Text == "count" {
		inner.use(call.Args[0])
	} else {
		term = inner.compileExpr(call.Args[0])
	}
	if len(inner.over) == 0 || inner.usesTotal {
		s.fail("%s needs an array or a column; for a sum over the file, write total(%s)", call.Source, call.Args[0].Source)
		return constant(0)
	}
	s.usesSubCase = true
	inner.checkSameStart()
	return s.loadSlot(call.Source, s.addFold(&s.Folds, op, s.toExpr(term), inner.domain()), term.places)
}

// total compiles total(x). If x has elements, it means total(sum(x)).
func (s *scope) total(call *syntax.Expr) operand {
	inner := s.newScope()
	x := inner.compileExpr(call.Args[0])
	if inner.usesTotal {
		s.fail("%s holds another total; remove one of them", call.Source)
	}
	inner.checkSameStart()
	term := s.toExpr(x)
	if len(inner.over) > 0 {
		term = expr.Load(s.addFold(&s.Folds, expr.Add, term, inner.domain()))
	}
	s.usesTotal = true
	slot := s.addFold(&s.Totals, expr.Add, term, nil)
	if newest := s.Totals[len(s.Totals)-1]; newest.Label == "" {
		newest.Label, newest.Places = call.Source, x.places
	}
	return s.loadSlot(call.Source, slot, x.places)
}

// checkSameStart fails if a fold would pair elements that have different positions.
func (s *scope) checkSameStart() {
	for _, v := range s.over {
		if v.First != s.over[0].First {
			s.fail("%s and %s start at different positions; give them the same ones, or sum each by itself", s.over[0].Name, v.Name)
		}
	}
}

// addFold appends a fold to c.Folds or c.Totals, unless an equal one is there already, and returns its slot.
func (c *compiler) addFold(list *[]*Fold, op expr.Op, term *expr.Expr, over Domain) int {
	key := term.Key()
	if len(over) > 0 {
		key = fmt.Sprint(op, over[0].Slot, key)
	}
	if _, known := c.foldSlots[key]; !known {
		c.foldSlots[key] = c.Slots()
		*list = append(*list, &Fold{Origin: c.at, Slot: c.Slots(), Op: op, Term: term, Over: over})
	}
	return c.foldSlots[key]
}

// aggregate compiles \sum, \min or \max. A term with subscripts is folded over one sub-case, as in \sum a_i.
// Any other sum is over the file, as in \sum n.
func (s *scope) aggregate(e *syntax.Expr) operand {
	term, limits := e.Args[0], e.Conditions
	for term.Kind == syntax.Aggregate && term.Text == e.Text && len(limits) > 0 && len(term.Conditions) > 0 && !s.isOverSubCases(limits) {
		term, limits = term.Args[0], slices.Concat(limits, term.Conditions)
	}
	hasElements := func(name *syntax.Expr) bool {
		v, subscript := s.find(name.Text)
		return name.Kind == syntax.Name && v != nil && !v.Scalar() && (subscript != "" || s.Count == nil || len(limits) > 0)
	}
	folded := callOf(e.Text, term)
	folded.Source = e.Source
	switch {
	case e.Text == "sum" && (s.isOverSubCases(limits) || len(limits) == 0 && !term.Contains(hasElements)):
		return s.total(folded)
	case len(limits) > 0:
		s.checkLimits(e, term, limits)
	}
	return s.fold(folded)
}

// isOverSubCases reports whether limits run from 1 to T.
func (s *scope) isOverSubCases(limits []syntax.Comparison) bool {
	if s.Count == nil || len(limits) != 2 {
		return false
	}
	from, to := limits[0], limits[1]
	return from.Left.Text == "1" && from.Relation == "<=" && to.Relation == "<=" && to.Right.Text == s.Count.Name
}

// checkLimits fails unless the limits of the aggregate e take in every element of its term.
func (s *scope) checkLimits(e, term *syntax.Expr, limits []syntax.Comparison) {
	trial := s.newIndexedScope()
	trial.compileExpr(term)
	whole := len(trial.conditions(limits)) == 0 && len(trial.indexed.elements) > 0 && trial.indexed.pairUp()
	for _, letter := range trial.indexed.elementLetters() {
		whole = whole && slices.Contains(trial.indexed.conditionLetters, letter)
	}
	if !whole {
		s.fail("%s does not run over all the elements of an array or column; only such a %s can be written, as in %[2]s(A)", e.Source, e.Text)
	}
}
