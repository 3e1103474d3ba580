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
func (t token) is(texts []string) bool {
	return t.kind != quotedToken && slices.Contains(texts, t.text)
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"

// lex cuts src into statements, and returns a parser at the start of each.
func lex(origin Origin, src string) ([]*parser, error) {
	if len(src) > maxBytes {
		return nil, origin.Errorf("longer than the limit of %d KiB; a format describes the input and holds no data", maxBytes>>10)
	}
	var statements []*parser
	for line := range strings.Lines(src) {
		l := lexer{Origin: origin, line: strings.Join(strings.Fields(line), " ")}
		for l.pos < len(l.line) {
			tokens, err := l.statement()
			if err != nil {
				return nil, err
			}
			if len(tokens) > 0 {
				statements = append(statements, newParser(origin, l.line, tokens))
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
	line   string
	pos    int
	tokens []token
}

// statement reads the tokens up to the next semicolon, comment or end of the line.
func (l *lexer) statement() ([]token, error) {
	l.tokens = nil
	for l.pos < len(l.line) {
		r, size := utf8.DecodeRuneInString(l.line[l.pos:])
		switch r {
		case '#':
			l.pos = len(l.line)
		case ';':
			l.pos++
			return l.tokens, nil
		case ' ', '$', '\u200b':
			l.pos += size
		default:
			if err := l.token(r, l.line[l.pos:]); err != nil {
				return nil, err
			}
		}
		if len(l.tokens) > maxTokens {
			return nil, l.Errorf("more than %d names, numbers and signs on a line; break it up", maxTokens)
		}
	}
	return l.tokens, nil
}

func (l *lexer) emit(kind tokenKind, text string, size int) {
	l.tokens = append(l.tokens, token{kind, text, l.pos, l.pos + size})
	l.pos += size
}

func (l *lexer) token(r rune, rest string) error {
	switch {
	case isDigit(r):
		size := numberSize(rest)
		l.emit(numberToken, rest[:size], size)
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
	digits := strings.Map(func(r rune) rune {
		return '0' + rune(utf8.RuneCountInString(superscripts[:strings.IndexRune(superscripts, r)]))
	}, rest[:size])
	l.emit(symbolToken, "^", 0)
	l.emit(numberToken, digits, size)
}

// symbolAt reads the sign that s starts with, or returns size 0. In each list, the first spelling is the plain one.
func symbolAt(s string) (symbol string, size int) {
	for _, spellings := range [...]string{
		`<= ≤ ⩽ \leq \le`, `>= ≥ ⩾ \geq \ge`, `!= ≠ \neq \ne`, `< \lt`, `> \gt`,
		`* · ⋅ × ∗ \cdot \times`, `- − –`, `( {`, `) }`, `| ∣`,
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			if strings.HasPrefix(s, spelling) {
				symbol, _, _ = strings.Cut(spellings, " ")
				return symbol, len(spelling)
			}
		}
	}
	switch {
	case strings.HasPrefix(s, "=="):
		return "=", 2
	case strings.ContainsAny(s[:1], "=+/%^,:[]"):
		return s[:1], 1
	}
	return "", 0
}

// numberSize measures a number such as 12, 0.5 or 2.5e-3.
func numberSize(s string) int {
	size := prefixSize(s, isDigit)
	for _, marks := range [...]string{".", "e E e- E- e+ E+"} {
		for mark := range strings.FieldsSeq(marks) {
			if rest, ok := strings.CutPrefix(s[size:], mark); ok && prefixSize(rest, isDigit) > 0 {
				size += len(mark) + prefixSize(rest, isDigit)
				break
			}
		}
	}
	return size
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
