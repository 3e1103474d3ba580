package format

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// comparesText reports whether both sides are strings or quoted words, and not both are quoted.
func (c *compiler) comparesText(written syntax.Comparison) bool {
	left, right := c.namesString(written.Left), c.namesString(written.Right)
	return left && (right || written.Right.Kind == syntax.Quoted) || right && written.Left.Kind == syntax.Quoted
}

// bothOrders lists the two sides of a comparison, and then the same two swapped.
func bothOrders(written syntax.Comparison) [2][2]*syntax.Expr {
	return [...][2]*syntax.Expr{{written.Left, written.Right}, {written.Right, written.Left}}
}

// adviseOnUndeclaredString refuses X != Y if only one of the two is declared as a string.
func (c *compiler) adviseOnUndeclaredString(written syntax.Comparison) {
	for _, sides := range bothOrders(written) {
		other, _ := c.find(sides[1].Text)
		if written.Relation == "!=" && c.namesString(sides[0]) && sides[1].Kind == syntax.Name && other != nil && other.Kind != String {
			c.fail(`%s is a string, but %s is a number; declare it with chars(%[2]s, "a-z"), or compare it with len(%[1]s)`, sides[0].Source, other.Name)
		}
	}
}

func (s *scope) compareText(rule *IndexedRule, written syntax.Comparison) {
	if written.Relation != "=" && written.Relation != "!=" {
		s.fail("`%s` orders two strings; compare them with = or !=, or compare their lengths or characters", s.at.Text)
	}
	var lengths [2]*expr.Expr
	for i, side := range [...]*syntax.Expr{written.Left, written.Right} {
		if side.Kind == syntax.Quoted {
			rule.Word, lengths[i] = []byte(side.Text), expr.Number(int64(len(side.Text)))
			continue
		}
		v, subscript := s.find(side.Text)
		if e := s.element(side, v, subscript, false); e != nil {
			lengths[i] = expr.Load(e.Slot)
		}
	}
	rule.ComparesText, rule.Comparison = true, expr.Comparison{Left: lengths[0], Relation: relationOf(written.Relation), Right: lengths[1]}
	if rule.Word == nil && len(s.indexed.elements) == 1 {
		s.fail("`%s` compares a string with itself; name two strings", s.at.Text)
	}
}

// checkCharacters refuses to compare a number with a character, unless that is a digit, which stands for itself.
func (s *scope) checkCharacters(written syntax.Comparison) {
	if s.indexed.hasQuoted && !slices.ContainsFunc(s.indexed.elements, (*Element).IsChar) {
		s.fail(`%s compares a number with a quoted character; remove the quotes, or declare a string, as in chars(S, "0-9")`, "`"+s.at.Text+"`")
	}
	isText := func(e *syntax.Expr) bool { return e.Kind == syntax.Quoted || s.namesChar(e) }
	for _, sides := range bothOrders(written) {
		v, _ := s.find(sides[0].Text)
		isDigit := sides[1].Kind == syntax.Number && len(sides[1].Text) == 1
		if s.namesChar(sides[0]) && strings.Trim(v.Alphabet, "0123456789") != "" && !isDigit && !sides[1].Contains(isText) && written.Relation != syntax.In {
			s.fail(`%s is a character, not a number; compare it with another, or with a quoted one such as "a"`, sides[0].Source)
		}
	}
}

// character compiles a quoted character.
func (s *scope) character(quoted *syntax.Expr) operand {
	if s.indexed == nil || len(quoted.Text) != 1 {
		s.fail(`%s is not a number; compare it with a string, as in S != "ab", or one character with S_i`, quoted.Source)
		return constant(0)
	}
	s.indexed.hasQuoted = true
	return constant(CharValue(quoted.Text[0]))
}

// namesChar reports whether e is a character of a string: it has one more subscript than the string needs.
func (c *compiler) namesChar(e *syntax.Expr) bool {
	v, subscript := c.find(e.Text)
	return e.Kind == syntax.Name && v != nil && v.Kind == String && len(c.subscripts(v, subscript)) > len(v.Axes())
}

// namesString reports whether e is a whole string.
func (c *compiler) namesString(e *syntax.Expr) bool {
	v, _ := c.find(e.Text)
	return e.Kind == syntax.Name && v != nil && v.Kind == String && !c.namesChar(e)
}
