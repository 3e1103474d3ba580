package language

// Syntax is what package mutate must know of a language to make mistakes in it. The patterns are those of tokens.Pattern.
type Syntax struct {
	quotes []quote

	Indented      bool // indentation makes the blocks
	LinesEnd      bool // a statement may end with its line
	BareCondition bool // the condition of an if or a loop needs no parentheses
	Macros        bool // it has C's preprocessor
	Generics      bool // < and > may be brackets
	Regexps       bool // / may start a literal
	// Types names the built-in types after which * and && belong to a declaration.
	Types []string
	// Spelling has the operators and words that are not written as in Go.
	Spelling map[string]string

	// Harmless matches code that is not worth changing, such as imports, assertions and the sizes of buffers.
	Harmless []string
	// Sizes matches the length of an array. Starts and Ends match the first value of a loop and the one that it stops before.
	Sizes, Starts, Ends []string
	// LateStarts make a loop that has no first value start from 1.
	LateStarts []Rewrite
	// Resets matches the statements that clear a variable, other than by assigning it a constant.
	Resets []string
	// Rewrites are the mistakes in clearing a variable that leave a statement in place.
	Rewrites []Rewrite
	// Keeps are the ways to make a local variable keep its value from one sub-case to the next. The first that matches is used.
	Keeps []Keep
	// KeepOneOfSeveral is the Text of a Keep for a statement like `a, b = 0, 1` or `a = b = 0`.
	KeepOneOfSeveral string
	// NoStatement is a statement that does nothing, if the empty one will not do.
	NoStatement string

	Integers Integers
}

// Rewrite replaces the focus of what Pattern matches by Text, in which EXPR stands for that focus.
type Rewrite struct{ Pattern, Text string }

// Keep rewrites a declaration. In its texts, a placeholder of the pattern stands for what that matched.
type Keep struct {
	Pattern string // matches a declaration of one variable, which is NAME
	Text    string // replaces it
	Field   string // goes after the function
	Use     string // replaces each later mention of the variable, unless it is empty
}

// Integers says how a language's integers are made narrower.
type Integers struct {
	// Wide has the types of more than 32 bits, each with its narrow twin.
	Wide []Rewrite
	// Suffixes has the endings of wide literals, each with that of a narrow one.
	Suffixes map[string]string
	// Converts means that wide and narrow values mix, so one cast or literal can be changed alone.
	// ConvertsDown means that one declaration can, too.
	Converts, ConvertsDown bool
	// Truncate cuts EXPR to 32 bits, and gives it the type TYPE again.
	Truncate string
	// AlwaysWide means that a variable holds more than 32 bits without being declared so.
	AlwaysWide bool
}

// QuoteAt finds the comment or literal that starts at an offset, and returns where code resumes. That is at if none starts there.
func (s *Syntax) QuoteAt(source []byte, at int) (next int, isComment bool) {
	for _, q := range s.quotes {
		if source[at] == q.open[0] && q.startsAt(source[at:]) {
			_, next = q.findEnd(source, at+len(q.open))
			return next, q.comment
		}
	}
	return at, false
}

// threePartStarts and threePartEnd match the parts of a loop like for (int i = 0; i < n; i++).
func threePartStarts() []string { return []string{"for ( TYPE NAME = @EXPR ;", "for ( NAME = @EXPR ;"} }

const threePartEnd = "; NAME < @EXPR ;"
