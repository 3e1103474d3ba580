package mutate

import (
	"slices"

	"cpjudge/judge/internal/build/mutate/tokens"
)

func (r *tokenReader) readStatements() {
	for _, s := range r.Statements {
		r.readStartValues(s)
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

// readStartValues finds what a statement assigns to its variables.
func (r *tokenReader) readStartValues(s *tokens.Statement) {
	if s.Keyword != "" || r.Find(s.Range, "const", "constexpr", "final") < s.To {
		return
	}
	targets, values := r.severalAssigned(s)
	if targets == nil {
		for _, part := range r.Split(s.Head()) {
			if name, equals := r.declaredIn(part), r.Find(part, "="); name >= 0 && equals < part.To {
				targets, values = append(targets, tokens.Range{From: name, To: name + 1}), append(values, tokens.Range{From: equals + 1, To: part.To})
			}
		}
	}
	for i, target := range targets {
		if !target.IsEmpty() && !values[i].IsEmpty() {
			r.startAtZero(r.spanOf(target), r.spanOf(values[i]), span{r.spanOf(s.Range).end, r.At(r.endOfScope(s) - 1).End}, "0")
		}
	}
}

// severalAssigned pairs the variables and values of Python's `a, b = 0, x` or `a = b = 0`. It returns none for any other statement.
func (r *tokenReader) severalAssigned(s *tokens.Statement) (targets, values []tokens.Range) {
	if !r.Syntax.Indented || s.Keyword != "" {
		return nil, nil
	}
	equals := r.Find(s.Range, "=")
	targets, values = r.Split(tokens.Range{From: s.From, To: equals}), r.Split(tokens.Range{From: equals + 1, To: s.To})
	if len(targets) == 1 {
		for r.At(equals+2).Is("=") && equals+2 < s.To {
			targets, equals = append(targets, tokens.Range{From: equals + 1, To: equals + 2}), equals+2
		}
		values = slices.Repeat([]tokens.Range{{From: equals + 1, To: s.To}}, len(targets))
	}
	if len(targets) < 2 || len(targets) != len(values) {
		return nil, nil
	}
	return targets, values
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
