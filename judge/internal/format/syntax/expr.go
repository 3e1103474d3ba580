package syntax

import "slices"

// Kind says what an Expr is.
type Kind uint8

// The kinds of Expr.
const (
	Number Kind = iota
	Name        // A, A_i or A[i], the last given as A_i
	Quoted
	Call
	Tuple
	Bars // |x|
	Negate
	Binary
)

// Expr is a node of an expression.
type Expr struct {
	Kind   Kind
	Text   string // the digits, name, word or operator
	Args   []*Expr
	Source string // as written
}

func (e *Expr) isConstant() bool {
	return e.Kind != Name && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.isConstant() })
}

// Binding powers, loosest first.
const (
	sumPower = iota + 1
	productPower
	exponentPower
)

func (p *parser) expr() *Expr { return p.binary(sumPower) }

func (p *parser) binary(loosest int) *Expr {
	if p.depth++; p.depth > maxDepth {
		p.fail("nested more than %d deep; simplify it", maxDepth)
	}
	defer func() { p.depth-- }()
	first := p.next
	left := p.operand()
	for {
		left.Source = p.since(first)
		op, power := p.operator()
		if power < loosest {
			return left
		}
		p.accept(op)
		left = &Expr{Kind: Binary, Text: op, Args: []*Expr{left, p.binary(min(power+1, exponentPower))}}
	}
}

func (p *parser) operator() (op string, power int) {
	t := p.peek()
	switch {
	case p.at("+", "-"):
		return t.text, sumPower
	case p.at("*", "/", "%"):
		return t.text, productPower
	case p.at("^"):
		return t.text, exponentPower
	case t.kind == nameToken && p.tokens[p.next-1].kind == numberToken && p.tokens[p.next-1].end == t.start:
		return "*", productPower // 2N
	}
	return "", 0
}

func (p *parser) operand() *Expr {
	switch {
	case p.peek().kind == numberToken:
		return &Expr{Kind: Number, Text: p.take().text}
	case p.peek().kind == quotedToken:
		return &Expr{Kind: Quoted, Text: p.take().text}
	case p.peek().kind == nameToken:
		return p.nameOrCall()
	case p.accept("-"):
		return &Expr{Kind: Negate, Args: []*Expr{p.binary(exponentPower)}}
	case p.accept("|"):
		return &Expr{Kind: Bars, Args: p.listUntil("|")}
	case p.accept("("):
		items := p.listUntil(")")
		if len(items) == 1 {
			return items[0]
		}
		return &Expr{Kind: Tuple, Args: items}
	}
	p.unexpected("a name or a number")
	return &Expr{}
}

func (p *parser) nameOrCall() *Expr {
	name := p.take().text
	if p.accept("(") {
		return &Expr{Kind: Call, Text: name, Args: p.listUntil(")")}
	}
	for joint := "_"; p.accept("["); joint = "," {
		for i, index := range p.listUntil("]") {
			if i > 0 {
				joint = ","
			}
			name += joint + index.Source
		}
	}
	return &Expr{Kind: Name, Text: name}
}

func (p *parser) listUntil(closing string) []*Expr {
	items := []*Expr{p.expr()}
	for closing != "|" && p.accept(",") {
		items = append(items, p.expr())
	}
	p.expect(closing)
	return items
}
