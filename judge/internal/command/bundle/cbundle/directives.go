package cbundle

import (
	"bytes"
	"slices"
	"strings"
)

// A token is a word, a literal or a sign. Its offsets are in the file, and its text has no line continuations.
type token struct {
	text       string
	start, end int
}

// A directive is a line for the preprocessor.
type directive struct {
	name       string
	args       []token
	start, end int  // from the # to the line break, which is not a part of it
	beforeCode bool // code follows, before the next directive
}

// arg returns the text of an argument, or "" if there are too few.
func (d directive) arg(i int) string {
	if i >= len(d.args) {
		return ""
	}
	return d.args[i].text
}

// A lexer cuts a file into tokens as the preprocessor does. The build's own scanner cannot serve, since it may
// take too much for an #include, where a bundle must leave one in a comment or a raw string exactly as it is.
type lexer struct {
	file    []byte
	joined  []byte // the file without line continuations
	offsets []int  // in file, of each byte of joined, and of its end
	at      int    // in joined
}

func newLexer(file []byte) *lexer {
	l := &lexer{file: file}
	for i := 0; i < len(file); i++ {
		if file[i] == '\\' {
			// Compilers allow spaces between the backslash and the line break.
			if rest := bytes.TrimLeft(file[i+1:], " \t"); len(rest) > 0 && rest[0] == '\n' {
				i = len(file) - len(rest)
				continue
			}
		}
		l.joined, l.offsets = append(l.joined, file[i]), append(l.offsets, i)
	}
	l.offsets = append(l.offsets, len(file))
	return l
}

// findDirectives returns a file's directives, and reports whether it has code before the first.
func findDirectives(file []byte) (directives []directive, startsWithCode bool) {
	for l := newLexer(file); l.at < len(l.joined); l.at++ {
		switch line := l.line(); {
		case len(line) == 0:
		case line[0].text == "#":
			d := directive{start: line[0].start, end: l.offsets[l.at]}
			if len(line) > 1 {
				d.name, d.args = line[1].text, line[2:]
			}
			directives = append(directives, d)
		case len(directives) == 0:
			startsWithCode = true
		default:
			directives[len(directives)-1].beforeCode = true
		}
	}
	return directives, startsWithCode
}

// line returns the tokens up to the next line break that is in no comment or raw string, and stops at that.
func (l *lexer) line() []token {
	var tokens []token
	for l.at < len(l.joined) && l.joined[l.at] != '\n' {
		start, rest := l.at, l.joined[l.at:]
		switch {
		case bytes.HasPrefix(rest, []byte("//")):
			l.skipWhile(func(b byte) bool { return b != '\n' })
		case bytes.HasPrefix(rest, []byte("/*")):
			_, after, _ := bytes.Cut(rest[2:], []byte("*/"))
			l.at = len(l.joined) - len(after)
		case rest[0] <= ' ':
			l.at++
		default:
			l.skipToken(awaitsHeader(tokens))
			tokens = append(tokens, token{string(l.joined[start:l.at]), l.offsets[start], l.offsets[l.at-1] + 1})
		}
	}
	return tokens
}

// awaitsHeader reports whether a file's name comes after the tokens of a line.
func awaitsHeader(line []token) bool {
	n := len(line)
	if n < 2 || line[0].text != "#" {
		return false
	}
	return n == 2 && namesFile(line[1].text) || line[n-2].text == hasInclude && line[n-1].text == "("
}

// namesFile reports whether the directive of this name reads a file.
func namesFile(name string) bool {
	return slices.Contains([]string{"include", "include_next", "import", "embed"}, name)
}

func (l *lexer) skipToken(isHeader bool) {
	start, first := l.at, l.joined[l.at]
	l.at++
	switch {
	case isHeader && first == '<':
		l.skipLiteral('>', false)
	case first == '"' || first == '\'':
		l.skipLiteral(first, !isHeader)
	case '0' <= first && first <= '9':
		l.skipNumber()
	case isWordByte(first):
		l.skipWhile(isWordByte)
		if slices.Contains([]string{"R", "LR", "uR", "UR", "u8R"}, string(l.joined[start:l.at])) && l.peek(0) == '"' {
			l.skipRawString()
		}
	case (first == '&' || first == '|') && l.peek(0) == first:
		l.at++
	}
}

// skipLiteral moves past the closing mark. A literal that has none, as in `#error it's bad`, ends with its line.
func (l *lexer) skipLiteral(mark byte, hasEscapes bool) {
	for l.at < len(l.joined) && l.peek(0) != '\n' {
		b := l.peek(0)
		l.at++
		if b == mark {
			return
		}
		if hasEscapes && b == '\\' && l.at < len(l.joined) && l.peek(0) != '\n' {
			l.at++
		}
	}
}

// skipNumber also moves over the apostrophes in 1'000'000, which start no literal.
func (l *lexer) skipNumber() {
	for isWordByte(l.peek(0)) || l.peek(0) == '.' || l.peek(0) == '\'' && isWordByte(l.peek(1)) {
		l.at++
	}
}

// skipRawString starts at the quote of R"mark( ... )mark". It reads the file itself, since no line is continued in there.
func (l *lexer) skipRawString() {
	const maxMark = 16
	rest := l.file[l.offsets[l.at]+1:]
	mark, _, ok := bytes.Cut(rest[:min(len(rest), maxMark+1)], []byte("("))
	if !ok || bytes.ContainsAny(mark, " )\\\t\n") {
		return
	}
	_, after, _ := bytes.Cut(rest, []byte(")"+string(mark)+`"`))
	l.at, _ = slices.BinarySearch(l.offsets, len(l.file)-len(after))
}

func (l *lexer) skipWhile(matches func(byte) bool) {
	for l.at < len(l.joined) && matches(l.joined[l.at]) {
		l.at++
	}
}

// peek returns the byte that lies n ahead, or 0 at the end.
func (l *lexer) peek(n int) byte {
	if l.at+n >= len(l.joined) {
		return 0
	}
	return l.joined[l.at+n]
}

func isWordByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '_' || b == '$' || b >= 0x80
}

// headerName returns the name in a token such as "a.h" or <a.h>, or "" for any other token.
func headerName(text string) (name string, isQuoted bool) {
	isQuoted = strings.HasPrefix(text, `"`) && strings.HasSuffix(text, `"`)
	if len(text) < 2 || !isQuoted && (text[0] != '<' || text[len(text)-1] != '>') {
		return "", false
	}
	return text[1 : len(text)-1], isQuoted
}
