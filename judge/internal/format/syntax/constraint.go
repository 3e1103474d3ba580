package syntax

import "slices"

// Constraint is a property, a statement about the output, or a chain of comparisons.
type Constraint struct {
	Origin
	Property *Expr // a Call such as perm(A), or nil

	Warnings []string // about its statement; only the first constraint of a statement has them

	Output bool  // it is `output N lines` or `output varies`
	Lines  *Expr // the N of `output N lines`

	// `1 <= N, M < 9` has the Lists [1], [N M] and [9], and between them the Relations "<=" and "<".
	Lists     [][]*Expr
	Relations []string
}

// Properties are the functions that make a statement rather than give a value.
func Properties() []string {
	return []string{"chars", "real", "perm", "distinct", "sorted", "tree", "simple", "connected"}
}

// term is an operand of a chain, and the comma or relation that follows it.
type term struct {
	*Expr
	start, end int // byte offsets in the line
	link       string
}

func (t term) isProperty() bool { return t.Kind == Call && slices.Contains(Properties(), t.Text) }

// constraints reads one statement, which commas may divide into several constraints.
func (p *parser) constraints() []*Constraint {
	var constraints []*Constraint
	if p.accept("output") {
		constraints = append(constraints, p.output())
	} else {
		for terms := p.terms(); len(terms) > 0 && p.err == nil; {
			n := firstConstraint(terms)
			constraints, terms = append(constraints, p.constraint(terms[:n])), terms[n:]
		}
	}
	if p.peek().kind != endToken {
		p.unexpected("an operator or the end of the line")
	}
	if p.err == nil {
		constraints[0].Warnings = p.warnings()
	}
	return constraints
}

func (p *parser) output() *Constraint {
	c := &Constraint{Origin: p.Origin, Output: true}
	if !p.accept("varies") {
		c.Lines = p.expr()
		p.expectLines()
	}
	return c
}

func (p *parser) terms() []term {
	var terms []term
	for {
		t := term{start: p.peek().start}
		t.Expr = p.expr()
		t.end = t.start + len(t.Source)
		if !p.at(",", "<", "<=", "=", "!=", ">=", ">") {
			return append(terms, t)
		}
		t.link = p.take().text
		terms = append(terms, t)
	}
}

// firstConstraint counts the terms of the first constraint. A comma makes a list in
// `1 <= N, M <= 9`, but ends a constraint in `N <= 5, Q <= 3` and in `N = M, K <= 3`.
func firstConstraint(terms []term) int {
	start, before := 0, "" // the first term of the current list, and the relation in front of that list
	for i := range len(terms) - 1 {
		after := terms[i].link
		switch {
		case after == "," && (terms[i].isProperty() || terms[i+1].isProperty()):
			return i + 1
		case after == ",":
			continue
		case before == "" || i == start: // the first list, or a list of one item, is never divided
		case terms[start].isConstant():
			return start + 1
		case terms[i].isConstant():
			return i
		case before[0] != after[0] || before[0] == '=' || before[0] == '!': // not a chain in one direction
			return start + 1
		}
		before, start = after, i+1
	}
	return len(terms)
}

func (p *parser) constraint(terms []term) *Constraint {
	c := &Constraint{Origin: p.Origin, Lists: [][]*Expr{nil}}
	c.Text = p.source[terms[0].start:terms[len(terms)-1].end]
	if len(terms) == 1 && terms[0].isProperty() {
		return &Constraint{Origin: c.Origin, Property: terms[0].Expr}
	}
	for i, t := range terms {
		list := &c.Lists[len(c.Lists)-1]
		if len(*list) > 0 && t.Kind == Number && terms[i-1].Kind == Number {
			p.fail("a comma stands between two numbers in `%s`; write a number without commas, such as 200000", c.Text)
		}
		*list = append(*list, t.Expr)
		if t.link != "," && i < len(terms)-1 {
			c.Relations = append(c.Relations, t.link)
			c.Lists = append(c.Lists, nil)
		}
	}
	return c
}
