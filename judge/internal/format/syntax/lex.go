package syntax

import (
	"regexp"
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
func (t token) is(texts []string) bool {
	return t.kind != quotedToken && slices.Contains(texts, t.text)
}

const (
	digits       = "0123456789"
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"
)

// lex cuts src into statements, and returns a parser at the start of each.
func lex(origin Origin, src string) ([]*parser, error) {
	if len(src) > maxBytes {
		return nil, origin.Errorf("longer than the limit of %d KiB; a format describes the input and holds no data", maxBytes>>10)
	}
	number := regexp.MustCompile(`^\d+(\.\d+)?([eE][-+]?\d+)?`)
	var statements []*parser
	for line := range strings.Lines(src) {
		l := lexer{Origin: origin, number: number, line: strings.Join(strings.Fields(line), " ")}
		for l.pos < len(l.line) {
			if err := l.statement(); err != nil {
				return nil, err
			}
			if len(l.tokens) > 0 {
				origin.Text = l.line[l.tokens[0].start:l.tokens[len(l.tokens)-1].end]
				statements = append(statements, &parser{Origin: origin, source: l.line, tokens: l.tokens})
			}
		}
		if origin.Line > 0 {
			origin.Line++
		}
	}
	return statements, nil
}

// lexer cuts one line into tokens.
type lexer struct {
	Origin
	number *regexp.Regexp // matches a number such as 12, 0.5 or 2.5e-3
	line   string
	pos    int
	tokens []token // of the present statement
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
	case r == ' ' || r == '$' || r == '\u200b':
		l.pos += size
	case isDigit(r):
		number := l.number.FindString(rest)
		l.emit(numberToken, number, len(number))
	case unicode.IsLetter(r):
		size := nameSize(rest)
		l.emit(nameToken, rest[:size], size)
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
	switch {
	case !closed:
		return l.Errorf("the quote is not closed; add %s", closing)
	case text == "" || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }):
		return l.Errorf(`cannot use %q; quote one or more visible ASCII characters and no space, such as "a-z"`, text)
	}
	l.emit(quotedToken, text, len(rest)-len(after))
	return nil
}

// exponent reads the raised digits of 10⁵.
func (l *lexer) exponent(rest string) {
	size := prefixSize(rest, func(r rune) bool { return strings.ContainsRune(superscripts, r) })
	plain := strings.Map(func(r rune) rune { return '0' + rune(slices.Index([]rune(superscripts), r)) }, rest[:size])
	l.emit(symbolToken, "^", 0)
	l.emit(numberToken, plain, size)
}

// symbolAt reads the sign that s starts with, or returns size 0. In each list, the last spelling is the plain one.
func symbolAt(s string) (symbol string, size int) {
	for _, spellings := range [...]string{
		`≤ ⩽ \leq \le <=`, `≥ ⩾ \geq \ge >=`, `≠ \neq \ne !=`, `\lt <`, `\gt >`, `== =`,
		`· ⋅ × ∗ \cdot \times *`, `− – -`, `{ (`, `} )`, `∣ |`, `+`, `/`, `%`, `^`, `,`, `:`, `[`, `]`,
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			if strings.HasPrefix(s, spelling) {
				return spellings[strings.LastIndex(spellings, " ")+1:], len(spelling)
			}
		}
	}
	return "", 0
}

// nameSize measures a name with its subscript, which may be in braces: A_{i,j}.
func nameSize(s string) int {
	size := prefixSize(s, func(r rune) bool { return unicode.IsLetter(r) || isDigit(r) || r == '_' })
	if strings.HasPrefix(s[size-1:], "_{") {
		inside := prefixSize(s[size:], func(r rune) bool { return r != '}' && unicode.IsPrint(r) })
		if strings.HasPrefix(s[size+inside:], "}") {
			size += inside + 1
		}
	}
	return size
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// prefixSize is the size in bytes of the longest prefix of s whose runes all fit.
func prefixSize(s string, fits func(rune) bool) int {
	return len(s) - len(strings.TrimLeftFunc(s, fits))
}
