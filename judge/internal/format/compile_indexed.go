package format

import (
	"slices"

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
	s, rule := c.newIndexedScope(), &IndexedRule{Origin: c.at}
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
	if !rule.ComparesText && len(rule.Conditions) == 0 && s.indexed.pairUp() {
		c.addRule(&scope{compiler: c, ignoresSubscripts: true}, written)
		return
	}
	s.checkLetters()
	rule.Elements, rule.Letters, rule.quoted = s.indexed.elements, s.indexed.elementLetters(), s.quoted
	if s.usesTotal {
		c.failMixedTotal()
	}
	c.Indexed = append(c.Indexed, rule)
	c.checkRuleLimit()
}

// elementLetters lists the slots of the letters in the elements' subscripts.
func (u *indexedUses) elementLetters() []int {
	var letters []int
	for _, e := range u.elements {
		letters = append(letters, e.letters()...)
	}
	slices.Sort(letters)
	return slices.Compact(letters)
}

// hasStrayK reports whether the letter k is in no subscript, so that it was probably meant as a name.
func (u *indexedUses) hasStrayK() bool {
	k, used := u.letters["k"]
	return used && !slices.Contains(u.elementLetters(), k)
}

// pairUp reports whether the elements are just those at one position of a Domain, and that position is not read.
func (u *indexedUses) pairUp() bool {
	if len(u.elements) == 0 {
		return len(u.readLetters) == 0
	}
	first := slices.MaxFunc(u.elements, func(a, b *Element) int { return len(a.Subscripts) - len(b.Subscripts) })
	return len(u.readLetters) == 0 && !slices.ContainsFunc(u.elements, func(e *Element) bool {
		return e.IsChar() || len(e.letters()) < len(e.Subscripts) || !pairUp(first.Var, e.Var) ||
			!slices.EqualFunc(e.Subscripts, first.Subscripts[:len(e.Subscripts)], sameIndex)
	})
}

// checkLetters moves an element that has all the letters to the front, and checks that each letter runs along
// axes of about one length.
func (s *scope) checkLetters() {
	u := s.indexed
	all := slices.Concat(u.elementLetters(), u.readLetters, u.conditionLetters)
	lead := slices.IndexFunc(u.elements, func(e *Element) bool {
		return !slices.ContainsFunc(all, func(letter int) bool { return !slices.Contains(e.letters(), letter) })
	})
	switch {
	case len(u.elementLetters()) == 0 && len(all) > 0:
		s.failLonePosition()
		return
	case lead < 0 && u.hasStrayK():
		s.fail("the layout has no k, which `%s` uses as a number; give a name from the layout there", s.at.Text)
		return
	case lead < 0:
		s.failDifferentPlaces()
		return
	}
	u.elements[0], u.elements[lead] = u.elements[lead], u.elements[0]
	type line struct {
		v    *Var
		base string
	}
	lines := map[int]line{} // by letter
	for _, e := range u.elements {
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
