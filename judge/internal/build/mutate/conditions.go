package mutate

import (
	"slices"
	"strings"
)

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

// shortBody is the most statements in the body of a loop that counts as short.
const shortBody = 2

// shortLoop notes the mistakes in a loop that repeats a short body while a condition holds: leaving it out, and writing an if.
func (f *file) shortLoop(keyword, condition span) {
	loop := f.text(keyword) + " " + f.brief(condition)
	f.add(Condition, keyword.start, "drop "+loop+" and its body", f.force(condition, false)...)
	f.replace(Condition, keyword, "if")
}

// clamp notes the mistake of writing x for a call like max(x, 0), in which one of two arguments is a number.
func (f *file) clamp(call span, arguments []span) {
	if len(arguments) != 2 {
		return
	}
	for i, limit := range arguments {
		if _, isNumber := parseLiteral(f.text(limit)); isNumber {
			f.add(Condition, call.start, f.brief(call)+" to "+f.brief(arguments[1-i]), edit{call, "(" + f.text(arguments[1-i]) + ")"})
		}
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
