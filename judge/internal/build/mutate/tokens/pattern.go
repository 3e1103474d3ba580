package tokens

import (
	"iter"
	"slices"
	"strings"
)

// Pattern matches a run of tokens. It is written as items with spaces between them, like ". resize|assign ( @EXPR".
//
//	a|b          one of these tokens
//	() [] {} <>  such brackets, with all that they hold
//	NAME, WORD   a name
//	DECLARED     a name where it is declared; DECLARED|a|b needs the type a or b, or an alias of it
//	STRING       a literal
//	TYPE         a type, like `const std::vector<int>` or `long[]`; TYPE|a|b is like DECLARED|a|b
//	EXPR         an expression
//	TERM         an expression with no operator outside its brackets
//	CONST        an expression that has no variable
//	REST         the rest of the statement, or of the brackets
//	^            nothing, at the start of a statement
//
// An @ before items makes them the focus. Without one, the focus is the whole match.
type Pattern string

// Match is a place at which a pattern matches.
type Match struct {
	Whole, Focus Range
	// Parts has what each item matched.
	Parts map[string]Range
}

// Matches yields every match of each pattern.
func (f *File) Matches(patterns ...string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for _, pattern := range patterns {
			items := Pattern(pattern).items()
			for i := range f.Tokens {
				if match, ok := f.match(items, i); ok && !yield(match) {
					return
				}
			}
		}
	}
}

// MatchAll matches a pattern against the whole of r.
func (f *File) MatchAll(pattern string, r Range) (Match, bool) {
	match, ok := f.match(Pattern(pattern).items(), r.From)
	return match, ok && match.Whole == r
}

// MatchesAny reports whether one of the patterns matches the whole of r.
func (f *File) MatchesAny(r Range, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		_, ok := f.MatchAll(pattern, r)
		return ok
	})
}

type item struct {
	choices []string
	inFocus bool
}

func (p Pattern) items() []item {
	var items []item
	for word := range strings.FieldsSeq(string(p)) {
		text, inFocus := strings.CutPrefix(word, "@")
		items = append(items, item{strings.Split(text, "|"), inFocus})
	}
	return items
}

func (f *File) match(items []item, start int) (Match, bool) {
	ends := make([]int, 0, 16) // most tries fail, so they must be cheap
	at := start
	for _, each := range items {
		next, ok := f.matchItem(each.choices, at)
		if !ok {
			return Match{}, false
		}
		at, ends = next, append(ends, next)
	}
	match := Match{Whole: Range{start, at}, Focus: Range{start, at}, Parts: map[string]Range{}}
	firstInFocus := slices.IndexFunc(items, func(each item) bool { return each.inFocus })
	for i, each := range items {
		match.Parts[each.choices[0]] = Range{start, ends[i]}
		if i == firstInFocus {
			match.Focus.From = start
		}
		if each.inFocus {
			match.Focus.To = ends[i]
		}
		start = ends[i]
	}
	return match, true
}

func (f *File) matchItem(choices []string, at int) (next int, ok bool) {
	token := f.At(at)
	switch name := choices[0]; name {
	case "^":
		return at, token.In != nil && token.In.From == at
	case "()", "[]", "{}", "<>":
		return f.Next(at), token.Is(name[:1]) && token.Partner > at
	case "NAME", "WORD":
		return at + 1, token.IsName()
	case "DECLARED":
		return at + 1, f.isDeclared(at, choices[1:])
	case "STRING":
		return at + 1, token.Kind == Literal
	case "TYPE":
		next = f.endOfType(at)
		if !f.isOneOf(Range{at, next}, choices[1:]) {
			return at, false
		}
	case "TERM":
		next = f.From(at, Product).To
	case "EXPR", "CONST":
		next = f.From(at, Separator).To
		if name == "CONST" && !f.IsConstant(Range{at, next}) {
			return at, false
		}
	case "REST":
		next = f.endOfRest(at)
	default:
		return at + 1, token.Is(choices...) && (!token.InAngles || token.Kind != Sign)
	}
	return next, next > at
}

// isDeclared reports whether the token at i is one of the names in a statement like `int a, b[5]`.
func (f *File) isDeclared(i int, typeWords []string) bool {
	in := f.At(i).In
	if in == nil || !f.At(i).IsName() || in.Keyword != "" || in.BodyAt < in.To {
		return false
	}
	first := f.endOfType(in.From)
	if first == in.From || !f.At(first).IsName() || !f.isOneOf(Range{in.From, first}, typeWords) {
		return false
	}
	return i == first || f.At(i-1).Is(",") && slices.ContainsFunc(f.Split(in.Range), func(part Range) bool { return part.From == i })
}

// isOneOf reports whether a type, or the one that it is an alias of, has one of the words. With no words, any type will do.
func (f *File) isOneOf(written Range, words []string) bool {
	has := func(r Range) bool { return f.Find(r, words...) < r.To }
	return len(words) == 0 || has(written) || has(f.aliases[f.At(written.To-1).Text])
}

// endOfRest returns the end of the statement or brackets that the token at i is in. It steps out of the condition of an if.
func (f *File) endOfRest(i int) int {
	in := f.At(i).In
	if in == nil {
		return i
	}
	if in.Keyword == "if" && in.Condition.Has(i) {
		return in.To
	}
	for i < in.BodyAt && f.At(i).Partner >= i {
		i = f.Next(i)
	}
	return i
}

// endOfType returns the index after the type that starts at i, or i if none does.
func (f *File) endOfType(i int) int {
	for f.At(i).Is("const", "static", "final", "unsigned", "signed", "long", "short", "struct") && f.At(i+1).IsName() && (f.At(i+2).IsName() || f.At(i+2).Is("::", "<")) {
		i++
	}
	if !f.At(i).IsName() {
		return i
	}
	for i++; ; {
		switch token := f.At(i); {
		case token.Is("::") && f.At(i+1).IsName(), token.Is("[") && f.At(i+1).Is("]"):
			i += 2
		case token.Is("<") && token.Partner > i:
			i = f.Next(i)
		default:
			return i
		}
	}
}
