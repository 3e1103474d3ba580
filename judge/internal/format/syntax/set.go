package syntax

// ends reads `1..n` or `1, 2, ..., n`, and returns the first and the last of the numbers.
func (p *parser) ends() (first, last *Expr) {
	first = p.expr()
	for previous := first; p.accept(",") && !p.at(".."); {
		next := p.expr()
		if !precedes(previous, next) {
			p.fail("the numbers before the dots in `%s` are not consecutive; write bounds, and a step such as X %% 2 = 0", p.Text)
		}
		previous = next
	}
	p.expect("..")
	p.accept(",")
	return first, p.expr()
}

// set reads what follows \in: a list in braces, or an interval.
func (p *parser) set() *Expr {
	first, open := p.next, p.peek()
	if !p.accept("[") {
		p.expect("(")
	}
	if p.err != nil {
		return &Expr{}
	}
	set := &Expr{Kind: Interval, Text: "[]"}
	switch {
	case p.dotsAhead():
		low, high := p.ends()
		set.Args = []*Expr{low, high}
	case open.text == "(" && p.source[open.end-1] != '(':
		set.Kind, set.Args = Set, p.list()
	default:
		low := p.expr()
		p.expect(",")
		set.Args = []*Expr{low, p.expr()}
		set.Text = open.text + p.peek().text
	}
	if !p.accept("]") {
		p.expect(")")
	}
	set.Source = p.since(first)
	return set
}

// dotsAhead reports whether dots come before the present brackets close.
func (p *parser) dotsAhead() bool {
	for i := p.next; i < len(p.tokens) && !p.tokens[i].is(")", "]"); i++ {
		if p.tokens[i].is("(", "[") {
			i = p.closing(i)
		} else if p.tokens[i].is("..") {
			return true
		}
	}
	return false
}
