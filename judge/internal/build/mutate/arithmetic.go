package mutate

import (
	"fmt"
	"regexp"
	"strings"
)

// modulo notes the mistake of not reducing by a large modulus. The value is 0 if it is not known.
func (f *file) modulo(op, modulus span, value int64, drop edit) {
	if value >= large || strings.Contains(strings.ToLower(f.text(modulus)), "mod") {
		f.add(Narrow, op.start, "drop "+f.text(op)+" "+f.brief(modulus), drop)
	}
}

// addedModulus notes the mistake of leaving the + M out of (a - b + M) % M, if op is that plus.
func (f *file) addedModulus(op span) {
	const maxLength = 80
	after := f.text(span{op.end, min(len(f.data), op.end+maxLength)})
	if parts := regexp.MustCompile(`^( *(\w+)) *\) *% *(\w+)`).FindStringSubmatch(after); parts != nil && parts[2] == parts[3] {
		f.add(Condition, op.start, "drop + "+parts[2], edit{span{op.start, op.end + len(parts[1])}, ""})
	}
}

// startAtZero notes the mistake of starting a running maximum at 0, and not at minus infinity or the first element.
// The scope is the code after the value.
func (f *file) startAtZero(name, value, scope span, zero string) {
	isFirstOrLeast := regexp.MustCompile(`^(?:\w+\[[01]\]|-\s*[^1].+|-1[\w*]{2,}.*|.*(?:MIN|Min|min\(\)|'-inf'|"-inf").*)$`)
	if !isFirstOrLeast.MatchString(f.text(value)) {
		return
	}
	grows := namePattern(`NAME\s*=\s*[\w.:]*(?i:max)\(|ch?k?max\(NAME|(?:>\s*NAME|NAME\s*<[^<]).*\n?.*NAME\s*=[^=]`, f.text(name))
	if grows.Match(f.data[scope.start:scope.end]) {
		f.add(Constant, value.start, "start "+f.text(name)+" at 0", edit{value, zero})
	}
}

// truncate notes the mistake of working out a sum or a product in 32 bits. The template has EXPR in place of that.
func (f *file) truncate(op, expr span, template string) {
	before, after, _ := strings.Cut(template, "EXPR")
	f.add(Narrow, op.start, f.brief(expr)+" in 32 bits", surround(expr, before, after)...)
}

// truncateUpdate is truncate for a statement like `total += x`.
func (f *file) truncateUpdate(target, op, value span, template string) {
	f.add(Narrow, op.start, f.brief(target)+" in 32 bits", f.truncatedStore(target, op, value, template)...)
}

// truncatedStore returns the edits that cut to 32 bits what an =, a += or the like stores.
func (f *file) truncatedStore(target, op, value span, template string) []edit {
	before, after, _ := strings.Cut(template, "EXPR")
	if f.text(op) == "=" {
		return surround(value, before, after)
	}
	start := fmt.Sprintf("= %s%s %c (", before, f.text(target), f.data[op.start])
	return []edit{{op, start}, insert(value.end, ")"+after)}
}
