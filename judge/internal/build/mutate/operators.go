package mutate

import (
	"slices"
	"strings"
)

// swap is the mistake of writing one operator or function for another.
type swap struct {
	kind     Kind
	from, to string
}

// swaps has the operators of every language, as Go spells them. Each row holds both ways.
func swaps() []swap {
	return []swap{
		{Boundary, "<", "<="}, {Boundary, ">", ">="}, {Boundary, "..", "..="},
		{Operator, "<", ">"}, {Operator, "<=", ">="}, {Operator, "==", "!="}, {Operator, "===", "!=="},
		{Operator, "+", "-"}, {Operator, "+=", "-="}, {Operator, "++", "--"}, {Operator, "*", "/"}, {Operator, "*=", "/="},
		{Operator, "&&", "||"}, {Operator, "|=", "&="},
	}
}

func functionSwaps() []swap {
	return []swap{
		{MinMax, "min", "max"}, {MinMax, "Min", "Max"}, {MinMax, "MIN", "MAX"}, {MinMax, "fmin", "fmax"}, {MinMax, "chmin", "chmax"},
		{MinMax, "min_element", "max_element"}, {MinMax, "MinFunc", "MaxFunc"}, {MinMax, "min_by_key", "max_by_key"},
		{MinMax, "ckmin", "ckmax"}, {MinMax, "chkmin", "chkmax"}, {MinMax, "min_by", "max_by"},
		{Boundary, "lower_bound", "upper_bound"}, {Boundary, "bisect_left", "bisect_right"}, {Boundary, "ceiling", "higher"},
		{Boundary, "floorKey", "lowerKey"}, {Boundary, "ceilingKey", "higherKey"}, {Boundary, "floor", "ceil"}, {Boundary, "Floor", "Ceil"},
		{Operator, "any", "all"}, {Operator, "some", "every"}, {Operator, "any_of", "all_of"},
	}
}

// opposites returns the swaps that start from text, which is how the file writes either side of a row.
func opposites(table []swap, text string, spell func(string) string) []swap {
	var found []swap
	for _, row := range table {
		switch from, to := spell(row.from), spell(row.to); text {
		case from, row.from:
			found = append(found, swap{row.kind, text, to})
		case to, row.to:
			found = append(found, swap{row.kind, text, from})
		}
	}
	return found
}

// operator notes the mistakes in an operator. A loop that counts the wrong way never starts or never ends,
// which any case shows and which takes long to judge, so in a loop's header those are left out.
func (f *file) operator(op span, inLoopHeader bool) {
	for _, s := range opposites(swaps(), f.text(op), f.spell) {
		turnsLoop := s.kind == Operator && (strings.ContainsAny(s.from, "<>") || slices.Contains([]string{"++", "--", "+=", "-=", "*=", "/="}, s.from))
		if !inLoopHeader || !turnsLoop {
			f.replace(s.kind, op, s.to)
		}
	}
	switch f.text(op) {
	case "//":
		f.replace(Narrow, op, "/")
	case "+":
		f.addedModulus(op)
	}
}

// oppositeFunction returns the swap for a call of min, max or the like.
func oppositeFunction(name string) (swap, bool) {
	found := opposites(functionSwaps(), name, func(word string) string { return word })
	if len(found) == 0 {
		return swap{}, false
	}
	return found[0], true
}

func isAbs(name string) bool {
	return slices.Contains([]string{"abs", "Abs", "ABS", "llabs", "labs", "fabs"}, name)
}
