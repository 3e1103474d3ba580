package mutate

import (
	"math"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/mutate/tokens"
)

// wideType is a place at which the code names a type of more than 32 bits.
type wideType struct {
	tokens.Range
	narrow  string
	isAlias bool // like ll
}

// readIntegers finds the ways to make an integer narrower.
func (r *tokenReader) readIntegers() {
	integers := r.Syntax.Integers
	places := r.wideTypes()
	typeOf := map[string]string{} // for each wide type and each variable that has one, the type's name
	narrowed := map[string]bool{} // the variables whose declaration is mutated
	for _, place := range places {
		name, variables := r.text(r.spanOf(place.Range)), r.declaredWith(place.From)
		for _, word := range append(variables, r.At(place.From).Text) {
			typeOf[word] = name
		}
		isCast := r.At(place.From-1).Is("(") && r.At(place.To).Is(")")
		isDeclaration := integers.ConvertsDown && r.mayNarrowAlone(place, variables)
		if isCast && integers.Converts && !r.needsExactType(place.From) || isDeclaration {
			r.replace(Narrow, r.spanOf(place.Range), place.narrow)
		}
		for _, variable := range variables {
			narrowed[variable] = narrowed[variable] || isDeclaration
		}
	}
	for i, t := range r.Tokens {
		l, ok := parseLiteral(t.Text)
		narrow, isWide := integers.Suffixes[strings.TrimPrefix(l.suffix, "_")]
		if t.Kind != tokens.Number || !ok || !isWide {
			continue
		}
		widens := r.At(i+1).Is("*", "<<") || r.At(i-1).Is("*") || r.At(i-1).Is(",") && l.value == 0
		if integers.Converts && widens && l.value <= math.MaxInt32 && !r.needsExactType(i) {
			r.replace(Narrow, r.spanAt(i), strings.TrimSuffix(t.Text, l.suffix)+narrow)
		}
		if !integers.Converts { // the suffix is a type
			for _, variable := range r.declaredWith(i) {
				typeOf[variable] = strings.TrimPrefix(l.suffix, "_")
			}
		}
	}
	r.narrowAll(places)
	if !integers.AlwaysWide || len(places) == 0 { // BigInt does not mix with Number
		r.readArithmetic(typeOf, narrowed)
	}
}

// wideTypes finds the wide types in order, and the uses of the names that the program gives them.
func (r *tokenReader) wideTypes() []wideType {
	var places []wideType
	taken := map[int]bool{}
	for _, wide := range r.Syntax.Integers.Wide {
		for match := range r.Matches(wide.Pattern) {
			if taken[match.Whole.From] || r.At(match.Whole.To).Is("double") {
				continue
			}
			places = append(places, wideType{Range: match.Whole, narrow: wide.Text})
			for i := match.Whole.From; i < match.Whole.To; i++ {
				taken[i] = true
			}
		}
	}
	for _, place := range places {
		for match := range r.Matches(r.aliasOf(place)...) {
			if match.Whole.From >= r.At(place.From).In.To {
				places = append(places, wideType{match.Whole, place.narrow, true})
			}
		}
	}
	slices.SortStableFunc(places, func(a, b wideType) int { return a.From - b.From })
	return places
}

// aliasOf returns the name that a typedef, using or #define gives to the type at place, if any.
func (r *tokenReader) aliasOf(place wideType) []string {
	switch s := r.At(place.From).In; {
	case s == nil:
	case r.At(s.From).Is("typedef") && s.To == place.To+1:
		return []string{r.At(place.To).Text}
	case r.At(s.From).Is("using") && s.To == place.To:
		return []string{r.At(s.From + 1).Text}
	case s.Parent != nil && r.At(s.Parent.From).Is("#define") && s.To == place.To:
		return []string{r.At(s.Parent.From + 1).Text}
	}
	return nil
}

// declaredWith returns the variables that the type or literal at i gives its type to.
func (r *tokenReader) declaredWith(i int) []string {
	s := r.At(i).In
	if s == nil || s.Keyword != "" && !r.At(i-1).Is("(") {
		return nil
	}
	parts := r.Split(s.Head())
	if r.names[s] != "" || s.Keyword != "" { // a parameter, or a loop's own variable
		open := r.Find(s.Head(), "(")
		parts = slices.DeleteFunc(r.Split(tokens.Range{From: open + 1, To: r.Next(open) - 1}), func(part tokens.Range) bool { return !part.Has(i) })
	}
	var names []string
	for _, part := range parts {
		if name := r.declaredIn(part); name >= 0 && (name > i || r.Syntax.BareCondition && part.Has(i)) {
			names = append(names, r.At(name).Text)
		}
	}
	return names
}

// mayNarrowAlone reports whether the type at place starts a declaration that would still compile and read its input if it were narrow.
func (r *tokenReader) mayNarrowAlone(place wideType, variables []string) bool {
	s := r.At(place.From).In
	if len(r.aliasOf(place)) > 0 {
		return false // narrowAll does that
	}
	if s == nil || r.names[s] != "" || r.At(place.To).Is("*", "&") || len(variables) == 0 || r.Find(s.Range, "const", "constexpr", "typedef", "using") < s.To {
		return false
	}
	for i, t := range r.Tokens {
		isWhole := !r.At(i+1).Is("[", ".")
		if t.Is(variables...) && i >= s.To && (r.needsExactType(i) || r.At(i-1).Is("&") || r.At(place.From).InAngles && isWhole && !r.At(i-1).Is(":")) {
			return false
		}
	}
	// The rest of `vector<vector<ll>> a(n, vector<ll>(m))` would not match.
	return !slices.ContainsFunc(r.Tokens[min(place.To+2, s.BodyAt):s.BodyAt], func(t tokens.Token) bool { return t.InAngles })
}

// needsExactType reports whether the token at i is in a call of a C++ function whose arguments must have one type.
func (r *tokenReader) needsExactType(i int) bool {
	s := r.At(i).In
	if s == nil || !r.Syntax.Macros || !r.Syntax.Generics {
		return false
	}
	for at := s.From; at < i; at++ {
		if r.At(at).Is("min", "max", "swap", "chmin", "chmax") && r.At(at+1).Partner > i {
			return true
		}
	}
	return false
}

// narrowAll notes the mistake of using no wide type at all, which compiles even where types must match.
func (r *tokenReader) narrowAll(places []wideType) {
	integers := r.Syntax.Integers
	if integers.Converts && !integers.ConvertsDown {
		return // the library's functions still return wide values
	}
	var edits []edit
	var first *wideType
	for _, place := range places {
		if at := r.spanOf(place.Range); !place.isAlias && r.text(at) != place.narrow {
			edits = append(edits, edit{at, place.narrow})
			if first == nil {
				first = &place
			}
		}
	}
	for i, t := range r.Tokens {
		l, ok := parseLiteral(t.Text)
		narrow, isWide := integers.Suffixes[strings.TrimPrefix(l.suffix, "_")]
		switch {
		case t.Kind == tokens.Literal && strings.Contains(t.Text, "%ll"):
			return // scanf and printf would be wrong for every input
		case t.Kind == tokens.Number && ok && (isWide || l.value > math.MaxInt32):
			l.suffix = narrow
			if l.value > math.MaxInt32 && !integers.AlwaysWide {
				l.value = billion
			}
			edits = append(edits, edit{r.spanAt(i), l.with(l.value)})
		}
	}
	if first != nil {
		at := r.spanOf(first.Range)
		r.add(Narrow, at.start, r.brief(at)+" to "+first.narrow+" everywhere", edits...)
	}
}

// readArithmetic cuts to 32 bits each product, and each += and *=, that has a wide operand.
func (r *tokenReader) readArithmetic(typeOf map[string]string, narrowed map[string]bool) {
	integers := r.Syntax.Integers
	templateFor := func(expr tokens.Range) string {
		for i := expr.From; i < expr.To; i = r.Next(i) {
			if name := typeOf[r.At(i).Text]; name != "" && !narrowed[r.At(i).Text] && !r.At(i+1).Is(".") || integers.AlwaysWide {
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
