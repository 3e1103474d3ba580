// Package tokens reads a source as tokens, brackets and statements, in any language that has a language.Syntax.
//
// It is no parser: it accepts any text, and may misread code that is odd. Every language is brought to the shape
// of C. So this Python is read as `if x : { y = 1 ; }`, in which the added signs are tokens of no width:
//
//	if x:
//	    y = 1
package tokens

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/build/language"
)

// maxNesting is how many open brackets are kept track of.
const maxNesting = 256

// Kind is the class of a token. The zero Kind is that of a token outside the file.
type Kind int

// The kinds of token.
const (
	Word    Kind = iota + 1
	Number       // 10**9 is one
	Literal      // a string, a character or a regular expression
	Sign
)

// Token is the bytes of a source from Start to End.
type Token struct {
	Kind       Kind
	Text       string
	Start, End int
	// Partner is the index of the bracket that goes with this one. For any other token, it is the token's own index.
	Partner int
	// InAngles means that the token is in, or is one of, the brackets of a type like List<int>.
	InAngles bool
	// In is the innermost statement that has the token.
	In *Statement

	startsLine bool
}

// Is reports whether the token is one of texts.
func (t Token) Is(texts ...string) bool { return t.Kind != Literal && slices.Contains(texts, t.Text) }

// IsName reports whether the token is a word that can name a variable, a function or a type.
func (t Token) IsName() bool {
	return t.Kind == Word && !t.Is("return", "case", "else", "elif", "in", "not", "and", "or", "if", "while", "for", "do", "yield", "throw",
		"new", "delete", "typeof", "sizeof", "operator", "lambda", "is", "mut", "break", "continue", "goto", "match")
}

// Range is the tokens from From up to, but without, To.
type Range struct{ From, To int }

// IsEmpty reports whether the range has no token.
func (r Range) IsEmpty() bool { return r.To <= r.From }

// Has reports whether the token at index i is in the range.
func (r Range) Has(i int) bool { return r.From <= i && i < r.To }

// File is a source that has been read.
type File struct {
	Tokens []Token
	// Statements has every statement, each before those inside it.
	Statements []*Statement
	Syntax     *language.Syntax

	types, loopMacros map[string]bool
	aliases           map[string]Range // what each typedef, using and #define stands for
}

// Read reads a source that has Unix line ends.
func Read(source []byte, syntax *language.Syntax) *File {
	f := &File{Tokens: scan(source, syntax), Syntax: syntax, types: map[string]bool{}, loopMacros: map[string]bool{}, aliases: map[string]Range{}}
	f.pairBrackets()
	for i, token := range f.Tokens {
		if syntax.Generics && token.Is("<") && !token.InAngles {
			f.pairAngles(i)
		}
	}
	f.readStatements(Range{0, len(f.Tokens)}, nil)
	f.findTypes()
	return f
}

// At returns the token at index i, or a zero one if there is none.
func (f *File) At(i int) Token {
	if i < 0 || i >= len(f.Tokens) {
		return Token{Partner: i}
	}
	return f.Tokens[i]
}

// Next returns the index after the token at i or, if that opens brackets, after those close.
func (f *File) Next(i int) int { return max(i, f.At(i).Partner) + 1 }

// Find returns the index of the first token in r that is outside all brackets and is one of texts, or else r.To.
func (f *File) Find(r Range, texts ...string) int {
	for i := r.From; i < r.To; i = f.Next(i) {
		if f.At(i).Is(texts...) {
			return i
		}
	}
	return r.To
}

// Split divides r at the commas that are outside all brackets.
func (f *File) Split(r Range) []Range {
	var parts []Range
	for !r.IsEmpty() {
		comma := f.Find(r, ",")
		parts, r.From = append(parts, Range{r.From, comma}), comma+1
	}
	return parts
}

func (f *File) pairBrackets() {
	var open []int
	for i, token := range f.Tokens {
		f.Tokens[i].Partner = i
		switch last := len(open) - 1; {
		case token.Is("(", "[", "{") && len(open) < maxNesting:
			open = append(open, i)
		case last >= 0 && token.Is(")", "]", "}") && slices.Contains([]string{"()", "[]", "{}"}, f.Tokens[open[last]].Text+token.Text):
			f.Tokens[i].Partner, f.Tokens[open[last]].Partner = open[last], i
			open = open[:last]
		}
	}
}

// pairAngles takes the < at index first for a bracket if only what a type can hold comes before a closing >.
func (f *File) pairAngles(first int) {
	const maxTokens = 100
	if before := f.At(first - 1); before.Is("operator") || before.Kind != Word && !before.Is("::", ".") {
		return
	}
	var open []int
	closers := map[int]int{}
	for i := first; i < first+maxTokens; i = f.Next(i) {
		switch token := f.At(i); {
		case token.Is("<"):
			open = append(open, i)
		case token.Is(">", ">>", ">>>") && len(token.Text) <= len(open):
			for range token.Text {
				closers[open[len(open)-1]], open = i, open[:len(open)-1]
			}
		case token.Is("and", "or"), token.Kind != Word && token.Kind != Number && !token.Is("::", ",", "*", "&", "(", "[", "?", ".", "...", "'", ":", "+", "=", "->"):
			return
		}
		if len(open) > 0 {
			continue
		}
		for inside := first; inside <= i; inside++ {
			f.Tokens[inside].InAngles = true
		}
		for opener, closer := range closers {
			f.Tokens[opener].Partner = closer
		}
		f.Tokens[i].Partner = first
		return
	}
}

// findTypes notes the names of types, in a language in which they decide what * means.
func (f *File) findTypes() {
	if len(f.Syntax.Types) == 0 {
		return
	}
	for _, name := range f.Syntax.Types {
		f.types[name] = true
	}
	for i, token := range f.Tokens {
		switch {
		case token.Is("using") && f.At(i+2).Is("=") && token.In != nil:
			f.types[f.At(i+1).Text], f.aliases[f.At(i+1).Text] = true, Range{i + 3, token.In.To}
		case token.Is("struct", "class", "union", "enum", "typename"):
			f.types[f.At(i+1).Text] = true
		case token.Is("typedef") && token.In != nil:
			name := f.At(token.In.To - 1).Text
			f.types[name], f.aliases[name] = true, Range{i + 1, token.In.To - 1}
		case token.Is("#define") && token.In != nil:
			name := f.At(i + 1).Text
			f.types[name], f.aliases[name] = f.types[name] || f.types[f.At(i+2).Text], token.In.Body
		}
	}
}

// isUpper reports whether a name is written as that of a constant or a class.
func isUpper(name string) bool { return name != "" && name[:1] != strings.ToLower(name[:1]) }
