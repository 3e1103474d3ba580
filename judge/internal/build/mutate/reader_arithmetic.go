package mutate

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/build/mutate/tokens"
)

// readArithmetic cuts to 32 bits each product, and each += and *=, that has a wide operand.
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
		if !t.Is("*", "+=", "*=") || !r.IsBinary(i) || r.joinsText(i) || r.isIndexing(i) || t.In.IsLoop() && !t.Is("*") {
			continue
		}
		if t.Is("*") {
			product := tokens.Range{From: r.Before(i, tokens.Sum).From, To: r.From(i+1, tokens.Product).To}
			if template := templateFor(product); template != "" && !r.IsConstant(product) {
				r.truncate(r.spanAt(i), r.spanOf(product), template)
			}
			continue
		}
		target, value := r.Before(i, tokens.Separator), r.From(i+1, tokens.Separator)
		if template := templateFor(target); template != "" && !value.IsEmpty() && (t.Is("*=") || !r.IsConstant(value)) && !r.At(value.To).Is("?") {
			r.truncateUpdate(r.spanOf(target), r.spanAt(i), r.spanOf(value), template)
		}
	}
}

// isIndexing reports whether the token at i is in square brackets, where a number fits in 32 bits since it fits in memory.
func (r *tokenReader) isIndexing(i int) bool {
	return slices.ContainsFunc(r.Tokens[r.At(i).In.From:i], func(t tokens.Token) bool { return t.Is("[") && t.Partner > i })
}
