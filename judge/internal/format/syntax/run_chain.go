package syntax

import "slices"

// expandRuns rewrites a chain that has dots as constraints that have none.
func (p *parser) expandRuns(c *Constraint) []*Constraint {
	for i, list := range c.Lists {
		if len(list) == 1 && isDots(list[0]) {
			return p.expandOrderedRun(c)
		}
		if slices.ContainsFunc(list, isDots) {
			return p.expandListedRun(c, i)
		}
	}
	return []*Constraint{c}
}

// expandListedRun rewrites 1 <= a_1, ..., a_n <= 9, which has the run in the list at index at.
func (p *parser) expandListedRun(c *Constraint, at int) []*Constraint {
	r, ok := p.wholeRun(c.Lists[at])
	if !ok {
		return nil
	}
	with := func(list []*Expr, conditions []Comparison) []*Constraint {
		lists := slices.Clone(c.Lists)
		lists[at] = list
		return p.expandRuns(c.derive(lists, c.Relations, conditions))
	}
	for _, other := range slices.Concat(c.Lists[:at], c.Lists[at+1:]) {
		if slices.ContainsFunc(other, isDots) {
			p.fail("`%s` compares two runs of elements; write a constraint for each, or use a_i and b_i", p.Text)
			return nil
		}
	}
	expanded := with([]*Expr{r.each}, r.within("<="))
	if rest := slices.Concat(c.Lists[at][:r.start], c.Lists[at][r.end:]); len(rest) > 0 {
		expanded = append(expanded, with(rest, nil)...)
	}
	return expanded
}

// expandOrderedRun rewrites 0 <= a_1 < a_2 < ... < a_n <= 9 as a_i < a_{i+1}, 0 <= a_i and a_i <= 9.
func (p *parser) expandOrderedRun(c *Constraint) []*Constraint {
	items := slices.Concat(c.Lists...)
	r, ok := p.findRun(items)
	if !ok || len(items) != len(c.Lists) || len(slices.Compact(slices.Clone(c.Relations[r.start:r.end-1]))) > 1 {
		p.failRun()
		return nil
	}
	order := c.Relations[r.start]
	if order == "!=" {
		p.fail("`%s` is unclear; write distinct(A) if no value repeats, or A_i != A_{i+1} for neighbours", p.Text)
	}
	expanded := []*Constraint{c.derive([][]*Expr{{r.each}, {r.next}}, []string{order}, r.within("<"))}
	// outside relates the run to what stands next to one of its ends. That bounds every element if the signs agree.
	outside := func(relation string, withEnd, withEach [][]*Expr) {
		if base, _ := p.element(r.each); slices.ContainsFunc(slices.Concat(withEach...), func(e *Expr) bool {
			otherBase, _ := p.element(e)
			return e != r.each && otherBase == base
		}) {
			p.failRun()
		}
		if relation[0] != order[0] {
			expanded = append(expanded, c.derive(withEnd, []string{relation}, nil))
		}
		switch {
		case relation[0] == order[0]:
			expanded = append(expanded, c.derive(withEach, []string{relation}, r.within("<=")))
		case relation == "=":
			expanded = append(expanded, c.derive(withEach, []string{order[:1] + "="}, r.within("<=")))
		}
	}
	if before := r.start - 1; before >= 0 {
		outside(c.Relations[before], c.Lists[before:before+2], [][]*Expr{c.Lists[before], {r.each}})
		if before > 0 {
			expanded = append(expanded, c.derive(c.Lists[:r.start], c.Relations[:before], nil))
		}
	}
	if after := r.end; after < len(items) {
		outside(c.Relations[after-1], [][]*Expr{{r.final}, c.Lists[after]}, [][]*Expr{{r.each}, c.Lists[after]})
		if after < len(items)-1 {
			expanded = append(expanded, p.expandRuns(c.derive(c.Lists[after:], c.Relations[after:], nil))...)
		}
	}
	return expanded
}

// derive returns a part of c: another chain, which holds under c's conditions and the given ones.
func (c *Constraint) derive(lists [][]*Expr, relations []string, conditions []Comparison) *Constraint {
	return &Constraint{Origin: c.Origin, Lists: lists, Relations: relations, Conditions: slices.Concat(c.Conditions, conditions), Quantified: c.Quantified}
}
