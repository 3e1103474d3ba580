package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// link is an indexed rule as one of its elements sees it. A_i < A_{i+1} makes two links: one ties a value of A to
// the next, and one to the one before. Each has solver slots of its own, so all of a value's links can hold at once.
type link struct {
	rule       *format.IndexedRule
	self       *format.Element
	constraint *solve.Constraint // it reads self from Generator.cell
	others     []linkedElement
	letters    []linkedLetter    // those that the comparison reads
	needed     []int             // the scalars that say where the elements are, and whether the rule applies
	scalars    []int             // the scalars and folds that the comparison reads
	plain      *solve.Constraint // the plain rule that it was made from, if any
}

// linkedElement is an element of a link's rule, and the slot from which the link's constraint reads it.
type linkedElement struct {
	*format.Element
	slot int
}

// linkedLetter is the slot of a letter in a link's rule, and the slot from which the link's constraint reads it.
type linkedLetter struct{ ruleSlot, slot int }

// sequenceInfo is what the generator knows about the values of a var, or about the characters of its strings.
type sequenceInfo struct {
	links             []*link
	trend             trend // along the sequence
	neighbourDistance int   // how far apart the neighbours are that make the trend
	rowTrend          trend // from one row of a matrix to the next
	boundByPosition   bool  // as in P_i < i
}

// makeLinks makes the links of the indexed rules. The vars that those reach also get links for their plain rules.
func (g *Generator) makeLinks(plain []*format.Rule) {
	if len(g.spec.Indexed) == 0 {
		return
	}
	g.cell = expr.Load(g.initial.AddSlot())
	letters := [2]int{g.initial.AddSlot(), g.initial.AddSlot()}
	g.letterSlots = letters[1] + 1
	var rules []*format.IndexedRule
	for _, r := range g.spec.Indexed {
		if r.ComparesText {
			g.addTextLinks(r)
		}
		if r.HoldsOfNumbers() {
			rules = append(rules, r)
			g.addLinks(r, nil)
		}
	}
	plain = slices.DeleteFunc(slices.Clone(plain), func(r *format.Rule) bool { return len(r.Over) == 0 || r.GivesRange() })
	g.markFitted(rules, plain)
	for _, r := range plain {
		if g.vars[r.Over[0].Slot].fitted {
			rules = append(rules, asIndexed(r, letters))
			g.addLinks(rules[len(rules)-1], r.ForOneElement())
		}
	}
	for _, p := range g.spec.Properties {
		if p.Name == format.Sorted && g.vars[p.Vars[0].Slot].fitted {
			rules = append(rules, sortedAsIndexed(p, letters, g.initial.AddSlot()))
			g.addLinks(rules[len(rules)-1], nil)
		}
	}
	g.findTrends(rules)
}

// markFitted finds the vars that the fitter plans, and for each the later ones that it must leave room for.
func (g *Generator) markFitted(indexed []*format.IndexedRule, plain []*format.Rule) {
	groups := format.NewPartition(len(g.vars))
	for _, r := range indexed {
		for _, e := range r.Elements {
			groups.Join(e.Var.Slot, r.Elements[0].Var.Slot)
		}
	}
	for _, r := range plain {
		for _, v := range r.Over {
			groups.Join(v.Slot, r.Over[0].Slot)
		}
	}
	for _, v := range g.spec.Vars {
		info := &g.vars[v.Slot]
		for _, other := range g.spec.Vars {
			if groups.Find(other.Slot) != groups.Find(v.Slot) || v.Scalar() {
				continue
			}
			info.fitted = info.fitted || len(g.vars[other.Slot].values.links) > 0
			if other.Slot > v.Slot && len(other.Axes()) == 1 && !other.Optional() && !v.Matrix() {
				info.followers = append(info.followers, other)
			}
		}
	}
}

// eachElement is the element that stands for every value of v, with the given letters as its subscripts.
func eachElement(v *format.Var, slot int, letters [2]int) *format.Element {
	e := &format.Element{Slot: slot, Var: v}
	for i, axis := range v.Axes() {
		e.Subscripts = append(e.Subscripts, format.Subscript{Axis: axis, Letter: letters[i], Offset: expr.Number(0)})
	}
	return e
}

// asIndexed writes L <= R as L_i <= R_i.
func asIndexed(r *format.Rule, letters [2]int) *format.IndexedRule {
	indexed := &format.IndexedRule{Origin: r.Origin, Comparison: r.Comparison, Letters: letters[:len(r.Over[0].Axes())]}
	for _, v := range r.Over {
		indexed.Elements = append(indexed.Elements, eachElement(v, v.Slot, letters))
	}
	return indexed
}

// sortedAsIndexed writes sorted(A) as A_i <= A_{i+1}, with the latter in nextSlot.
func sortedAsIndexed(p *format.Property, letters [2]int, nextSlot int) *format.IndexedRule {
	v := p.Vars[0]
	each, next := eachElement(v, v.Slot, letters), eachElement(v, nextSlot, letters)
	next.Subscripts[len(next.Subscripts)-1].Offset = expr.Number(1)
	return &format.IndexedRule{
		Origin:     p.Origin,
		Comparison: expr.Comparison{Left: expr.Load(each.Slot), Relation: expr.AtMost, Right: expr.Load(next.Slot)},
		Elements:   []*format.Element{each, next},
		Letters:    letters[:len(v.Axes())],
	}
}

// sequenceOf is the values or the characters that e is one of.
func (g *Generator) sequenceOf(e *format.Element) *sequenceInfo {
	if e.IsChar() {
		return &g.vars[e.Var.Slot].chars
	}
	return &g.vars[e.Var.Slot].values
}

// addLinks makes a link for each element of r whose place gives all of r's letters.
func (g *Generator) addLinks(r *format.IndexedRule, plain *solve.Constraint) {
	for _, self := range r.Elements {
		if !r.IsPlacedBy(self) {
			continue
		}
		l, with := newLink(r, self), map[int]*expr.Expr{self.Slot: g.cell}
		for _, e := range r.Elements {
			if e != self {
				other := linkedElement{e, g.initial.AddSlot()}
				l.others, with[e.Slot] = append(l.others, other), expr.Load(other.slot)
			}
		}
		for _, slot := range r.Slots() {
			switch {
			case with[slot] != nil:
			case slices.Contains(r.Letters, slot):
				own := g.initial.AddSlot()
				l.letters, with[slot] = append(l.letters, linkedLetter{slot, own}), expr.Load(own)
			default:
				l.scalars = append(l.scalars, slot)
			}
		}
		l.constraint, l.plain = solve.NewConstraint(r.Origin, r.Replace(with)), plain
		if self.IsChar() {
			g.vars[self.Var.Slot].alphabet = newAlphabet(self.Var.Alphabet)
		}
		sequence := g.sequenceOf(self)
		sequence.links = append(sequence.links, l)
		sequence.boundByPosition = sequence.boundByPosition || r.IsBoundByPosition()
	}
}

// addTextLinks makes links with no constraint for a rule that compares strings. The textMaker follows them.
func (g *Generator) addTextLinks(r *format.IndexedRule) {
	for _, self := range r.Elements {
		if !r.IsPlacedBy(self) {
			continue
		}
		l := newLink(r, self)
		for _, e := range r.Elements {
			if e != self {
				l.others = append(l.others, linkedElement{Element: e})
			}
		}
		g.vars[self.Var.Slot].textLinks = append(g.vars[self.Var.Slot].textLinks, l)
	}
}

func newLink(r *format.IndexedRule, self *format.Element) *link {
	return &link{rule: r, self: self, needed: r.PlacingSlots()}
}

// ready reports whether the scalars that place l's elements are fixed. If so, it copies them into slots.
func (l *link) ready(solver *solve.Solver, slots []int64) bool {
	for _, slot := range l.needed {
		if !solver.Slot(slot).Single() {
			return false
		}
		slots[slot] = solver.Slot(slot).Lo
	}
	return true
}

// appliesAt sets the letters in slots so that l's own element is at a place, and reports whether the rule applies then.
func (l *link) appliesAt(at format.Place, slots []int64) bool {
	return l.self.MoveTo(at, slots) && l.rule.Applies(slots)
}
