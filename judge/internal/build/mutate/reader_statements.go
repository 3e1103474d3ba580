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

// readResets finds what clears a variable that is declared elsewhere, in a statement like `a.clear(), b = 0`.
func (r *tokenReader) readResets(s *tokens.Statement) {
	parts := r.Split(s.Range)
	if len(parts) == 0 || r.declaredIn(parts[0]) > s.From || r.Syntax.Indented && (len(parts) > 1 || r.At(s.From+1).Is("=") && r.isFirstMention(s)) {
		return
	}
	patterns := append([]string{"NAME = CONST", "NAME [] = CONST", "NAME [] [] = CONST", "NAME = NAME = CONST"}, r.Syntax.Resets...)
	for _, part := range parts {
		last := r.At(part.To - 1)
		if last.Is("true", "True") || last.Kind == tokens.Literal && len(last.Text) > len(`""`) {
			continue
		}
		if r.MatchesAny(part, patterns...) {
			r.dropReset(r.spanOf(part), edit{r.spanOf(part), r.Syntax.NoStatement})
		}
	}
}

// isFirstMention reports whether nothing before s, in its function, has the name with which s starts.
func (r *tokenReader) isFirstMention(s *tokens.Statement) bool {
	start := 0
	if function := r.functionOf(s); function != nil {
		start = function.From
	}
	return !slices.ContainsFunc(r.Tokens[start:s.From], func(t tokens.Token) bool {
		return t.Text == r.At(s.From).Text && (start > 0 || r.functionOf(t.In) == nil)
	})
}

// functionOf returns the innermost named function that s is or is in, or nil.
func (r *tokenReader) functionOf(s *tokens.Statement) *tokens.Statement {
	for s != nil && r.names[s] == "" {
		s = s.Parent
	}
	return s
}
