package syntax

import (
	"slices"
	"strings"
)

// parser reads one statement. Its first error sticks, and makes the statement seem to end there.
type parser struct {
	Origin
	source string
	tokens []token
	next   int
	depth  int
	err    error
}

func newParser(origin Origin, source string, tokens []token) *parser {
	origin.Text = source[tokens[0].start:tokens[len(tokens)-1].end]
	return &parser{Origin: origin, source: source, tokens: tokens}
}

func (p *parser) peek() token {
	if p.err != nil || p.next == len(p.tokens) {
		return token{}
	}
	return p.tokens[p.next]
}

func (p *parser) take() token {
	t := p.peek()
	if t.kind != endToken {
		p.next++
	}
	return t
}

func (p *parser) at(texts ...string) bool {
	t := p.peek()
	return t.kind != quotedToken && slices.Contains(texts, t.text)
}

func (p *parser) accept(texts ...string) bool {
	return p.at(texts...) && p.take().kind != endToken
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected("`" + text + "`")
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

func (p *parser) finish() error {
	if p.peek().kind != endToken {
		p.unexpected("an operator or the end of the line")
	}
	return p.err
}

func (p *parser) isDivider() bool {
	return len(p.Text) >= 3 && strings.Trim(p.Text, "-") == ""
}

// since is the source from token first up to the next one.
func (p *parser) since(first int) string {
	if first >= p.next {
		return ""
	}
	return p.source[p.tokens[first].start:p.tokens[p.next-1].end]
}

func (p *parser) has(texts ...string) bool {
	return slices.ContainsFunc(p.tokens, func(t token) bool { return t.kind != quotedToken && slices.Contains(texts, t.text) })
}
