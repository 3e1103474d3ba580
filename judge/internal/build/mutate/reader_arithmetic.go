package mutate

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/build/mutate/tokens"
)

// readArithmetic cuts to 32 bits each product, sum, += and *= that has a wide operand.
// It passes over the narrowed variables, whose own mutants do that.
func (r *tokenReader) readArithmetic(typeOf map[string]string, narrowed map[string]bool) {
	integers := r.Syntax.Integers
	templateFor := func(expr tokens.Range) string {
		for i := expr.From; i < expr.To; i = r.Next(i) {
			isMember := r.At(i-1).Is(".") && !integers.Converts // a variable of that name may have another type
			if name := typeOf[r.At(i).Text]; name != "" && !narrowed[r.At(i).Text] && !r.At(i+1).Is(".") && !isMember || integers.AlwaysWide {
				return strings.Replace(integers.Truncate, "TYPE", name, 1)
			}
		}
		return ""
	}
	for i, t := range r.Tokens {
		if !t.Is("*", "+", "+=", "*=") || !r.IsBinary(i) || r.joinsText(i) || r.isIndexing(i) || t.In.IsLoop() && !t.Is("*") {
			continue
		}
		switch t.Text {
		case "*":
			product := tokens.Range{From: r.Before(i, tokens.Sum).From, To: r.From(i+1, tokens.Product).To}
			if template := templateFor(product); template != "" && !r.IsConstant(product) {
				r.truncate(r.spanAt(i), r.spanOf(product), template)
			}
		case "+":
			left, right := r.Before(i, tokens.Comparison), r.From(i+1, tokens.Sum)
			sum := tokens.Range{From: left.From, To: right.To}
			isWhole := !left.IsEmpty() && !right.IsEmpty() && !r.At(sum.To).Is("+")
			if template := templateFor(sum); template != "" && isWhole && !r.IsConstant(left) && !r.IsConstant(right) {
				r.truncate(r.spanAt(i), r.spanOf(sum), template)
			}
		default:
			target, value := r.Before(i, tokens.Separator), r.Value(i+1)
			if template := templateFor(target); template != "" && !value.IsEmpty() && (t.Is("*=") || !r.IsConstant(value)) && !r.At(value.To).Is("?") {
				r.truncateUpdate(r.spanOf(target), r.spanAt(i), r.spanOf(value), template)
			}
		}
	}
}

// narrowStores notes the mistake of declaring one variable narrow, where its type cannot simply be changed.
// It cuts to 32 bits all that is stored in the variable, or in its elements.
func (r *tokenReader) narrowStores(place wideType, variable string) {
	s, wide := r.At(place.From).In, r.text(r.spanOf(place.Range))
	template := strings.Replace(r.Syntax.Integers.Truncate, "TYPE", wide, 1)
	isCollection := r.At(place.From).InAngles || r.At(place.To).Is("[", "*")
	var edits []edit
	declared := -1
	for i, end := place.To, r.endOfScope(s); i < end; i++ {
		if !r.At(i).Is(variable) || r.At(i-1).Is(".", "->") {
			continue
		}
		op := i + 1
		for r.At(op).Is("[") {
			op = r.Next(op)
		}
		if declared < 0 {
			declared = i
		}
		value := r.Value(op + 1)
		isWhole := isCollection && op == i+1 || r.At(value.From).Is("new", "{")
		if r.At(op).Is("=", "+=", "-=", "*=") && !isWhole && !value.IsEmpty() && !r.IsConstant(value) && !r.At(value.To).Is("=", "{", "+=", "-=", "*=", "%=") {
			edits = append(edits, r.truncatedStore(r.spanOf(tokens.Range{From: i, To: op}), r.spanAt(op), r.spanOf(value), template)...)
		}
	}
	if len(edits) > 0 {
		r.add(Narrow, r.At(declared).Start, wide+" "+variable+" to "+place.narrow, edits...)
	}
}

// isIndexing reports whether the token at i is in square brackets, where a number fits in 32 bits since it fits in memory.
func (r *tokenReader) isIndexing(i int) bool {
	return slices.ContainsFunc(r.Tokens[r.At(i).In.From:i], func(t tokens.Token) bool { return t.Is("[") && t.Partner > i })
}
