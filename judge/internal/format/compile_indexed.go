package format

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// needsIndexes reports whether a comparison of two expressions may need more than a Rule.
func (c *compiler) needsIndexes(left, right *syntax.Expr) bool {
	var previous *Var // the last array or column with a subscript
	var needs func(e *syntax.Expr, inLength bool) bool
	needs = func(e *syntax.Expr, inLength bool) bool {
		switch {
		case e.Kind == syntax.Name:
			v, subscript := c.find(e.Text)
			if v == nil {
				return c.isPosition(e)
			}
			unpaired := false // as in A_i < B_i, for A[N] and B[N-1]
			if subscript != "" && len(v.Axes()) == 1 && !v.Optional() {
				unpaired, previous = previous != nil && !pairUp(previous, v), v
			}
			picksOut := subscript != "" && syntax.Letters(subscript) == ""
			return picksOut || unpaired || v.First != 1 || v.Kind == String && !inLength
		case e.Kind == syntax.Aggregate, e.Kind == syntax.Call && e.Text != "len" && len(e.Args) == 1:
			return false // a fold has a scope of its own
		}
		isLength := e.Kind == syntax.Bars || e.Kind == syntax.Call && e.Text == "len"
		return slices.ContainsFunc(e.Args, func(arg *syntax.Expr) bool { return needs(arg, isLength) })
	}
	return needs(left, false) || needs(right, false)
}

// addIndexed compiles a comparison as an IndexedRule. If it turns out to be about all the elements alike, as
// A_{i+1} <= 9 is, it becomes a Rule instead.
func (c *compiler) addIndexed(written syntax.Comparison, conditions []syntax.Comparison) {
	s, rule := c.newPickingScope(), &IndexedRule{Origin: c.at}
	if c.comparesText(written) {
		s.compareText(rule, written)
	} else {
		c.adviseOnUndeclaredString(written)
		rule.Comparison = s.compare(written)
		s.checkCharacters(written)
	}
	rule.Conditions = s.conditions(conditions)
	if c.err != nil {
		return
	}
	if !rule.ComparesText && len(rule.Conditions) == 0 && s.picks.pairUp() {
		c.addRule(&scope{compiler: c, ignoresSubscripts: true}, written)
		return
	}
	s.checkLetters()
	rule.Elements, rule.Letters, rule.quoted = s.picks.elements, s.picks.elementLetters(), s.quoted
	if s.usesTotal {
		c.failMixedTotal()
	}
	c.Indexed = append(c.Indexed, rule)
	c.checkRuleLimit()
}

// comparesText reports whether both sides are strings or quoted words, and not both are quoted.
func (c *compiler) comparesText(written syntax.Comparison) bool {
	left, right := c.namesString(written.Left), c.namesString(written.Right)
	return left && (right || written.Right.Kind == syntax.Quoted) || right && written.Left.Kind == syntax.Quoted
}

// adviseOnUndeclaredString refuses X != Y if only one of the two is declared as a string.
func (c *compiler) adviseOnUndeclaredString(written syntax.Comparison) {
	for _, sides := range [...][2]*syntax.Expr{{written.Left, written.Right}, {written.Right, written.Left}} {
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
	if rule.Word == nil && len(s.picks.elements) == 1 {
		s.fail("`%s` compares a string with itself; name two strings", s.at.Text)
	}
}

// checkCharacters refuses to compare a number with a character, unless that is a digit, which stands for itself.
func (s *scope) checkCharacters(written syntax.Comparison) {
	if s.picks.hasQuoted && !slices.ContainsFunc(s.picks.elements, (*Element).IsChar) {
		s.fail(`%s compares a number with a quoted character; remove the quotes, or declare a string, as in chars(S, "0-9")`, "`"+s.at.Text+"`")
	}
	isText := func(e *syntax.Expr) bool { return e.Kind == syntax.Quoted || s.namesChar(e) }
	for _, sides := range [...][2]*syntax.Expr{{written.Left, written.Right}, {written.Right, written.Left}} {
		v, _ := s.find(sides[0].Text)
		isDigit := sides[1].Kind == syntax.Number && len(sides[1].Text) == 1
		if s.namesChar(sides[0]) && strings.Trim(v.Alphabet, "0123456789") != "" && !isDigit && !sides[1].Contains(isText) && written.Relation != syntax.In {
			s.fail(`%s is a character, not a number; compare it with another, or with a quoted one such as "a"`, sides[0].Source)
		}
	}
}

// elementLetters lists the slots of the letters in the elements' subscripts.
func (p *picks) elementLetters() []int {
	var letters []int
	for _, e := range p.elements {
		letters = append(letters, e.letters()...)
	}
	slices.Sort(letters)
	return slices.Compact(letters)
}

// hasStrayK reports whether the letter k is in no subscript, so that it was probably meant as a name.
func (p *picks) hasStrayK() bool {
	k, used := p.letters["k"]
	return used && !slices.Contains(p.elementLetters(), k)
}

// pairUp reports whether the elements are just those at one position of a Domain, and that position is not read.
func (p *picks) pairUp() bool {
	if len(p.elements) == 0 {
		return len(p.readLetters) == 0
	}
	first := slices.MaxFunc(p.elements, func(a, b *Element) int { return len(a.Subscripts) - len(b.Subscripts) })
	return len(p.readLetters) == 0 && !slices.ContainsFunc(p.elements, func(e *Element) bool {
		return e.IsChar() || len(e.letters()) < len(e.Subscripts) || !pairUp(first.Var, e.Var) ||
			!slices.EqualFunc(e.Subscripts, first.Subscripts[:len(e.Subscripts)], sameIndex)
	})
}

// checkLetters moves an element that has all the letters to the front, and checks that each letter runs along
// axes of about one length.
func (s *scope) checkLetters() {
	p := s.picks
	all := slices.Concat(p.elementLetters(), p.readLetters, p.conditionLetters)
	lead := slices.IndexFunc(p.elements, func(e *Element) bool {
		return !slices.ContainsFunc(all, func(letter int) bool { return !slices.Contains(e.letters(), letter) })
	})
	switch {
	case len(p.elementLetters()) == 0 && len(all) > 0:
		s.failLonePosition()
		return
	case lead < 0 && p.hasStrayK():
		s.fail("the layout has no k, which `%s` uses as a number; give a name from the layout there", s.at.Text)
		return
	case lead < 0:
		s.failDifferentPlaces()
		return
	}
	p.elements[0], p.elements[lead] = p.elements[lead], p.elements[0]
	type line struct {
		v    *Var
		base string
	}
	lines := map[int]line{} // by letter
	for _, e := range p.elements {
		for _, sub := range e.Subscripts {
			if sub.Letter == Fixed || sub.Axis == CharAxis {
				continue
			}
			base, _ := e.Var.Length(sub.Axis).CutConstant()
			if other, known := lines[sub.Letter]; known && other.base != base.Key() {
				s.failUnpaired(other.v, e.Var)
			}
			lines[sub.Letter] = line{e.Var, base.Key()}
		}
	}
}
