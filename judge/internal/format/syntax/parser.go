package syntax

import "slices"

// parser reads one statement. It keeps only its first error, and after that it behaves as if the statement had
// ended. So its methods need not check for errors: its caller looks at err once, at the end.
type parser struct {
	Origin
	source string // the whole line
	tokens []token
	names  map[string]bool // as in lexer
	next   int             // the index of the next token
	depth  int             // how deeply the expression being read is nested
	err    error
}

func (p *parser) peek() token {
	if p.err != nil || p.next == len(p.tokens) {
		return token{}
	}
	return p.tokens[p.next]
}

// tokenAt returns the token at an index, or the zero token if there is none.
func (p *parser) tokenAt(i int) token {
	if i < 0 || i >= len(p.tokens) {
		return token{}
	}
	return p.tokens[i]
}

func (p *parser) take() token {
	t := p.peek()
	if t.kind != endToken {
		p.next++
	}
	return t
}

// at reports whether the next token is one of texts.
func (p *parser) at(texts ...string) bool { return p.peek().is(texts...) }

// accept takes the next token if it is text, and reports whether it did.
func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected("`" + text + "`")
	}
}

// expectEnd fails unless the statement has ended. wanted says what else could have come.
func (p *parser) expectEnd(wanted string) {
	if p.peek().kind != endToken {
		p.unexpected(wanted)
	}
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = p.Errorf(format, args...)
	}
}

func (p *parser) unexpected(wanted string) {
	if t := p.peek(); t.kind != endToken {
		p.fail("unexpected %q in `%s`; write %s there", t.text, p.Text, wanted)
	}
	p.fail("`%s` ends too soon; add %s", p.Text, wanted)
}

// since returns the source text of the tokens taken so far, starting with the one at index first.
func (p *parser) since(first int) string {
	if first >= p.next {
		return ""
	}
	return p.source[p.tokens[first].start:p.tokens[p.next-1].end]
}

// has reports whether any token of the statement is one of texts.
func (p *parser) has(texts ...string) bool {
	return slices.ContainsFunc(p.tokens, func(t token) bool { return t.is(texts...) })
}
