package format

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// scope compiles the expressions of one rule or fold, and records which values they use.
type scope struct {
	*compiler
	over        Domain
	quoted      []quotedSlot
	subscript   string // the i of A_i, which must be the same throughout
	usesTotal   bool
	usesSubCase bool // some value belongs to one sub-case, unlike T or a total
}

func (c *compiler) newScope() *scope { return &scope{compiler: c} }

func (s *scope) compileExpr(e *syntax.Expr) operand {
	if s.err != nil {
		return constant(0)
	}
	switch e.Kind {
	case syntax.Number:
		return s.number(e.Text)
	case syntax.Name:
		return s.load(e, false)
	case syntax.Bars:
		return s.bars(e.Args[0])
	case syntax.Binary:
		op := map[string]expr.Op{"+": expr.Add, "-": expr.Sub, "*": expr.Mul, "/": expr.Div, "%": expr.Mod, "^": expr.Pow}[e.Text]
		return s.combine(op, s.compileExpr(e.Args[0]), s.compileExpr(e.Args[1]))
	case syntax.Call:
		return s.call(e)
	default:
		s.fail("%s is not a number; use a number, a name or arithmetic on them there", e.Source)
		return constant(0)
	}
}

// integer compiles an expression that must have no decimal places.
func (s *scope) integer(e *syntax.Expr) *expr.Expr {
	x := s.compileExpr(e)
	if x.places > 0 {
		s.fail("%s is a decimal; use an integer there", e.Source)
	}
	return s.toExpr(x)
}

// differences builds an expression for the number of positions at which two tuples differ.
func (s *scope) differences(left, right *syntax.Expr) *expr.Expr {
	count := expr.Number(0)
	for i := range left.Args {
		x, y := s.aligned(s.compileExpr(left.Args[i]), s.compileExpr(right.Args[i]))
		count = expr.New(expr.Add, count, expr.New(expr.Differ, x, y))
	}
	return count
}

// load compiles a name. If length is set, the name must be a string and stands for its length.
func (s *scope) load(name *syntax.Expr, length bool) operand {
	v := s.use(name)
	switch {
	case v == nil:
		return constant(0)
	case length && v.Kind != String:
		s.fail(`%s is not a string; declare it with chars(%[1]s, "a-z")`, v.Name)
	case !length && v.Kind == String:
		s.fail("%s is a string, not a number; write len(%[1]s) for its length", v.Name)
	}
	return s.loadSlot(v.Label(), v.Slot, v.Places)
}

// use looks a name up and records that the scope uses it. It returns nil after an error.
func (s *scope) use(name *syntax.Expr) *Var {
	v, subscript := s.lookup(name)
	if v == nil {
		return nil
	}
	if len(subscript) == 1 {
		if s.subscript != "" && s.subscript != subscript {
			s.fail("`%s` relates elements at different places; use one subscript, or distinct or sorted", s.at.Text)
		}
		s.subscript = subscript
	}
	s.usesSubCase = s.usesSubCase || v != s.Count
	if !v.Scalar() && !slices.Contains(s.over, v) {
		s.over = append(s.over, v)
	}
	return v
}

// loadSlot returns an operand that reads a slot, and records the slot for the rule's error message.
func (s *scope) loadSlot(label string, slot, places int) operand {
	if !slices.ContainsFunc(s.quoted, func(other quotedSlot) bool { return other.slot == slot }) {
		s.quoted = append(s.quoted, quotedSlot{label, slot, places})
	}
	return operand{node: expr.Load(slot), places: places}
}

// bars compiles |x|: a string's length, or a number's absolute value.
func (s *scope) bars(inside *syntax.Expr) operand {
	if inside.Kind == syntax.Name {
		v, subscript := s.lookup(inside)
		switch {
		case v == nil:
		case v.Kind == String:
			return s.load(inside, true)
		case v.Len != nil && subscript == "":
			s.fail("|%s| is unclear for an array; write |%[1]s_i| for absolute values, or bound its count", v.Name)
		}
	}
	x := s.compileExpr(inside)
	return operand{node: expr.New(expr.Abs, s.toExpr(x), nil), places: x.places}
}

func (s *scope) call(e *syntax.Expr) operand {
	functions := []string{"min", "max", "sum", "count", "total", "len"}
	op := map[string]expr.Op{"min": expr.Min, "max": expr.Max, "sum": expr.Add, "count": expr.Add}[e.Text]
	switch {
	case slices.Contains(syntax.Properties(), e.Text):
		s.fail("%s has no value; put it on a line of its own", e.Source)
	case !slices.Contains(functions, e.Text):
		s.fail("there is no function %s; %s", e.Text, suggest.Remedy(e.Text, append(functions, syntax.Properties()...)))
	case len(e.Args) > 1 && (op == expr.Min || op == expr.Max):
		result := s.compileExpr(e.Args[0])
		for _, arg := range e.Args[1:] {
			result = s.combine(op, result, s.compileExpr(arg))
		}
		return result
	case len(e.Args) > 1:
		s.fail("%s takes one argument; write %[1]s(%s), and another for each of the rest", e.Text, e.Args[0].Source)
	case e.Text == "len":
		return s.load(e.Args[0], true)
	case e.Text == "total":
		return s.total(e)
	default:
		return s.fold(e, op)
	}
	return constant(0)
}

// fold compiles sum, count, min or max over the elements of a sub-case.
func (s *scope) fold(call *syntax.Expr, op expr.Op) operand {
	inner, term := s.newScope(), constant(1)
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
	return s.loadSlot(call.Source, s.addFold(&s.Folds, op, s.toExpr(term), inner.domain()), term.places)
}

// total compiles total(x). If x has elements, it means total(sum(x)).
func (s *scope) total(call *syntax.Expr) operand {
	inner := s.newScope()
	x := inner.compileExpr(call.Args[0])
	if inner.usesTotal {
		s.fail("%s holds another total; remove one of them", call.Source)
	}
	term := s.toExpr(x)
	if len(inner.over) > 0 {
		term = expr.Load(s.addFold(&s.Folds, expr.Add, term, inner.domain()))
	}
	s.usesTotal = true
	return s.loadSlot(call.Source, s.addFold(&s.Totals, expr.Add, term, nil), x.places)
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

// domain returns the arrays and columns in use as a Domain, and checks that their elements pair up.
func (s *scope) domain() Domain {
	s.over.sort()
	for _, v := range s.over {
		if !pairUp(s.over[0], v) {
			s.fail("%s and %s do not pair up element by element; give them one count, or use min, max or sum of one", s.over[0].Name, v.Name)
		}
	}
	if len(s.over) > 0 && s.over[0].Optional() && !slices.ContainsFunc(s.over[0].Block.Shapes, s.over.Within) {
		s.fail("no shape has all the names in `%s`; write a constraint for each shape", s.at.Text)
	}
	return s.over
}
