package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// scope compiles the expressions of one rule or fold, and records which values they use.
type scope struct {
	*compiler
	over        Domain
	quoted      []quotedSlot
	subscript   string // the i of A_i, which must be the same throughout
	letterPair  string // the last ij of A_{i,j}
	usesTotal   bool
	usesSubCase bool // some value belongs to one sub-case, unlike T or a total

	indexed           *indexedUses // nil unless it compiles an IndexedRule
	ignoresSubscripts bool         // an indexed scope has shown that they all stand for one position
}

func (c *compiler) newScope() *scope { return &scope{compiler: c} }

func (s *scope) compileExpr(e *syntax.Expr) operand {
	s.parts++
	if s.parts > maxParts {
		s.failTooManyParts()
	}
	if s.err != nil {
		return constant(0)
	}
	switch e.Kind {
	case syntax.Number:
		return s.number(e.Text)
	case syntax.Name:
		return s.name(e)
	case syntax.Quoted:
		return s.character(e)
	case syntax.Rounded:
		return s.compileExpr(s.rounded(e.Args[0], e.Text == `\lceil`, true))
	case syntax.Binomial:
		return s.compileExpr(s.binomial(e))
	case syntax.Aggregate:
		return s.aggregate(e)
	case syntax.Fraction:
		s.fail(`a fraction is not a whole number in %s; round it, as in \lfloor \frac{n}{2} \rfloor, or write n/2`, "`"+s.at.Text+"`")
		return constant(0)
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

// count compiles a number of things. A fraction in it can only be one that comes out whole.
func (s *scope) count(e *syntax.Expr) *expr.Expr {
	s.parts = 0
	return s.integer(s.rounded(e, false, false))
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

// name compiles a name that stands for a number.
func (s *scope) name(e *syntax.Expr) operand {
	if s.isPosition(e) || s.indexed != nil && s.indexed.inCondition && s.isSubscriptLetter(e) {
		return s.position(e)
	}
	if product := s.asProduct(e); product != nil {
		return s.compileExpr(product)
	}
	return s.load(e, false)
}

// load compiles the name of a var. If length is set, the name must be a string and stands for its length.
func (s *scope) load(name *syntax.Expr, length bool) operand {
	v, subscript := s.resolve(name)
	switch {
	case v == nil:
	case length && v.Kind != String:
		s.fail(`%s is not a string; declare it with chars(%[1]s, "a-z")`, v.Name)
	case !length && v.Kind == String && (s.indexed == nil || !s.namesChar(name)):
		s.fail(`%s is a string, not a number; write len(%[1]s) for its length, or compare it with a string, as in %[1]s != "ab"`, v.Name)
	case s.indexed != nil:
		return s.loadIndexed(name, v, subscript, length)
	default:
		s.use(name)
		return s.loadSlot(v.Label(), v.Slot, v.Places)
	}
	return constant(0)
}

// use records that the scope uses all the elements of the var that name refers to.
func (s *scope) use(name *syntax.Expr) {
	v, _ := s.resolve(name)
	if v == nil {
		return
	}
	if !s.ignoresSubscripts {
		s.checkSubscript(name)
	}
	s.usesSubCase = s.usesSubCase || v != s.Count
	if !v.Scalar() && !slices.Contains(s.over, v) {
		s.over = append(s.over, v)
	}
}

// checkSubscript checks that name stands for the same position as the other names of the scope.
func (s *scope) checkSubscript(name *syntax.Expr) {
	v, letters := s.lookup(name)
	if v == nil {
		return
	}
	s.warnOfLetters(name, v, letters, s.letterPair)
	switch len(letters) {
	case 1:
		if s.subscript != "" && s.subscript != letters {
			s.failDifferentPlaces()
		}
		s.subscript = letters
	case 2:
		s.letterPair = letters
	}
}

func (c *compiler) failDifferentPlaces() {
	c.fail("`%s` relates elements at different places; write distinct(A) or distinct((X, Y)) if none repeats, "+
		"or compare neighbours, as in A_i < A_{i+1}", c.at.Text)
}

func (c *compiler) failUnpaired(a, b *Var) {
	c.fail("%s and %s do not pair up element by element; give them one count, or use min, max or sum of one", a.Name, b.Name)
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
		v, subscript := s.find(inside.Text)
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
	op := functionOp(e.Text)
	switch {
	case slices.Contains(syntax.Properties(), e.Text):
		s.fail("%s has no value; put it on a line of its own", e.Source)
	case e.Text == "all":
		s.failMisplacedAll()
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
		return s.fold(e)
	}
	return constant(0)
}

// domain returns the arrays and columns in use as a Domain, and checks that their elements pair up.
func (s *scope) domain() Domain {
	s.over.sort()
	for _, v := range s.over {
		if !pairUp(s.over[0], v) {
			s.failUnpaired(s.over[0], v)
		}
	}
	if len(s.over) > 0 && s.over[0].Optional() && !slices.ContainsFunc(s.over[0].Block.Shapes, s.over.Within) {
		s.fail("no shape has all the names in `%s`; write a constraint for each shape", s.at.Text)
	}
	return s.over
}
