package syntax

import "slices"

// Kind says what an Expr is.
type Kind uint8

// The kinds of Expr.
const (
	Number Kind = iota
	Name        // A or A_i; A[i] is stored as A_i
	Quoted
	Call
	Tuple
	Bars   // |x|
	Binary // -x is stored as 0 - x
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

// The precedences of the operators. A higher one binds more tightly, and 0 means that there is no operator.
const (
	sumPrecedence      = 1
	productPrecedence  = 2
	exponentPrecedence = 3
)

func (p *parser) expr() *Expr { return p.binary(sumPrecedence) }

// binary reads an expression whose operators have at least the given precedence. Only ^ groups from the right.
func (p *parser) binary(lowest int) *Expr {
	p.depth++
	if p.depth > maxDepth {
		p.fail("nested more than %d deep; simplify it", maxDepth)
	}
	defer func() { p.depth-- }()
	first := p.next
	left := p.operand()
	for {
		left.Source = p.since(first)
		op, precedence := p.operator()
		if precedence < lowest {
			return left
		}
		p.accept(op)
		left = &Expr{Kind: Binary, Text: op, Args: []*Expr{left, p.binary(min(precedence+1, exponentPrecedence))}}
	}
}

// operator looks at the next operator without taking it. A name right after a number, as in 2N, implies a *.
func (p *parser) operator() (op string, precedence int) {
	t := p.peek()
	switch {
	case p.at("+", "-"):
		return t.text, sumPrecedence
	case p.at("*", "/", "%"):
		return t.text, productPrecedence
	case p.at("^"):
		return t.text, exponentPrecedence
	case t.kind == nameToken && p.tokens[p.next-1].kind == numberToken && p.tokens[p.next-1].end == t.start:
		return "*", productPrecedence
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
		return &Expr{Kind: Binary, Text: "-", Args: []*Expr{{Kind: Number, Text: "0"}, p.binary(exponentPrecedence)}}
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
	separator := "_" // both A[i][j] and A[i,j] become A_i,j
	for p.accept("[") {
		for _, index := range p.listUntil("]") {
			name += separator + index.Source
			separator = ","
		}
	}
	return &Expr{Kind: Name, Text: name}
}

// listUntil reads expressions separated by commas, and then the closing sign. Between bars there is only one.
func (p *parser) listUntil(closing string) []*Expr {
	items := []*Expr{p.expr()}
	for closing != "|" && p.accept(",") {
		items = append(items, p.expr())
	}
	p.expect(closing)
	return items
}
