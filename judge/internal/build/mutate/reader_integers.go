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
			switch {
			case isDeclaration && len(variables) == 1:
				narrowed[variable] = true
			case integers.Converts && !isCast && r.names[r.At(place.From).In] == "":
				r.narrowStores(place, variable)
			}
		}
	}
	for i := range r.Tokens {
		l, narrow, isWide := r.wideLiteral(i)
		widens := r.At(i+1).Is("*", "<<") || r.At(i-1).Is("*") || r.At(i-1).Is(",") && l.value == 0
		switch {
		case !isWide:
		case !integers.Converts: // the suffix is a type
			for _, variable := range r.declaredWith(i) {
				typeOf[variable] = strings.TrimPrefix(l.suffix, "_")
			}
		case widens && l.value <= math.MaxInt32 && !r.needsExactType(i):
			r.replace(Narrow, r.spanAt(i), strings.TrimSuffix(r.At(i).Text, l.suffix)+narrow)
		}
	}
	r.narrowAll(places)
	if !integers.AlwaysWide || len(places) == 0 { // BigInt does not mix with Number
		r.readArithmetic(typeOf, narrowed)
	}
}

// wideLiteral returns the literal at i, or a zero one. If its suffix makes it wide, it also returns the narrow suffix.
func (r *tokenReader) wideLiteral(i int) (l literal, narrow string, isWide bool) {
	if r.At(i).Kind != tokens.Number {
		return literal{}, "", false
	}
	l, ok := parseLiteral(r.At(i).Text)
	if !ok {
		return literal{}, "", false
	}
	narrow, isWide = r.Syntax.Integers.Suffixes[strings.TrimPrefix(l.suffix, "_")]
	return l, narrow, isWide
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
				narrow := place.narrow
				if r.At(match.Whole.From).Is(narrow) { // after #define int long long
					narrow = "int32_t"
				}
				places = append(places, wideType{match.Whole, narrow, true})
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
	end := r.endOfScope(s)
	if s.Parent != nil && r.isClass(s.Parent) { // a member is used outside its class
		end = len(r.Tokens)
	}
	for i := s.To; i < end; i++ {
		isWhole := !r.At(i+1).Is("[", ".")
		if r.At(i).Is(variables...) && (r.needsExactType(i) || r.At(i-1).Is("&") || r.At(place.From).InAngles && isWhole && !r.At(i-1).Is(":")) {
			return false
		}
	}
	// The rest of `vector<vector<ll>> a(n, vector<ll>(m))` would not match.
	return !slices.ContainsFunc(r.Tokens[min(place.To+2, s.BodyAt):s.BodyAt], func(t tokens.Token) bool { return t.InAngles })
}

// needsExactType reports whether the token at i is in a call of printf, or of a C++ function whose arguments must have one type.
func (r *tokenReader) needsExactType(i int) bool {
	s := r.At(i).In
	if s == nil || !r.Syntax.Macros {
		return false
	}
	for at := s.From; at < i; at++ {
		isTemplate := r.Syntax.Generics && r.At(at).Is("min", "max", "swap", "chmin", "chmax", "ckmin", "ckmax", "chkmin", "chkmax")
		if (isTemplate || r.At(at).Is("printf")) && r.At(at+1).Partner > i {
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
		l, narrow, isWide := r.wideLiteral(i)
		switch {
		case t.Kind == tokens.Literal && strings.Contains(t.Text, "%ll"):
			return // scanf and printf would be wrong for every input
		case r.At(i-1).Is("<<") && r.At(i-2).Kind == tokens.Number && l.value > bitsOfInfinity:
			edits = append(edits, edit{r.spanAt(i), literal{}.with(bitsOfInfinity)})
		case isWide || l.value > math.MaxInt32:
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
