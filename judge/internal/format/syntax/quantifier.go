package syntax

import "slices"

// quantified reads constraints, and any quantifier in front of them or after them.
func (p *parser) quantified() []*Constraint {
	var conditions []Comparison
	quantified := p.atQuantifier(p.next)
	if quantified {
		conditions = p.quantifier(true)
		if !p.accept(",") {
			p.accept(":")
		}
	}
	written := p.chains()
	others := slices.DeleteFunc(slices.Clone(written), p.isAboutPositions)
	if slices.ContainsFunc(others, (*Constraint).hasSubscripts) { // as in a_i < i, 2 <= i <= n
		for _, c := range written {
			if p.isAboutPositions(c) {
				quantified, conditions = true, slices.AppendSeq(conditions, c.Comparisons())
			}
		}
		written = others
	}
	if p.at(",") && p.atQuantifier(p.next+1) {
		p.take()
	}
	if p.err == nil && p.atQuantifier(p.next) {
		quantified, conditions = true, append(conditions, p.quantifier(false)...)
	}
	var constraints []*Constraint
	for _, c := range written {
		c.Quantified, c.Conditions = quantified, conditions
		if quantified && len(written) == 1 {
			c.Text = p.Text
		}
		constraints = append(constraints, p.expandRuns(c)...)
	}
	return constraints
}

// isAboutPositions reports whether c only gives the range of a letter that the layout does not declare.
func (p *parser) isAboutPositions(c *Constraint) bool {
	items := slices.Concat(c.Lists...)
	isPosition := func(e *Expr) bool { return e.Kind == Name && IsLetter(e.Text) && !p.names[e.Text] }
	return len(p.names) > 0 && len(items) <= 2*len(letters) && slices.ContainsFunc(items, isPosition) && !c.hasSubscripts()
}

func (c *Constraint) hasSubscripts() bool {
	return (&Expr{Kind: Tuple, Args: slices.Concat(c.Lists...)}).Contains(func(e *Expr) bool {
		_, subscript := CutSubscript(e.Text)
		return e.Kind == Name && subscript != ""
	})
}

// atQuantifier reports whether `for each valid i`, `\forall i` or `(1 <= i <= n)` starts at index i.
func (p *parser) atQuantifier(i int) bool {
	t, next := p.tokenAt(i), p.tokenAt(i+1)
	switch {
	case t.kind == quotedToken:
		return false
	case t.is("for", "if", "when"):
		return next.kind == nameToken || next.kind == numberToken || next.text == "(" && p.enclosesRelation(i+1)
	}
	return t.text == `\forall` || t.text == "(" && i > 0 && p.enclosesRelation(i)
}

// closing returns the index of the bracket that closes the one at index open, or else the number of tokens.
func (p *parser) closing(open int) int {
	depth := 0
	for i := open; i < len(p.tokens); i++ {
		if p.tokens[i].is("(", "[") {
			depth++
		} else if p.tokens[i].is(")", "]") {
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(p.tokens)
}

// enclosesRelation reports whether the parentheses that open at an index hold a comparison, and not just a value.
func (p *parser) enclosesRelation(open int) bool {
	for i, end := open+1, p.closing(open); i < end; i++ {
		if p.tokens[i].is("(", "[") {
			i = p.closing(i)
		} else if p.tokens[i].is(relations()...) {
			return true
		}
	}
	return false
}

// quantifier reads `for all 1 <= i < n` and its kin, and returns the conditions that it puts on the positions.
// A leading one stands in front of its constraint, and ends at a colon or at a comma that no letter follows.
func (p *parser) quantifier(leading bool) []Comparison {
	if p.accept("(") {
		defer p.expect(")")
	}
	var conditions []Comparison
	for p.err == nil {
		for p.at("for", `\forall`, "if", "when", "all", "each", "every", "any", "valid", "such", "that", "with", "where") {
			p.take()
		}
		conditions = append(conditions, p.condition()...)
		listGoesOn := p.at(",") && (!leading || IsLetter(p.tokenAt(p.next+1).text))
		switch {
		case listGoesOn, p.at("and", `\wedge`):
			p.take()
		case !p.at("such", "with", "where", "for"):
			return conditions
		}
	}
	return nil
}

// condition reads one part of a quantifier: `i`, `i, j <= n`, `1 <= i < n`, `i from 1 to n`, `i = 1..n` or `i \in [1, n]`.
func (p *parser) condition() []Comparison {
	if p.at("(") && p.enclosesRelation(p.next) {
		return p.quantifier(false)
	}
	list := p.letterList()
	between := func(first, last *Expr) []Comparison {
		return slices.Collect((&Constraint{Lists: [][]*Expr{{first}, list, {last}}, Relations: []string{"<=", "<="}}).Comparisons())
	}
	switch {
	case p.accept("from"):
		first := p.expr()
		p.expect("to")
		return between(first, p.expr())
	case p.at("=") && p.dotsAhead():
		p.take()
		return between(p.ends())
	case p.at("(") && p.enclosesRelation(p.next):
		return p.quantifier(false)
	}
	chain := &Constraint{Lists: [][]*Expr{list}}
	for p.at(relations()...) {
		relation := p.take().text
		chain.Relations = append(chain.Relations, relation)
		if relation[0] == '\\' {
			chain.Lists = append(chain.Lists, []*Expr{p.set()})
		} else {
			chain.Lists = append(chain.Lists, p.letterList())
		}
	}
	if len(chain.Relations) == 0 && !IsLetter(list[0].Text) {
		p.fail("%s in `%s` is no position; write it like `for each valid i` or `for all 2 <= i <= N`", list[0].Source, p.Text)
	}
	return slices.Collect(chain.Comparisons())
}

// letterList reads an expression. After a letter it also reads the further letters of a list such as `i, j`.
func (p *parser) letterList() []*Expr {
	list := []*Expr{p.expr()}
	for len(list) < len(letters) && IsLetter(list[0].Text) && p.at(",") && IsLetter(p.tokenAt(p.next+1).text) {
		p.take()
		list = append(list, p.expr())
	}
	return list
}
