package tokens

// Level says how tightly an operator binds.
type Level int

// The levels, loosest first.
const (
	Separator Level = iota + 1
	Or
	And
	Comparison
	Sum
	Product
	operand
)

func (t Token) endsOperand() bool {
	return t.IsName() || t.Kind == Number || t.Kind == Literal || t.Is(")", "]", "++", "--")
}

// IsBinary reports whether the token at i is between two values, and so is no sign of a number, a pointer or a type.
func (f *File) IsBinary(i int) bool {
	before, token, after := f.At(i-1), f.At(i), f.At(i+1)
	if token.InAngles || token.In == nil || token.In.From == i || !before.endsOperand() || after.Is(")", "]", ",", ";") {
		return false
	}
	if token.Is("*", "&&") && len(f.types) > 0 {
		isCast := before.Is(")") && f.types[f.At(i-2).Text] && !f.At(before.Partner-1).IsName()
		startsDeclaration := token.In.From == i-1 && f.At(i+2).Is("=", ";", "[") && f.At(i+2).Start < f.At(i+2).End
		return !f.types[before.Text] && !before.Is("const") && !isCast && !startsDeclaration
	}
	return true
}

// LevelAt returns the level of the token at i.
func (f *File) LevelAt(i int) Level {
	switch token := f.At(i); {
	case token.InAngles:
		return operand
	case token.Is(",", ";", "?", ":", "{", "}", "=>", "..", "..=", "=", "+=", "-=", "*=", "/=", "%=", "//=", "|=", "&=", "^=", "<<=", ">>=", ":=",
		"return", "if", "elif", "else", "while", "for", "case", "yield", "throw", "lambda", "assert"),
		token.Is("->") && token.End < f.At(i+1).Start,                                // a lambda has spaces around its arrow, and a member has none
		token.Is("|") && f.At(i-1).End == token.Start && token.End < f.At(i+1).Start: // as in |x| x
		return Separator
	case token.Is("||", "or"):
		return Or
	case token.Is("&&", "and"):
		return And
	case token.Is("not", "in", "is", "<", "<=", ">", ">=", "==", "!=", "===", "!=="), token.Is("<<", ">>", ">>>", "&", "|", "^") && f.IsBinary(i):
		return Comparison
	case token.Is("+", "-") && f.IsBinary(i):
		return Sum
	case token.Is("*", "/", "//", "%") && f.IsBinary(i):
		return Product
	}
	return operand
}

// Before returns the expression that ends before index i, and has no operator as loose as level outside its brackets.
func (f *File) Before(i int, level Level) Range {
	r, in := Range{i, i}, f.At(i).In
	for in != nil && r.From > in.From && f.LevelAt(r.From-1) > level && f.At(r.From-1).Partner < r.From {
		r.From = f.At(r.From - 1).Partner
	}
	return r
}

// From returns the expression that starts at index i, and has no operator as loose as level outside its brackets.
func (f *File) From(i int, level Level) Range {
	r, in := Range{i, i}, f.At(i).In
	for in != nil && r.To < in.To && f.At(r.To).Partner >= r.To {
		startsList := f.At(r.To).Is("{") && f.At(r.To-1).Is("=") && r.To == i
		if f.LevelAt(r.To) <= level && !startsList {
			break
		}
		r.To = f.Next(r.To)
	}
	return r
}

// Value returns the expression that starts at index i, with the whole of a conditional like a ? b : c.
func (f *File) Value(i int) Range {
	r := f.From(i, Separator)
	for f.At(r.To).Is("?", ":") && !f.Syntax.BareCondition && f.At(r.To+1).In == f.At(i).In {
		r.To = f.From(r.To+1, Separator).To
	}
	return r
}

// IsConstant reports whether r is an expression that has the same value each time, like -1, INF or new HashSet<>().
func (f *File) IsConstant(r Range) bool {
	for i := r.From; i < r.To; i++ {
		token := f.At(i)
		isFixed := isUpper(token.Text) && !f.At(i+1).Is("(", ".") || f.At(i-1).Is("new") || f.types[token.Text] || token.InAngles ||
			token.Is("new", "true", "false", "null", "nullptr", "inf", "mod", "vec", "int", "long", "float", "list", "set", "dict", "deque",
				"defaultdict", "Counter", "Integer", "Long", "i32", "i64", "u64", "usize", "std")
		if token.Kind == Word && !isFixed {
			return false
		}
	}
	return !r.IsEmpty()
}
