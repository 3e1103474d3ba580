package mutate

import (
	"fmt"
	"go/constant"
	"go/token"
	"math"
	"math/big"
	"strconv"
	"strings"
)

const (
	// maxTable is the most elements that a list may have for its numbers to be changed.
	maxTable = 12
	// large is the least number that is taken for a bound of the problem, or for a modulus.
	large = 1000
	// billion and 1 << bitsOfInfinity stand for infinity in 32 bits.
	billion, bitsOfInfinity = 1_000_000_000, 30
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
	digits = strings.ReplaceAll(strings.ReplaceAll(digits, "'", ""), "_", "")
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
	if f.settled[n.start] { // it is in a table, which may be too long to go through
		return
	}
	l, ok := parseLiteral(f.text(n.span))
	isCompared := strings.ContainsAny(n.before+n.after, "<>") && !strings.Contains(n.before+n.after, "<<") || n.before == "==" || n.before == "!="
	isTerm := (n.before == "+" || n.before == "-") && n.after != "*" && n.after != "<<"
	var values []int64
	switch {
	case !ok:
	case l.value == 1 && isTerm:
		f.add(Constant, n.start, "drop "+n.before+" 1", edit{n.span, l.with(0)})
	case l.value == 1 && (n.before == "*" || n.after == "*" || n.after == "<<"): // it is there for its type, or as a bit
	case n.before == "<<" && l.value >= bitsOfInfinity && strings.HasSuffix(strings.TrimRight(f.text(f.lineUpTo(n.start)), "<lLui64 "), "1"):
		if l.value > bitsOfInfinity+2 {
			f.replace(Narrow, n.span, l.with(bitsOfInfinity))
		}
	case n.before == "" && l.value > 0 && l.value < math.MaxInt32 && strings.HasSuffix(f.text(f.lineUpTo(n.start)), "-"):
		n.start--
		values = []int64{-l.value - 1, -l.value + 1}
	case l.value == 0:
		values = []int64{1}
	case l.value == 1 && (n.before == "/" || n.before == "%"):
	case l.value >= large && (n.after == "+" || n.after == "-"): // as in 1e9+7, where the other term is changed
	case l.value > math.MaxInt32 && !isCompared && n.before != "%", l.isHex && (l.value == 0x3f3f3f3f || l.value == 0x3f):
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
