package syntax

import (
	"slices"
	"strings"
)

// symbolSpellings lists the spellings of each sign. The last of each is the one that the parser sees.
func symbolSpellings() []string {
	return []string{
		`≤ ⩽ \leqslant \leqq \leq \le <=`, `≥ ⩾ \geqslant \geqq \geq \ge >=`, `≠ \neq \ne !=`, `\lt <`, `\gt >`, `== =`,
		`· ⋅ × ∗ \cdot \times \ast *`, `− – -`, `\{ \lbrace { (`, `\} \rbrace } )`, `∣ \lvert \rvert \vert \| |`,
		`+`, `÷ \div /`, `\bmod \mod \% %`, `^`, `_`, `,`, `\colon :`, `[`, `]`,
		`… ⋯ \dots \ldots \cdots \dotsc \dotsb \dotso ... ..`, `∈ \in`, `∉ \notin`, `∀ \forall`, `∧ \land \wedge`,
		`∑ \sum`, `\min`, `\max`, `\dfrac \tfrac \frac`, `\dbinom \tbinom \binom`,
		`⌊ \lfloor`, `⌋ \rfloor`, `⌈ \lceil`, `⌉ \rceil`,
	}
}

// Spellings lists all the ways to write some signs, which are given as the parser sees them.
func Spellings(signs ...string) []string {
	var all []string
	for _, list := range symbolSpellings() {
		spellings := strings.Fields(list)
		if slices.Contains(signs, spellings[len(spellings)-1]) {
			all = append(all, spellings...)
		}
	}
	return all
}

// symbolAt reads the longest sign that s starts with, or returns size 0.
func symbolAt(s string) (symbol string, size int) {
	for _, spellings := range symbolSpellings() {
		for spelling := range strings.FieldsSeq(spellings) {
			if len(spelling) > size && strings.HasPrefix(s, spelling) {
				symbol, size = spellings[strings.LastIndex(spellings, " ")+1:], len(spelling)
			}
		}
	}
	return symbol, size
}

// Lists of TeX commands. Of the joinable ones, each comes before any that it starts with.
const (
	joinableCommands   = `\leq \le \geq \ge \neq \ne \lt \gt \cdot \times`
	spaceCommands      = `\, \; \: \! \> \quad \qquad \space \enspace \thinspace \displaystyle \textstyle \limits \nolimits`
	sizeCommands       = `\left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr`
	fontCommands       = `\mathit \mathrm \mathbf \mathsf \mathcal \boldsymbol \operatorname \text \textit \textbf \textrm \textsf`
	typewriterCommands = `\texttt \mathtt`
	letterCommands     = `\alpha \beta \gamma \delta \Delta \lambda \mu \sigma \tau \theta`
)

func isAmong(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// commandAt returns the TeX command that s starts with: a backslash, and then letters or one other character.
func commandAt(s string) string {
	size := prefixSize(s[1:], func(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' })
	if size == 0 && len(s) > 1 && ' ' < s[1] && s[1] <= '~' {
		size = 1
	}
	return s[:1+size]
}

// command reads the TeX command that rest starts with.
func (l *lexer) command(rest string) error {
	command := commandAt(rest)
	symbol, size := symbolAt(command)
	joined := l.joinedSign(rest)
	switch {
	case joined != "":
		symbol, size = symbolAt(joined)
		l.emit(symbolToken, symbol, size)
	case command == `\` || isAmong(command, spaceCommands): // a lone backslash is followed by a space
		l.pos += len(command)
	case isAmong(command, sizeCommands):
		return l.prefixed(command, func(*token) bool { return true })
	case command == `\not`:
		return l.prefixed(command, negate)
	case isAmong(command, fontCommands+" "+typewriterCommands):
		return l.inFont(command, rest)
	case command == `\ell`:
		l.emitName("l", len(command))
	case isAmong(command, letterCommands):
		l.emitName(command[1:], len(command))
	case size == len(command):
		l.emit(symbolToken, symbol, size)
	default:
		return l.Errorf("the TeX command %s is unknown; say it with the signs and functions of docs/format.md, or leave it out", command)
	}
	return nil
}

// expectsFractionArgument reports whether \frac or \binom still lacks an argument, and has had none in braces.
// Such an argument is one character: \frac12 is a half.
func (l *lexer) expectsFractionArgument() bool {
	for _, t := range slices.Backward(l.tokens[max(0, len(l.tokens)-2):]) {
		if t.kind == symbolToken {
			return t.is(`\frac`, `\binom`)
		}
	}
	return false
}

// negate turns = into != and \in into \notin. It is false for any other token.
func negate(t *token) bool {
	t.text = map[string]string{"=": "!=", `\in`: `\notin`}[t.text]
	return t.text != ""
}

// prefixed reads a command and the sign after it as one token, which change may alter or refuse.
func (l *lexer) prefixed(command string, change func(*token) bool) error {
	start := l.pos
	rest := strings.TrimLeft(l.line[start+len(command):], " ")
	symbol, size := symbolAt(rest)
	l.emit(symbolToken, symbol, len(l.line)-len(rest)+size-start)
	if size == 0 || !change(&l.tokens[len(l.tokens)-1]) {
		return l.Errorf(`%s is not followed by a sign that it applies to; write it like \left( or \not=`, command)
	}
	return nil
}

// inFont reads \mathit{cnt} as the tokens between its braces. In a typewriter font, what is neither a number
// nor a name of the layout is a quoted word.
func (l *lexer) inFont(command, rest string) error {
	inside, opened := strings.CutPrefix(strings.TrimLeft(rest[len(command):], " "), "{")
	inside, after, closed := strings.Cut(inside, "}")
	if !opened || !closed || strings.Contains(inside, "{") {
		return l.Errorf("%s takes plain text in braces; write it like %[1]s{cnt}", command)
	}
	size := len(rest) - len(after)
	inside = strings.NewReplacer(`\_`, "_", `\#`, "#").Replace(inside)
	isNumber := len(inside) == 1 && isDigit(rune(inside[0]))
	if isAmong(command, typewriterCommands) && !isNumber && !l.names[inside] {
		return l.emitQuoted(strings.Trim(inside, `"'`), size)
	}
	tokens, err := l.tokensOf(inside)
	for i, t := range tokens {
		if t.kind == nameToken && i == len(tokens)-1 {
			l.emitName(t.text, size)
			return nil
		}
		l.tokens = append(l.tokens, token{t.kind, t.text, l.pos, l.pos + size})
	}
	l.pos += size
	return err
}

// joinedSign returns the sign that rest starts with, if a name follows it with no space, as in 1\leN. Otherwise it
// returns "". The \cdots of 2\cdots is such a sign and the name s, but not that of a_2 \cdots a_n.
func (l *lexer) joinedSign(rest string) string {
	if len(l.tokens) == 0 {
		return ""
	}
	last := l.tokens[len(l.tokens)-1]
	_, subscript := CutSubscript(last.text)
	isNumbered := last.kind == nameToken && !l.names[last.text] && subscript != "" && isDigit(rune(subscript[0]))
	endsValue := last.kind != symbolToken || last.is(")", "]", "|")
	if strings.HasPrefix(rest, `\cdots`) && (isNumbered || !endsValue) {
		return ""
	}
	for sign := range strings.FieldsSeq(joinableCommands) {
		if after, found := strings.CutPrefix(rest, sign); found {
			name := after[:nameSize(after)]
			base, _ := CutSubscript(name)
			if l.names[name] || l.names[base] || isFunction(name) || IsLetter(name) {
				return sign
			}
			return ""
		}
	}
	return ""
}
