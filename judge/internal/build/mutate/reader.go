package mutate

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/mutate/tokens"
)

// tokenReader finds the places for mistakes in a file of any language that has a Syntax.
type tokenReader struct {
	*file
	*tokens.File
	// names has the name of each function, class and macro, and isDefined the same the other way round.
	names     map[*tokens.Statement]string
	isDefined map[string]bool
	isText    map[string]bool // the variables that are declared as strings
	isReset   map[string]bool // the macros that stand for a statement that clears a variable
	values    map[string]namedValue
}

// namedValue is a constant, and the expression that defines it.
type namedValue struct {
	value int64
	expr  tokens.Range
}

func readTokens(f *file, syntax *language.Syntax) {
	f.spelling = syntax.Spelling
	r := tokenReader{
		file: f, File: tokens.Read(f.data, syntax),
		names: map[*tokens.Statement]string{}, isDefined: map[string]bool{}, isText: map[string]bool{}, isReset: map[string]bool{},
		values: map[string]namedValue{},
	}
	for _, s := range r.Statements {
		r.define(s)
	}
	for _, t := range r.Tokens {
		if t.Kind == tokens.Word {
			f.mentions = append(f.mentions, mention{t.Start, t.Text})
		}
	}
	if !f.isOwn {
		return
	}
	for match := range r.Matches(syntax.Harmless...) {
		mark(f.harmless, r.spanOf(match.Focus))
	}
	for match := range r.Matches("DECLARED|string|String") {
		r.isText[r.At(match.Whole.From).Text] = true
	}
	r.readExpressions()
	r.readStatements()
	r.readIntegers()
	r.readSubCases()
}

func (r *tokenReader) spanOf(run tokens.Range) span {
	start := r.At(run.From).Start
	if run.IsEmpty() {
		return span{start, start}
	}
	return span{start, r.At(run.To - 1).End}
}

func (r *tokenReader) spanAt(i int) span { return span{r.At(i).Start, r.At(i).End} }

// define notes what a statement defines, if it is a function, a class, a macro, or a declaration outside all functions.
func (r *tokenReader) define(s *tokens.Statement) {
	if s.Keyword != "" {
		return
	}
	if name := r.nameOf(s); name != "" {
		r.names[s], r.isDefined[name] = name, true
		if s.BodyAt == s.To || s.To <= s.Body.To+1 { // otherwise it also declares a variable
			r.definitions = append(r.definitions, definition{r.spanOf(s.Range), name})
		}
		if r.At(s.From).Is("#define") {
			r.defineValue(name, s.Body)
			r.isReset[name] = r.MatchesAny(s.Body, r.Syntax.Resets...)
		}
		return
	}
	isGlobal := s.Parent == nil || r.isClass(s.Parent)
	if r.At(s.From).Is("typedef") && isGlobal {
		r.definitions = append(r.definitions, definition{r.spanOf(s.Range), r.At(s.To - 1).Text})
		return
	}
	isConstant := r.Find(s.Range, "const", "constexpr", "final") < s.To
	for _, part := range r.Split(s.Range) {
		name, equals := r.declaredIn(part), r.Find(part, "=")
		if name < 0 || !isGlobal && !isConstant || r.Syntax.LinesEnd && equals == part.To { // as in `new Solver()`
			continue
		}
		value := tokens.Range{From: equals + 1, To: part.To}
		// Where a variable needs no declaration, only its capitals tell that it stays as it is.
		if text := r.At(name).Text; isConstant || text == strings.ToUpper(text) && len(text) > 1 || strings.EqualFold(text, "mod") {
			r.defineValue(text, value)
		}
		isLambda := r.Find(value, "lambda", "=>") < value.To
		if isGlobal && (isLambda || r.Find(value, "(") >= value.To || r.IsConstant(value)) {
			r.definitions = append(r.definitions, definition{r.spanOf(part), r.At(name).Text})
		}
	}
}

func (r *tokenReader) isClass(s *tokens.Statement) bool {
	return r.Find(s.Head(), "class", "struct", "impl", "trait", "interface", "namespace", "mod") < s.BodyAt && r.Find(s.Head(), "(") == s.BodyAt ||
		r.At(s.From).Is("class")
}

// nameOf returns the name of the function, class or macro that s is, or else "".
func (r *tokenReader) nameOf(s *tokens.Statement) string {
	head := s.Head()
	name := r.Find(head, "#define", "def", "fn", "function") + 1
	switch {
	case name < head.To:
	case len(s.Inner) > 0 && r.MatchesAny(s.Range, "const|let NAME = () => {}", "auto NAME = [] {}", "auto NAME = [] () {}", "auto NAME = [] () -> TYPE {}"):
		name = s.From + 1
	case s.BodyAt == s.To || r.Find(head, "operator", "namespace", "mod", "switch", "catch") < head.To:
		return ""
	case r.Find(head, "impl") < head.To:
		for name = head.To - 1; r.At(name).InAngles; {
			name--
		}
	case r.isClass(s):
		name = r.Find(head, "class", "struct", "trait", "interface") + 1
	case r.Find(head, "(") < head.To && (s.Parent == nil || r.isClass(s.Parent)):
		name = r.Find(head, "(") - 1
	default:
		return ""
	}
	if !r.At(name).IsName() {
		return ""
	}
	return r.At(name).Text
}

// declaredIn returns the index of the name in a declarator like `int a[5]`, `b = 1` or `let c: i64`, or else -1.
func (r *tokenReader) declaredIn(part tokens.Range) int {
	for i := part.From; i < part.To; i = r.Next(i) {
		next := r.At(i + 1)
		if next.Is("=", ":", "(", "{") || next.Is("[") && next.Partner > i+2 || i+1 == part.To {
			if !r.At(i).IsName() || r.At(i-1).Is(".", "->", "::") || next.Is("(") && i == part.From {
				break
			}
			return i
		}
	}
	return -1
}

func (r *tokenReader) defineValue(name string, expr tokens.Range) {
	if value, ok := r.valueOf(expr); ok {
		r.values[name] = namedValue{value, expr}
	}
}

// valueOf works out an expression of whole numbers and named constants, by writing it in Go.
func (r *tokenReader) valueOf(expr tokens.Range) (int64, bool) {
	const maxTokens = 40
	if expr.IsEmpty() || expr.To-expr.From > maxTokens {
		return 0, false
	}
	var words []string
	for i := expr.From; i < expr.To; i++ {
		value, isKnown := r.valueAt(i)
		switch t := r.At(i); {
		case isKnown:
			words = append(words, strconv.FormatInt(value, 10))
		case t.Is("(") && r.At(i+1).Is("int", "long", "ll") && t.Partner <= i+3: // a cast
			i = max(i, t.Partner)
		case t.Is("+", "-", "*", "/", "<<", "(", ")"):
			words = append(words, t.Text)
		case !t.Is("int", "BigInt"):
			return 0, false
		}
	}
	if slices.Contains(words, "<<") && slices.ContainsFunc(words, func(word string) bool { return word == "+" || word == "-" }) && words[0] != "(" {
		return 0, false // Go's << binds more tightly than that of the others
	}
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, strings.Join(words, " "))
	if err != nil {
		return 0, false
	}
	return wholeNumber(result.Value)
}

// valueAt returns the value of the token at i, if that is a whole number or names one.
func (r *tokenReader) valueAt(i int) (int64, bool) {
	if t := r.At(i); t.Kind == tokens.Number {
		l, ok := parseLiteral(t.Text)
		return l.value, ok
	}
	named, ok := r.values[r.At(i).Text]
	return named.value, ok
}
