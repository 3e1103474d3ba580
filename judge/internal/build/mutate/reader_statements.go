package mutate

import (
	"slices"

	"cpjudge/judge/internal/build/mutate/tokens"
)

func (r *tokenReader) readStatements() {
	for _, s := range r.Statements {
		switch {
		case s.Keyword == "if" || s.Keyword == "elif":
			r.readIf(s)
		case s.Keyword == "while" && len(s.Inner) > 0 && len(s.Inner) <= shortBody && r.Find(s.Body, "if", "break", "continue") == s.Body.To:
			// A loop like while (t--) only counts.
			if !s.Condition.IsEmpty() && r.Find(s.Condition, "--", "let", "true", "True", ">>") == s.Condition.To {
				r.shortLoop(r.spanAt(s.From), r.spanOf(s.Condition))
			}
		case s.Keyword != "" && !r.At(s.From).Is(s.Keyword): // a macro like rep(i, n)
			if arguments := r.Split(s.Condition); len(arguments) > 1 && !arguments[len(arguments)-1].IsEmpty() {
				r.loopEnd(r.spanOf(arguments[len(arguments)-1]))
			}
		case s.Keyword == "" && s.Parent != nil && !r.isClass(s.Parent) && !r.At(s.Parent.From).Is("#define"):
			r.readResets(s)
		}
	}
	for match := range r.Matches("NAME = @EXPR", "NAME : TYPE = @EXPR") {
		isInTuple := r.Syntax.Indented && r.At(match.Whole.From-1).Is(",")
		if s := r.At(match.Whole.From).In; s != nil && !isInTuple && r.Find(s.Range, "const", "constexpr", "final") == s.To {
			value := r.spanOf(match.Focus)
			r.startAtZero(r.spanAt(match.Whole.From), value, span{value.end, r.At(r.endOfScope(s) - 1).End}, "0")
		}
	}
	for _, rewrite := range r.Syntax.Rewrites {
		for match := range r.Matches(rewrite.Pattern) {
			r.replace(Reset, r.spanOf(match.Focus), rewrite.Text)
		}
	}
}

func (r *tokenReader) readIf(s *tokens.Statement) {
	if s.Condition.IsEmpty() || r.Find(s.Condition, "let", ";", "=") < s.Condition.To {
		return
	}
	after := s.To
	if r.At(after).Is(";") {
		after++
	}
	b := branch{start: r.At(s.From).Start, condition: r.spanOf(s.Condition), body: r.spanOf(s.Body), isSpecialCase: r.At(after).Is("else", "elif")}
	if len(s.Inner) > 0 && r.At(s.Inner[len(s.Inner)-1].From).Is("return", "continue", "break", "goto") {
		b.isSpecialCase = true
	}
	r.branch(b)
	if !s.Body.IsEmpty() {
		r.dropTies(b)
	}
}

// readChoice finds the condition of an expression that chooses or filters, given the index of its ? or if.
func (r *tokenReader) readChoice(i int) {
	condition := r.From(i+1, tokens.Separator)
	if r.At(i).Is("?") {
		condition = r.Before(i, tokens.Separator)
	}
	if condition.IsEmpty() || r.At(condition.From).Is("let") || r.At(i+1).Is(".") {
		return
	}
	at, text := r.spanOf(condition), r.brief(r.spanOf(condition))
	if r.At(i).Is("if") && !r.At(condition.To).Is("else", "{") {
		r.add(Condition, at.start, "drop the guard "+text, r.force(at, true)...)
		return
	}
	r.add(Condition, at.start, "take "+text+" as true", r.force(at, true)...)
	r.add(Condition, at.start, "take "+text+" as false", r.force(at, false)...)
}

// endOfScope returns the index after the last token that may use what s declares.
func (r *tokenReader) endOfScope(s *tokens.Statement) int {
	switch {
	case s.BodyAt < s.To:
		return s.To
	case s.Parent != nil:
		return s.Parent.To
	}
	return len(r.Tokens)
}

// readResets finds what clears a variable that is declared elsewhere, in a statement like `a.clear(), b = 0`.
func (r *tokenReader) readResets(s *tokens.Statement) {
	parts := r.Split(s.Range)
	if len(parts) == 0 || r.declaredIn(parts[0]) > s.From || r.Syntax.Indented && (len(parts) > 1 || r.At(s.From+1).Is("=") && r.isFirstMention(s.From)) {
		return
	}
	patterns := append([]string{"NAME = CONST", "NAME [] = CONST", "NAME [] [] = CONST", "NAME = NAME = CONST"}, r.Syntax.Resets...)
	for _, part := range parts {
		last := r.At(part.To - 1)
		if last.Is("true", "True") || last.Kind == tokens.Literal && len(last.Text) > len(`""`) {
			continue
		}
		if r.MatchesAny(part, patterns...) || r.isReset[r.At(part.From).Text] {
			r.dropReset(r.spanOf(part), edit{r.spanOf(part), r.Syntax.NoStatement})
		}
	}
}

// isFirstMention reports whether nothing before index i, in its function, has the name that is there.
func (r *tokenReader) isFirstMention(i int) bool {
	start := 0
	if function := r.functionOf(r.At(i).In); function != nil {
		start = function.From
	}
	return !slices.ContainsFunc(r.Tokens[start:i], func(t tokens.Token) bool {
		return t.Text == r.At(i).Text && (start > 0 || r.functionOf(t.In) == nil)
	})
}

// functionOf returns the innermost named function that s is or is in, or nil.
func (r *tokenReader) functionOf(s *tokens.Statement) *tokens.Statement {
	for s != nil && r.names[s] == "" {
		s = s.Parent
	}
	return s
}
