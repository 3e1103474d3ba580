package syntax

import (
	"cmp"
	"slices"
)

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

	Fraction  // \frac{x}{y}, which is exact
	Rounded   // \lfloor x \rfloor or \lceil x \rceil; Text is the opening sign
	Binomial  // \binom{n}{k}
	Aggregate // \sum, \min or \max of a term; Text is "sum", "min" or "max"
	Set       // \{x, y\}
	Interval  // [x, y]; Text is its two brackets, which are round at an open end
	Dots      // the dots of a_1, ..., a_n, which remain only where they make no sense
)

// Expr is a node of an expression.
type Expr struct {
	Kind   Kind
	Text   string // the digits, name, word or operator
	Args   []*Expr
	Source string // as written

	Conditions []Comparison // the limits of an Aggregate
	Applied    bool         // a parenthesis follows this Name, so it may be meant as a function
}

// Functions are the functions that give a value.
func Functions() []string { return []string{"min", "max", "sum", "count", "total", "len"} }

func isFunction(name string) bool {
	return slices.Contains(Functions(), name) || slices.Contains(Properties(), name) || name == "all"
}

// Contains reports whether e or any expression within it fits.
func (e *Expr) Contains(fits func(*Expr) bool) bool {
	return fits(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Contains(fits) })
}

// IsConstant reports whether e has no name in it.
func (e *Expr) IsConstant() bool {
	return !e.Contains(func(part *Expr) bool { return part.Kind == Name })
}

// The precedences of the operators. A higher one binds more tightly, and 0 means that there is no operator.
const (
	sumPrecedence      = 1
	productPrecedence  = 2
	exponentPrecedence = 3
)

func (p *parser) expr() *Expr { return p.foldSum(p.binary(sumPrecedence)) }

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

// operator looks at the next operator without taking it. A * is implied in 2N, n(n-1), (n-1)n and 2\frac{n}{3}.
func (p *parser) operator() (op string, precedence int) {
	t, before := p.peek(), p.tokenAt(p.next-1)
	switch {
	case p.at("+", "-"):
		return t.text, sumPrecedence
	case p.at("*", "/", "%"):
		return t.text, productPrecedence
	case p.at("^"):
		return t.text, exponentPrecedence
	case t.kind == nameToken && before.end == t.start && (before.kind == numberToken || before.is(")")),
		p.at("(") && !p.atQuantifier(p.next),
		p.at(`\frac`, `\binom`, `\lfloor`, `\lceil`, `\sum`, `\min`, `\max`):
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
		defer p.expect("|")
		return &Expr{Kind: Bars, Args: []*Expr{p.expr()}}
	case p.accept("("):
		items := p.listUntil(")")
		if len(items) == 1 {
			return items[0]
		}
		return &Expr{Kind: Tuple, Args: items}
	case p.accept(".."):
		return &Expr{Kind: Dots}
	case p.accept(`\frac`):
		return &Expr{Kind: Fraction, Args: []*Expr{p.braced(), p.braced()}}
	case p.accept(`\binom`):
		return &Expr{Kind: Binomial, Args: []*Expr{p.braced(), p.braced()}}
	case p.at(`\lfloor`, `\lceil`):
		rounded := &Expr{Kind: Rounded, Text: p.take().text, Args: []*Expr{p.expr()}}
		p.expect(`\r` + rounded.Text[len(`\l`):])
		return rounded
	case p.at(`\sum`, `\min`, `\max`):
		return p.aggregate(p.take().text[1:])
	}
	p.unexpected("a name or a number")
	return &Expr{}
}

// braced reads an argument of a TeX command: an expression in braces, or else one name or number.
func (p *parser) braced() *Expr {
	if !p.at("(") && p.peek().kind != nameToken && p.peek().kind != numberToken {
		p.unexpected("a value in braces")
	}
	first := p.next
	e := p.operand()
	e.Source = cmp.Or(e.Source, p.since(first))
	return e
}

// aggregate reads what follows \sum, \min or \max: the arguments of a function, or else any limits and a term.
func (p *parser) aggregate(function string) *Expr {
	if function != "sum" && p.accept("(") {
		return p.call(function)
	}
	e := &Expr{Kind: Aggregate, Text: function}
	var upper *Expr
	for p.at("_", "^") {
		mark := p.take().text
		switch {
		case mark == "^":
			upper = p.braced()
		case p.at("(") && p.enclosesRelation(p.next):
			e.Conditions = p.quantifier(false)
		default:
			letter := p.braced() // \sum_i names its letter, and puts no limit on it
			e.Conditions = []Comparison{{letter, "=", letter}}
		}
	}
	switch {
	case upper == nil:
	case len(e.Conditions) == 1 && e.Conditions[0].Relation == "=":
		letter, lower := e.Conditions[0].Left, e.Conditions[0].Right
		e.Conditions = []Comparison{{lower, "<=", letter}, {letter, "<=", upper}}
	default:
		p.fail("cannot read the limits in `%s`; write them like \\sum_{i=1}^{n}", p.Text)
	}
	e.Args = []*Expr{p.binary(productPrecedence)}
	return e
}

// call reads the arguments of a function, after the opening parenthesis.
func (p *parser) call(function string) *Expr {
	args := p.listUntil(")")
	if function != "min" && function != "max" {
		return &Expr{Kind: Call, Text: function, Args: args}
	}
	if len(args) == 1 && args[0].Kind == Tuple { // \min{(x, y)}
		args = args[0].Args
	}
	hasDots := slices.ContainsFunc(args, isDots)
	args = p.foldRun(function, args)
	if hasDots && len(args) == 1 {
		return args[0]
	}
	return &Expr{Kind: Call, Text: function, Args: args}
}

func (p *parser) nameOrCall() *Expr {
	name := p.take().text
	if isFunction(name) && p.accept("(") {
		return p.call(name)
	}
	separator := "_" // both A[i][j] and A[i,j] become A_i,j
	for p.accept("[") {
		for _, index := range p.listUntil("]") {
			name += separator + index.Source
			separator = ","
		}
	}
	return &Expr{Kind: Name, Text: name, Applied: p.at("(")}
}

// list reads expressions separated by commas.
func (p *parser) list() []*Expr {
	items := []*Expr{p.expr()}
	for p.accept(",") {
		items = append(items, p.expr())
	}
	return items
}

// listUntil reads a list and then the closing sign.
func (p *parser) listUntil(closing string) []*Expr {
	defer p.expect(closing)
	return p.list()
}
