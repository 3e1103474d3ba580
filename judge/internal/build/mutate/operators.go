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
		{Boundary, "lower_bound", "upper_bound"},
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
	if f.text(op) == "//" {
		f.replace(Narrow, op, "/")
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

// force returns the edits that make a condition always true or always false. It stays in the text, so that what it uses is still used.
func (f *file) force(condition span, value bool) []edit {
	if value {
		return surround(condition, "("+f.spell("true")+" "+f.spell("||")+" (", "))")
	}
	return surround(condition, "("+f.spell("false")+" "+f.spell("&&")+" (", "))")
}

// logic notes the mistakes of dropping the operand after an && or ||, and the one before it, unless that has no span.
func (f *file) logic(left, op, right span) {
	sign := f.text(op)
	isAnd := sign == "&&" || sign == "and"
	if left != (span{}) {
		f.add(Condition, left.start, "drop "+f.brief(left)+" "+sign, f.force(left, isAnd)...)
	}
	f.add(Condition, op.start, "drop "+sign+" "+f.brief(right), f.force(right, isAnd)...)
}

// branch is an if, or a case that has a condition.
type branch struct {
	start           int
	condition, body span
	// isSpecialCase means that the body leaves the function or the loop, or that another branch follows.
	isSpecialCase bool
}

// branch notes the mistakes of dropping a branch, and of dropping only its condition.
func (f *file) branch(b branch) {
	f.add(Condition, b.start, "drop if "+f.brief(b.condition)+" and its body", f.force(b.condition, false)...)
	if !b.isSpecialCase {
		f.add(Condition, b.start, "drop the guard "+f.brief(b.condition), f.force(b.condition, true)...)
	}
}

// dropTies drops the Boundary mistakes in a branch like `if x > best { best = x }`, where a tie changes nothing.
// It must be called after those have been noted.
func (f *file) dropTies(b branch) {
	const maxLength = 200
	if b.body.end-b.condition.start > maxLength {
		return
	}
	bare := func(s span) string { return strings.Trim(strings.Join(strings.Fields(f.text(s)), ""), ";") }
	x, y, _ := strings.Cut(bare(b.body), "=")
	for _, op := range []string{"<", "<=", ">", ">="} {
		if condition := bare(b.condition); condition == x+op+y || condition == y+op+x {
			f.mistakes = slices.DeleteFunc(f.mistakes, func(m mistake) bool {
				return m.kind == Boundary && b.condition.start <= m.at && m.at < b.condition.end
			})
		}
	}
}
