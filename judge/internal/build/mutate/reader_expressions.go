package mutate

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/build/mutate/tokens"
)

func (r *tokenReader) readExpressions() {
	for i, t := range r.Tokens {
		if value, ok := r.valueAt(i); ok {
			r.constants = append(r.constants, valueAt{t.Start, value})
		}
		switch {
		case t.In == nil || t.InAngles || r.names[t.In] != "" && i < t.In.BodyAt: // a signature has no values worth changing
		case t.Kind == tokens.Number:
			r.readNumber(i)
		case t.Is("{", "[") && len(r.Split(tokens.Range{From: i + 1, To: t.Partner})) > maxTable && r.At(i+1).In == t.In:
			mark(r.settled, span{t.Start, r.At(t.Partner).End})
		case t.Is("?") && !r.Syntax.BareCondition, t.Is("if") && t.In.From < i && r.Syntax.BareCondition:
			r.readChoice(i)
		case t.Is("array", "bitset") && r.At(i+1).InAngles:
			r.readSizeInType(i + 1)
		case t.Kind == tokens.Sign || t.Is("and", "or"):
			r.readOperator(i)
		case t.Kind == tokens.Word && r.At(i+1).Is("(", "<"):
			r.readCall(i)
		}
	}
	for match := range r.Matches(r.Syntax.Sizes...) {
		r.readSize(match.Focus)
	}
	for match := range r.Matches(r.Syntax.Starts...) {
		r.loopStart(r.spanOf(match.Focus))
	}
	for match := range r.Matches(r.Syntax.Ends...) {
		r.loopEnd(r.spanOf(match.Focus))
	}
	for _, rewrite := range r.Syntax.LateStarts {
		for match := range r.Matches(rewrite.Pattern) {
			if end := r.spanOf(match.Focus); !r.At(match.Parts["NAME"].From).Is("_") {
				r.add(Boundary, end.start, "loop to "+r.brief(end)+" from 1", edit{end, strings.Replace(rewrite.Text, "EXPR", r.text(end), 1)})
			}
		}
	}
}

func (r *tokenReader) readNumber(i int) {
	if r.At(i-1).Is(".", "case") || r.At(i+1).Is("=>") || r.At(i-1).Is("return") && r.isExitStatus(r.At(i).In) {
		return
	}
	place := numberPlace{span: r.spanAt(i)}
	if level := r.LevelAt(i - 1); tokens.Comparison <= level && level <= tokens.Product {
		place.before = r.At(i - 1).Text
	}
	if level := r.LevelAt(i + 1); tokens.Comparison <= level && level <= tokens.Product {
		place.after = r.At(i + 1).Text
	}
	r.number(place)
}

// isExitStatus reports whether a return statement leaves main.
func (r *tokenReader) isExitStatus(s *tokens.Statement) bool {
	s = s.Parent
	for s != nil && s.Keyword != "" {
		s = s.Parent
	}
	return r.names[s] == "main"
}

func (r *tokenReader) readOperator(i int) {
	t, op := r.At(i), r.spanAt(i)
	isStep := t.Is("++", "--") && !r.At(i-1).Is("operator") && !r.Syntax.Indented
	if !isStep && !r.IsBinary(i) || t.Is("..") && r.At(i+1).Is("]", ")", "{", "}") {
		return
	}
	level := r.LevelAt(i)
	if t.Is("+", "+=", "*") && r.joinsText(i) || t.Is("*") && r.At(i-1).Is("1LL", "1ll", "1L", "1.0") {
		return
	}
	r.operator(op, t.In.IsLoop() && t.In.Condition.Has(i))
	switch {
	case level == tokens.And || level == tokens.Or:
		left, right := r.Before(i, level), r.From(i+1, level)
		if left.IsEmpty() || right.IsEmpty() {
			return
		}
		first := r.spanOf(left)
		if r.LevelAt(left.From-1) == level {
			first = span{}
		}
		r.logic(first, op, r.spanOf(right))
	case t.Is("%"):
		if modulus := r.From(i+1, tokens.Product); !modulus.IsEmpty() {
			value, _ := r.valueOf(modulus)
			r.modulo(op, r.spanOf(modulus), value, edit{span{op.start, r.spanOf(modulus).end}, ""})
		}
	case t.Is("%=") && t.In.Keyword == "":
		modulus := r.From(i+1, tokens.Separator)
		if update := (tokens.Range{From: r.Before(i, tokens.Separator).From, To: modulus.To}); update == t.In.Range {
			value, _ := r.valueOf(modulus)
			r.modulo(op, r.spanOf(modulus), value, edit{r.spanOf(update), r.Syntax.NoStatement})
		}
	}
}

// joinsText reports whether the operator at i is in a sum that has a string or a list, for which it has no opposite.
func (r *tokenReader) joinsText(i int) bool {
	level := tokens.Comparison
	if r.At(i).Is("*") {
		level = tokens.Sum
	}
	for at, end := r.Before(i, level).From, r.From(i+1, level).To; at < end; at = r.Next(at) {
		t := r.At(at)
		isCharacter := t.Kind == tokens.Literal && t.Text[0] == '\'' && !r.Syntax.LinesEnd && !r.At(i).Is("+=")
		startsList := t.Is("[") && !r.At(at-1).IsName() && !r.At(at-1).Is(")", "]")
		if t.Kind == tokens.Literal && !isCharacter || startsList || t.Is("to_string", "str") || r.isText[t.Text] && !r.At(at+1).Is("[", ".") {
			return true
		}
	}
	return false
}

// readSizeInType reads the size in a type like array<int, 26>, given the index of its <. A short one is a tuple, and is left alone.
func (r *tokenReader) readSizeInType(open int) {
	const maxTuple = 5
	parts := r.Split(tokens.Range{From: open + 1, To: r.At(open).Partner})
	if len(parts) == 0 {
		return
	}
	if value, _ := r.valueOf(parts[len(parts)-1]); value > maxTuple {
		r.readSize(parts[len(parts)-1])
	}
}

func (r *tokenReader) readSize(size tokens.Range) {
	value, isFixed := r.valueOf(size)
	if !isFixed {
		isOtherArray := slices.ContainsFunc(r.Tokens[size.From:size.To], func(t tokens.Token) bool { return t.Is("begin", "all") || t.Kind == tokens.Literal })
		if !isOtherArray {
			r.size(r.spanOf(size))
		}
		return
	}
	if end := r.Next(size.From - 1); r.At(end).Is("=") && r.At(end+1).Is("{") && r.At(end+1).Partner > end+3 {
		mark(r.settled, r.spanOf(size)) // the compiler counts its elements
		return
	}
	r.fixedSize(r.spanOf(size), value)
	// The constant that gives a large size has slack too.
	for _, t := range r.Tokens[size.From:size.To] {
		if named, ok := r.values[t.Text]; ok && named.value >= large/10 {
			mark(r.settled, r.spanOf(named.expr))
		}
	}
}
