package tokens

// Statement is a statement or a declaration. Its Range is without a final semicolon.
type Statement struct {
	Range
	// Keyword is the word that starts an if, an else or a loop. It is "for" for a macro that stands for a loop.
	Keyword string
	// Condition is what follows the Keyword, without parentheses around it.
	Condition Range
	// Body is what the Keyword governs, or the inside of the braces of a function or a class. BodyAt is where that
	// starts, with its brace. It is To if there is no body.
	Body   Range
	BodyAt int
	Parent *Statement
	// Inner has the statements that are directly inside this one.
	Inner []*Statement
}

// IsLoop reports whether the statement is a loop.
func (s *Statement) IsLoop() bool {
	return s.Keyword == "for" || s.Keyword == "while" || s.Keyword == "do" || s.Keyword == "loop"
}

// Head is the statement without its body.
func (s *Statement) Head() Range { return Range{s.From, s.BodyAt} }

func (f *File) readStatements(r Range, parent *Statement) {
	for r.From < r.To {
		r.From = f.readStatement(r, parent)
	}
}

// readStatement reads the statement with which r starts, and returns the index after it.
func (f *File) readStatement(r Range, parent *Statement) (next int) {
	first := f.At(r.From)
	if first.Is(";") {
		return r.From + 1
	}
	s := &Statement{Range: r, Parent: parent}
	f.Statements = append(f.Statements, s)
	if parent != nil {
		parent.Inner = append(parent.Inner, s)
	}
	switch {
	case first.Is("#define"):
		f.readMacro(s)
	case first.Is("if", "elif", "else", "for", "while", "do"), first.Is("loop") && f.At(r.From+1).Is("{"):
		f.readControl(s, first.Text)
	case f.loopMacros[first.Text]:
		f.readControl(s, "for")
	default:
		f.readPlain(s)
	}
	for i := s.From; i < s.To; i++ {
		if f.Tokens[i].In == nil {
			f.Tokens[i].In = s
		}
	}
	return s.To
}

func (f *File) readMacro(s *Statement) {
	end := s.From + 1
	for end < s.To && (!f.At(end).Is(";") || f.At(end).Start < f.At(end).End) {
		end++
	}
	s.To, s.BodyAt = end, s.From+2
	if name, after := f.At(s.From+1), f.At(s.From+2); after.Is("(") && after.Start == name.End {
		s.BodyAt = f.Next(s.BodyAt)
	}
	s.BodyAt = min(s.BodyAt, s.To)
	s.Body = Range{s.BodyAt, s.To}
	f.readStatements(s.Body, s)
	if f.At(s.BodyAt).Is("for") {
		f.loopMacros[f.At(s.From+1).Text] = true
	}
}

func (f *File) readControl(s *Statement, keyword string) {
	s.Keyword = keyword
	at := s.From + 1
	switch {
	case f.Syntax.Indented:
		s.Condition = Range{at, f.Find(Range{at, s.To}, ":", ";")}
		at = s.Condition.To + 1
	case keyword == "else":
	case f.Syntax.BareCondition:
		s.Condition = Range{at, f.Find(Range{at, s.To}, "{", ";")}
		at = s.Condition.To
	case f.At(at).Is("(") && f.Next(at) <= s.To:
		s.Condition, at = Range{at + 1, f.Next(at) - 1}, f.Next(at)
	}
	s.BodyAt = min(at, s.To)
	switch {
	case s.BodyAt == s.To || f.At(at).Is(";"):
		s.To = s.BodyAt
	case f.At(at).Is("{") && f.Next(at) <= s.To:
		s.Body, s.To = Range{at + 1, f.Next(at) - 1}, f.Next(at)
		f.readStatements(s.Body, s)
	default:
		s.To = f.readStatement(Range{at, s.To}, s)
		s.Body = Range{at, s.To}
	}
}

func (f *File) readPlain(s *Statement) {
	limit, assigns := s.To, false
	s.BodyAt = limit
	for s.To = s.From; s.To < limit && !f.endsBefore(s, assigns); s.To = min(limit, f.Next(s.To)) {
		token := f.At(s.To)
		assigns = assigns || token.Is("=", "return") && !f.At(s.To-1).Is("operator")
		if token.Is("{") && !assigns && s.BodyAt == limit && f.isBody(s, s.To) && f.Next(s.To) <= limit {
			s.BodyAt, s.Body = s.To, Range{s.To + 1, f.Next(s.To) - 1}
		}
	}
	s.BodyAt = min(s.BodyAt, s.To)
	// The other blocks are those of lambdas and the like.
	for i := s.From; i < s.To; i++ {
		if inside := (Range{i + 1, f.Next(i) - 1}); f.At(i).Is("{") && inside.To < s.To && (i == s.BodyAt || f.holdsStatements(inside)) {
			f.readStatements(inside, s)
			i = max(i, inside.To)
		}
	}
}

// isBody tells a block from the braces in a declaration like `int n{0};`.
func (f *File) isBody(s *Statement, brace int) bool {
	return !f.At(f.Next(brace)).Is(";", ",") || f.holdsStatements(Range{brace + 1, f.Next(brace) - 1}) || f.At(s.From).Is("struct", "enum")
}

func (f *File) holdsStatements(r Range) bool {
	return f.Find(r, ";", "if", "for", "while", "return", "let", "const") < r.To && !f.Syntax.Indented
}

// endsBefore reports whether the token at s.To is not part of a plain statement.
func (f *File) endsBefore(s *Statement, assigns bool) bool {
	before, token := f.At(s.To-1), f.At(s.To)
	switch {
	case s.To == s.From:
		return false
	case token.Is(";", "#define"), before.Is(":") && f.At(s.From).Is("public", "private", "protected", "case", "default") && !token.Is("{"):
		return true
	case before.Is("}") && s.BodyAt == before.Partner:
		declaresVariable := !token.startsLine && f.At(s.From).Is("struct", "class", "typedef") && f.Syntax.Macros
		return !declaresVariable && !token.Is(",", ".", "=")
	case before.Is("]") && f.At(s.From).Is("#") && !assigns: // an attribute
		return true
	}
	endsLine := before.endsOperand() || before.Is("}", "break", "continue", "return")
	return f.Syntax.LinesEnd && token.startsLine && endsLine && (token.Kind == Word || token.Is("++", "--"))
}
