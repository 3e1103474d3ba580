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
		case r.isReset(s):
			r.dropReset(r.spanOf(s.Range), edit{r.spanOf(s.Range), r.Syntax.NoStatement})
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

// isReset reports whether s clears a variable that is declared elsewhere.
func (r *tokenReader) isReset(s *tokens.Statement) bool {
	if s.Parent == nil || r.isClass(s.Parent) || r.At(s.Parent.From).Is("#define") {
		return false
	}
	matches := func(pattern string) bool {
		_, ok := r.MatchAll(pattern, s.Range)
		return ok
	}
	if r.At(s.To-1).Is("true", "True") || r.Syntax.Indented && matches("NAME = CONST") && r.isFirstMention(s) {
		return false
	}
	return slices.ContainsFunc(r.Syntax.Resets, matches) ||
		slices.ContainsFunc([]string{"NAME = CONST", "NAME [] = CONST", "NAME [] [] = CONST", "NAME = NAME = CONST"}, matches)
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
