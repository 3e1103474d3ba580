package mutate

import (
	"fmt"
	"go/constant"
	"go/token"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

const (
	// maxTable is the most elements that a list may have for its numbers to be changed.
	maxTable = 12
	// large is the least number that is taken for a bound of the problem, or for a modulus.
	large = 1000
	// billion stands for infinity in 32 bits.
	billion = 1_000_000_000
)

// literal is a whole number as it is written.
type literal struct {
	value   int64
	suffix  string // like LL or u64
	isHex   bool
	isFloat bool // like 1e9
}

// parseLiteral reads a number in any of the languages. It fails for a fraction, and for one that needs more than 63 bits.
func parseLiteral(text string) (literal, bool) {
	if base, exponent, isPower := strings.Cut(text, "**"); isPower {
		return parsePower(strings.TrimSpace(base), strings.TrimSpace(exponent))
	}
	l := literal{isHex: strings.HasPrefix(strings.ToLower(text), "0x")}
	digits := text
	if at := strings.IndexAny(text, "uUlLin"); at >= 0 {
		at = len(strings.TrimRight(text[:at], "_"))
		digits, l.suffix = text[:at], text[at:]
	}
	digits = strings.NewReplacer("'", "", "_", "").Replace(digits)
	l.isFloat = !l.isHex && strings.ContainsAny(digits, ".eE")
	if !l.isFloat {
		value, err := strconv.ParseInt(digits, 0, 64)
		l.value = value
		return l, err == nil
	}
	if _, err := strconv.ParseFloat(digits, 64); err != nil {
		return l, false
	}
	value, ok := wholeNumber(constant.MakeFromLiteral(digits, token.FLOAT, 0))
	l.value = value
	return l, ok
}

func parsePower(base, exponent string) (literal, bool) {
	b, isBase := new(big.Int).SetString(base, 10)
	e, err := strconv.ParseUint(exponent, 10, 6)
	if !isBase || err != nil || !b.IsInt64() {
		return literal{}, false
	}
	b.Exp(b, big.NewInt(int64(e)), nil)
	return literal{value: b.Int64()}, b.IsInt64()
}

func wholeNumber(value constant.Value) (int64, bool) {
	if value == nil || value.Kind() != constant.Int && value.Kind() != constant.Float {
		return 0, false
	}
	return constant.Int64Val(constant.ToInt(value))
}

// with writes another value in the literal's style, so that it has the same type.
func (l literal) with(value int64) string {
	switch {
	case l.isHex:
		return fmt.Sprintf("%#x%s", value, l.suffix)
	case l.isFloat && value == billion:
		return "1e9" + l.suffix
	case l.isFloat:
		return fmt.Sprintf("%d.0%s", value, l.suffix)
	}
	return fmt.Sprintf("%d%s", value, l.suffix)
}

// numberPlace is a literal and the operators of which it is an operand. Either is "" if there is none on that side.
type numberPlace struct {
	span
	before, after string
	// floatsAreExact means that a constant like 1e18 is not rounded to a float.
	floatsAreExact bool
}

// number notes the mistakes in a literal.
func (f *file) number(n numberPlace) {
	const exactInFloat = 1 << 53
	l, ok := parseLiteral(f.text(n.span))
	isCompared := strings.ContainsAny(n.before+n.after, "<>") && !strings.Contains(n.before+n.after, "<<") || n.before == "==" || n.before == "!="
	isTerm := (n.before == "+" || n.before == "-") && n.after != "*" && n.after != "<<"
	var values []int64
	switch {
	case !ok:
	case l.value == 1 && isTerm:
		f.add(Constant, n.start, "drop "+n.before+" 1", edit{n.span, l.with(0)})
	case l.value == 1 && (n.before == "*" || n.after == "*" || n.after == "<<"): // it is there for its type, or as a bit
	case l.value == 0:
		values = []int64{1}
	case l.value == 1 && (n.before == "/" || n.before == "%"):
	case l.value >= large && (n.after == "+" || n.after == "-"): // as in 1e9+7, where the other term is changed
	case l.value > math.MaxInt32 && !isCompared && n.before != "%", l.isHex && l.value == 0x3f3f3f3f:
		// It stands for infinity, where being off by one is harmless but being too small is not.
		if l.value > math.MaxInt32 {
			f.replace(Narrow, n.span, l.with(billion))
		}
	case l.isFloat && l.value >= exactInFloat && !n.floatsAreExact:
	case l.value == math.MaxInt64 || l.value == math.MaxInt32:
		values = []int64{l.value - 1}
	default:
		values = []int64{l.value - 1, l.value + 1}
	}
	for _, value := range values {
		f.replace(Constant, n.span, l.with(value))
	}
}

// addend splits off the small number with which a sum like n + 5 ends. Its span is empty if there is none.
func (f *file) addend(sum span) (digits span, value int64) {
	found := regexp.MustCompile(`[\w)\]]\s*\+\s*(\d{1,3})\)?$`).FindSubmatchIndex(f.data[sum.start:sum.end])
	if found == nil || f.data[sum.end-1] == ')' && f.data[sum.start] != '(' {
		return span{}, 0
	}
	digits = span{sum.start + found[2], sum.start + found[3]}
	value, _ = strconv.ParseInt(f.text(digits), 10, 64)
	return digits, value
}

// loopEnd notes the mistake of stopping a loop one short of end.
func (f *file) loopEnd(end span) {
	_, isLiteral := parseLiteral(f.text(end))
	if _, added := f.addend(end); !isLiteral && added == 0 { // otherwise a constant off by one does that
		f.add(Boundary, end.start, "loop to "+f.brief(end)+" one short", surround(end, "(", ") - 1")...)
	}
}

// loopStart notes the mistake of starting a loop one after start.
func (f *file) loopStart(start span) {
	_, isLiteral := parseLiteral(f.text(start))
	if _, added := f.addend(start); !isLiteral && !strings.Contains(f.text(start), "-") || added > 0 {
		f.add(Boundary, start.start, "loop from "+f.brief(start)+" one higher", surround(start, "(", ") + 1")...)
	}
}

// fixedSize notes the mistakes in an array whose size is a constant. A size like 200005 has slack, and so one less would
// be harmless. It is made one short of the round number. It is also halved, since C often survives one element too few.
func (f *file) fixedSize(size span, value int64) {
	mark(f.settled, size)
	sizes := []int64{value - 1}
	if value >= large/10 {
		unit := int64(math.Pow10(max(2, len(fmt.Sprint(value))-3)))
		if slack := value % unit; slack <= min(unit/10, large/10) || slack <= large/10 && value >= large*10 {
			sizes[0] -= slack
		}
		sizes = append(sizes, value/2)
	}
	for _, short := range sizes {
		if short > 0 {
			f.add(Size, size.start, fmt.Sprintf("size %s to %d", f.brief(size), short), edit{size, fmt.Sprint(short)})
		}
	}
}

// size notes the mistake of making an array one short. If the size has slack, as in n + 5, it loses all of that.
func (f *file) size(size span) {
	digits, slack := f.addend(size)
	switch {
	case regexp.MustCompile(`\b4\s*\*|\*\s*4\b`).MatchString(f.text(size)): // a segment tree has room to spare
	case slack == 0:
		f.add(Size, size.start, "size "+f.brief(size)+" one short", surround(size, "((", ") - 1)")...)
	case slack <= 2:
		mark(f.settled, span{f.plusBefore(digits), digits.end})
		f.add(Size, size.start, "size "+f.brief(size)+" one short", edit{digits, fmt.Sprint(slack - 1)})
	default:
		mark(f.settled, span{f.plusBefore(digits), digits.end})
		f.add(Size, size.start, fmt.Sprintf("size %s without + %d", f.brief(size), slack), edit{digits, "0"})
	}
}

func (f *file) plusBefore(digits span) int {
	at := digits.start
	for f.data[at] != '+' {
		at--
	}
	return at
}

// modulo notes the mistake of not reducing by a large modulus. The value is 0 if it is not known.
func (f *file) modulo(op, modulus span, value int64, drop edit) {
	if value >= large || strings.Contains(strings.ToLower(f.text(modulus)), "mod") {
		f.add(Narrow, op.start, "drop "+f.text(op)+" "+f.brief(modulus), drop)
	}
}

// truncate notes the mistake of working out a sum or a product in 32 bits. The template has EXPR in place of that.
func (f *file) truncate(op, expr span, template string) {
	before, after, _ := strings.Cut(template, "EXPR")
	f.add(Narrow, op.start, f.brief(expr)+" in 32 bits", surround(expr, before, after)...)
}

// truncateUpdate is truncate for a statement like `total += x`.
func (f *file) truncateUpdate(target, op, value span, template string) {
	before, after, _ := strings.Cut(template, "EXPR")
	start := fmt.Sprintf("= %s%s %c (", before, f.text(target), f.data[op.start])
	f.add(Narrow, op.start, f.brief(target)+" in 32 bits", edit{op, start}, insert(value.end, ")"+after))
}
