package format

import (
	"cmp"
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// indexedUses is the elements and letters that a scope has met in the expressions of an IndexedRule.
type indexedUses struct {
	elements         []*Element
	letters          map[string]int // their slots
	readLetters      []int          // those that are used as numbers, outside any subscript
	conditionLetters []int          // those that the conditions read
	subCaseLetters   []int          // those on single values, where n_i can only be the n of sub-case i
	inCondition      bool
	hasQuoted        bool
}

func (c *compiler) newIndexedScope() *scope {
	return &scope{compiler: c, indexed: &indexedUses{letters: map[string]int{}}}
}

// newSlot returns a slot for an element or a letter.
func (c *compiler) newSlot() int {
	c.indexedSlots++
	return c.Slots() - 1
}

func (s *scope) letterSlot(letter string) int {
	if _, known := s.indexed.letters[letter]; !known {
		s.indexed.letters[letter] = s.newSlot()
	}
	return s.indexed.letters[letter]
}

// isSubscriptLetter is isPosition within a subscript or a condition. There i and j are letters even if the layout
// declares them, as they always were in A_i. A declared k is usually a number, as in A_1 <= A_k.
func (c *compiler) isSubscriptLetter(e *syntax.Expr) bool {
	return c.isPosition(e) || e.Kind == syntax.Name && (e.Text == "i" || e.Text == "j")
}

// position compiles a letter that is used as a number.
func (s *scope) position(letter *syntax.Expr) operand {
	if s.indexed == nil {
		s.fail("the position %s cannot be used in a count or a sum; use it in a comparison, as in `P_i < i`", letter.Text)
		return constant(0)
	}
	slot := s.letterSlot(letter.Text)
	if s.indexed.inCondition {
		return operand{node: expr.Load(slot)}
	}
	s.indexed.readLetters = append(s.indexed.readLetters, slot)
	return s.loadSlot(letter.Text, slot, 0)
}

// subscripts parses the subscript of a name of v. A bare name stands for A_i, or for A_{i,j} if it is a matrix.
func (c *compiler) subscripts(v *Var, text string) []*syntax.Expr {
	text = cmp.Or(text, "ij"[:len(v.Axes())])
	if text == "" {
		return nil
	}
	written, err := c.source.ParseSubscript(c.at, text)
	if err != nil {
		c.err = cmp.Or(c.err, err)
		return nil
	}
	return written
}

// loadIndexed compiles a name in an IndexedRule. If length is set, it is a string that stands for its length.
func (s *scope) loadIndexed(name *syntax.Expr, v *Var, subscript string, length bool) operand {
	isChar := !length && v.Kind == String
	if v.Scalar() && !isChar && (subscript == "" || len(syntax.Letters(subscript)) == 1) {
		if subscript != "" {
			s.indexed.subCaseLetters = append(s.indexed.subCaseLetters, s.letterSlot(syntax.Letters(subscript)))
		}
		s.usesSubCase = s.usesSubCase || v != s.Count
		return s.loadSlot(v.Label(), v.Slot, v.Places)
	}
	e := s.element(name, v, subscript, isChar)
	if e == nil {
		return constant(0)
	}
	return operand{node: expr.Load(e.Slot), places: v.Places}
}

// element adds an element of v to the scope, unless it has that one already. It returns nil if it fails.
func (s *scope) element(name *syntax.Expr, v *Var, subscript string, isChar bool) *Element {
	along, written := v.Axes(), s.subscripts(v, subscript)
	if isChar {
		along = append(along, CharAxis)
	}
	switch {
	case s.indexed.inCondition:
		s.fail("`%s` has a condition on %s; a condition may use only positions and single values", s.at.Text, name.Source)
	case len(written) == len(along):
	case len(along) == 0 && v.Kind == String:
		s.fail("%s is a character, which has no length; write len(%s) for that of the string", name.Source, v.Name)
	case len(along) == 0:
		s.fail(`%s is a single value, so it has no %s; if it is a string, declare it with chars(%[1]s, "0-9")`, v.Name, name.Source)
	default:
		s.fail("%s has the wrong number of subscripts; write it like %s_%s", name.Source, v.Name, [...]string{1: "i", "{i,j}", "{i,j,k}"}[len(along)])
	}
	if s.err != nil {
		return nil
	}
	e := &Element{Var: v}
	for i, axis := range along {
		e.Subscripts = append(e.Subscripts, s.compileSubscript(name, v, axis, written[i]))
	}
	for _, other := range s.indexed.elements {
		if other.Var == v && slices.EqualFunc(other.Subscripts, e.Subscripts, sameIndex) {
			return other
		}
	}
	e.Slot, s.usesSubCase = s.newSlot(), true
	s.indexed.elements = append(s.indexed.elements, e)
	return e
}

func sameIndex(a, b Subscript) bool { return a.Letter == b.Letter && a.Offset.Key() == b.Offset.Key() }

// compileSubscript compiles one subscript of a name, which is a letter plus an offset, or an offset alone.
func (s *scope) compileSubscript(name *syntax.Expr, v *Var, axis Axis, written *syntax.Expr) Subscript {
	subscript := Subscript{Axis: axis, Letter: Fixed, Offset: expr.Number(0)}
	letter, rest := s.cutLetter(written)
	usesArray := func(e *syntax.Expr) bool {
		used, _ := s.find(e.Text)
		return e.Kind == syntax.Name && used != nil && !used.Scalar()
	}
	if rest.Contains(s.isSubscriptLetter) || rest.Contains(usesArray) {
		s.fail("cannot follow the subscript of %s; write it like i, i+1, 1 or N, or name a validator and a generator in problem.toml", name.Source)
		return subscript
	}
	inner := s.newScope()
	subscript.Offset = inner.integer(rest).Plus(-v.FirstPosition(axis))
	if inner.usesTotal {
		s.fail("the subscript of %s holds a total; use a single value there", name.Source)
	}
	if letter != "" {
		subscript.Letter = s.letterSlot(letter)
		return subscript
	}
	base, index := subscript.Offset.CutConstant()
	lengthBase, length := v.Length(axis).CutConstant()
	if base == nil && index < 0 || axis != CharAxis && base.Key() == lengthBase.Key() && index >= length {
		s.fail("%s is outside %s, whose positions start at %d; correct the subscript, or give the positions as in A[0..N-1]", name.Source, v.Name, v.FirstPosition(axis))
	}
	return subscript
}

// cutLetter splits a subscript such as i+1 into its letter and the rest, 0+1. If no letter is added in it, letter is "".
func (c *compiler) cutLetter(e *syntax.Expr) (letter string, rest *syntax.Expr) {
	if c.isSubscriptLetter(e) {
		return e.Text, literal(0)
	}
	if e.Kind != syntax.Binary || e.Text != "+" && e.Text != "-" {
		return "", e
	}
	letter, rest = c.cutLetter(e.Args[0])
	if letter == "" && e.Text == "+" {
		letter, rest = c.cutLetter(e.Args[1])
		return letter, operation("+", e.Args[0], rest)
	}
	return letter, operation(e.Text, rest, e.Args[1])
}
