package tokens

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/language"
)

// scanner cuts a source into tokens. It leaves out comments, directives other than #define, and code that an #if turns off.
type scanner struct {
	source []byte
	syntax *language.Syntax
	at     int
	tokens []Token

	word, number, sign, regexp, directive *regexp.Regexp

	startsLine bool
	depth      int   // how many brackets are open
	indents    []int // of the open blocks, in an indented language
	inMacro    bool
	macros     map[string]bool
	branches   []bool // for each open #if, whether its present branch is compiled
}

func scan(source []byte, syntax *language.Syntax) []Token {
	s := scanner{
		source: source, syntax: syntax, startsLine: true, indents: []int{0}, macros: map[string]bool{"ONLINE_JUDGE": true},
		word:      regexp.MustCompile(`^[\pL_$][\pL\pN_$]*`),
		number:    regexp.MustCompile(`^(?:0[xX](?:'?\w)*|\d+ ?\*\* ?\d+\b|(?:\d(?:'\d|[\d_])*(?:\.\d[\d_]*)?|\.\d+)(?:[eE][-+]?\d+)?\w*)`),
		sign:      regexp.MustCompile(`^(?:<=>|\.\.[.=]?|[=!]==|(?:>>>|<<|>>|\*\*|//|&&|\|\||\?\?)=?|\+\+|--|->|=>|::|[-+*/%&|^<>=!:]=|(?s:.))`),
		regexp:    regexp.MustCompile(`^/(?:\\.|\[(?:\\.|[^\]\n])*\]|[^/\n])+/\w*`),
		directive: regexp.MustCompile(`^#[ \t]*(\w*)((?:\\\n|/\*(?s:.*?)\*/|[^\n])*)`),
	}
	for s.at < len(source) {
		s.step()
	}
	s.endLine()
	s.closeBlocks(0)
	return s.tokens
}

func (s *scanner) step() {
	rest := s.source[s.at:]
	next, isComment := s.syntax.QuoteAt(s.source, s.at)
	switch {
	case isComment:
		s.at = next
	case next > s.at:
		s.take(Literal, next-s.at)
	case rest[0] == '\n':
		s.endLine()
		s.at++
	case bytes.HasPrefix(rest, []byte("\\\n")):
		s.at += 2
	case rest[0] <= ' ':
		s.at++
	case rest[0] == '#' && s.syntax.Macros && s.startsLine:
		s.readDirective(rest)
	case s.word.Match(rest):
		s.take(Word, len(s.word.Find(rest)))
	case rest[0] == '.' && s.followsOperand():
		s.take(Sign, len(s.sign.Find(rest))) // as in pair.0
	case s.number.Match(rest):
		s.take(Number, len(s.number.Find(rest)))
	case s.syntax.Regexps && !s.followsOperand() && s.regexp.Match(rest):
		s.take(Literal, len(s.regexp.Find(rest)))
	default:
		s.take(Sign, len(s.sign.Find(rest)))
	}
}

func (s *scanner) last() Token {
	if len(s.tokens) == 0 {
		return Token{}
	}
	return s.tokens[len(s.tokens)-1]
}

func (s *scanner) followsOperand() bool { return s.last().endsOperand() }

// take makes a token of the next size bytes.
func (s *scanner) take(kind Kind, size int) {
	token := Token{Kind: kind, Text: string(s.source[s.at : s.at+size]), Start: s.at, End: s.at + size, startsLine: s.startsLine}
	if s.startsLine && s.syntax.Indented && s.depth == 0 {
		s.indentTo(s.at - 1 - bytes.LastIndexByte(s.source[:s.at], '\n'))
	}
	s.at, s.startsLine = token.End, false
	if slices.Contains(s.branches, false) {
		return
	}
	if token.Is("(", "[", "{") {
		s.depth++
	} else if token.Is(")", "]", "}") {
		s.depth = max(0, s.depth-1)
	}
	s.tokens = append(s.tokens, token)
}

// imply adds a sign that the source has only in its layout.
func (s *scanner) imply(sign string) {
	end := s.last().End
	s.tokens = append(s.tokens, Token{Kind: Sign, Text: sign, Start: end, End: end})
}

func (s *scanner) endLine() {
	if s.inMacro || s.syntax.Indented && s.depth == 0 && !s.startsLine && !s.last().Is(":") {
		s.imply(";")
	}
	s.startsLine, s.inMacro = true, false
}

func (s *scanner) indentTo(indent int) {
	s.closeBlocks(indent)
	if indent > s.indents[len(s.indents)-1] {
		s.indents = append(s.indents, indent)
		s.imply("{")
	}
}

func (s *scanner) closeBlocks(indent int) {
	for indent < s.indents[len(s.indents)-1] {
		s.indents = s.indents[:len(s.indents)-1]
		s.imply("}")
	}
}

func (s *scanner) readDirective(rest []byte) {
	parts := s.directive.FindSubmatch(rest)
	name, argument := string(parts[1]), strings.TrimSpace(string(parts[2]))
	macro, last := s.word.FindString(argument), len(s.branches)-1
	switch {
	case name == "define" && !slices.Contains(s.branches, false):
		s.take(Sign, len(parts[0])-len(parts[2]))
		s.tokens[len(s.tokens)-1].Text = "#define"
		s.macros[macro], s.inMacro = true, true
		return
	case name == "ifdef" || name == "ifndef":
		s.branches = append(s.branches, s.macros[macro] == (name == "ifdef"))
	case name == "if":
		s.branches = append(s.branches, s.holds(argument))
	case name == "else" && last >= 0:
		s.branches[last] = !s.branches[last]
	case name == "elif" && last >= 0:
		s.branches[last] = !s.branches[last] && s.holds(argument)
	case name == "endif" && last >= 0:
		s.branches = s.branches[:last]
	}
	s.at += len(parts[0])
}

// holds reports whether the condition of an #if is true. It takes any for true that is more than 0 or one macro.
func (s *scanner) holds(condition string) bool {
	parts := regexp.MustCompile(`^(!?)\s*(?:defined)?[\s(]*(0|[A-Za-z_]\w*)[\s)]*(?:/[/*].*)?$`).FindStringSubmatch(condition)
	return parts == nil || s.macros[parts[2]] == (parts[1] == "")
}
