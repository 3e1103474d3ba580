package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	quotedToken
	symbolToken
)

// token is a name, a number, a quoted word or a sign. The zero token marks the end of a statement.
type token struct {
	kind       tokenKind
	text       string // in its plain spelling: "<=" for "≤"
	start, end int    // byte offsets in the line
}

// is reports whether t is one of texts. A quoted word never is, so "lines" in quotes is not a keyword.
func (t token) is(texts ...string) bool {
	return t.kind != quotedToken && slices.Contains(texts, t.text)
}

// lex cuts src into statements, and returns a parser at the start of each. names holds those of the layout.
// If src starts with the layout, lex adds them.
func lex(origin Origin, src string, names map[string]bool, inLayout bool) ([]*parser, error) {
	if len(src) > maxBytes {
		return nil, origin.Errorf("longer than the limit of %d KiB; a format describes the input and holds no data", maxBytes>>10)
	}
	l := &lexer{Origin: origin, names: names}
	var statements []*parser
	for line := range strings.Lines(src) {
		l.line, l.pos = strings.Join(strings.Fields(line), " "), 0
		for l.pos < len(l.line) {
			if err := l.statement(); err != nil {
				return nil, err
			}
			if len(l.tokens) == 0 {
				continue
			}
			p := &parser{Origin: l.Origin, source: l.line, tokens: l.tokens, names: names}
			p.Text = l.line[l.tokens[0].start:l.tokens[len(l.tokens)-1].end]
			statements = append(statements, p)
			inLayout = inLayout && !p.isDivider()
			if inLayout {
				l.noteNames()
			}
		}
		if l.Line > 0 {
			l.Line++
		}
	}
	return statements, nil
}

// lexer cuts one line into tokens.
type lexer struct {
	Origin
	names  map[string]bool // those of the layout, with and without their subscripts
	line   string
	pos    int
	tokens []token // of the present statement
}

func (l *lexer) noteNames() {
	for _, t := range l.tokens {
		if t.kind == nameToken {
			base, _ := CutSubscript(t.text)
			l.names[t.text], l.names[base] = true, true
		}
	}
}

// tokensOf cuts a part of a statement, such as a subscript, into tokens.
func (l *lexer) tokensOf(part string) ([]token, error) {
	inner := &lexer{Origin: l.Origin, names: l.names, line: part}
	if strings.ContainsAny(strings.ReplaceAll(part, `\;`, ""), ";#") {
		return nil, l.Errorf("cannot read %q; remove the ; or # from it", part)
	}
	err := inner.statement()
	return inner.tokens, err
}

// statement reads the tokens up to the next semicolon or the end of the line.
func (l *lexer) statement() error {
	l.tokens = nil
	for l.pos < len(l.line) && l.line[l.pos] != ';' {
		if err := l.token(l.line[l.pos:]); err != nil {
			return err
		}
		if len(l.tokens) > maxTokens {
			return l.Errorf("more than %d names, numbers and signs on a line; break it up", maxTokens)
		}
	}
	l.pos++ // past the semicolon
	return nil
}

func (l *lexer) emit(kind tokenKind, text string, size int) {
	l.tokens = append(l.tokens, token{kind, text, l.pos, l.pos + size})
	l.pos += size
}

// token reads what rest starts with: a token, a comment, or a character that is ignored.
func (l *lexer) token(rest string) error {
	switch r, size := utf8.DecodeRuneInString(rest); {
	case r == '#':
		l.pos = len(l.line)
	case strings.ContainsRune(" $~\u200b", r):
		l.pos += size
	case r == '.' && strings.Trim(rest[size:], " $") == "": // the full stop of a sentence
		l.pos += size
	case isDigit(r) && l.expectsFractionArgument():
		l.emit(numberToken, rest[:size], size)
	case unicode.IsLetter(r) && l.expectsFractionArgument():
		l.emit(nameToken, rest[:size], size)
	case isDigit(r):
		l.number(rest)
	case unicode.IsLetter(r):
		size := nameSize(rest)
		l.emit(nameToken, rest[:size], size)
	case r == '\\':
		return l.command(rest)
	case strings.ContainsRune(`"'“`, r):
		return l.quoted(r, rest)
	case strings.ContainsRune(superscripts, r):
		l.exponent(rest)
	case r == '[' && len(l.tokens) == 0:
		return l.heading(rest)
	default:
		symbol, size := symbolAt(rest)
		if size == 0 {
			return l.Errorf("%q has no meaning here; remove it, or start a comment with #", r)
		}
		l.emit(symbolToken, symbol, size)
	}
	return nil
}

// emitName emits a name that is written in another way, in size bytes, together with any subscript after it.
func (l *lexer) emitName(name string, size int) {
	subscript := l.line[l.pos+size:]
	if !strings.HasPrefix(subscript, "_") {
		subscript = ""
	}
	subscript = subscript[:nameSize(subscript)]
	l.emit(nameToken, name+subscript, size+len(subscript))
}

// heading reads all of [name] as one token, since a group is named after a folder and may contain any character.
func (l *lexer) heading(rest string) error {
	size := prefixSize(rest, func(r rune) bool { return r != ']' && unicode.IsPrint(r) })
	if !strings.HasPrefix(rest[size:], "]") {
		return l.Errorf("the [ is not closed; write a group's heading like [small]")
	}
	l.emit(symbolToken, "[", size+1)
	return nil
}

func (l *lexer) quoted(open rune, rest string) error {
	closing := string(open)
	if open == '“' {
		closing = "”"
	}
	text, after, closed := strings.Cut(rest[utf8.RuneLen(open):], closing)
	if !closed {
		return l.Errorf("the quote is not closed; add %s", closing)
	}
	return l.emitQuoted(text, len(rest)-len(after))
}

func (l *lexer) emitQuoted(text string, size int) error {
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return l.Errorf(`cannot use %q; quote one or more visible ASCII characters and no space, such as "a-z"`, text)
	}
	l.emit(quotedToken, text, size)
	return nil
}

// prefixSize is the size in bytes of the longest prefix of s whose runes all fit.
func prefixSize(s string, fits func(rune) bool) int {
	return len(s) - len(strings.TrimLeftFunc(s, fits))
}
