// Package expr defines the integer expressions that a format compiles to, and evaluates them. An expression reads
// its variables from slots, which are indexes into a slice of values. Overflow and division by zero are reported.
package expr

import (
	"fmt"
	"math"
	"math/bits"
)

// Op is the operation of an Expr.
type Op uint8

// The operations. Div rounds down, and Mod takes the sign of the divisor.
const (
	Const Op = iota
	Slot
	Add
	Sub
	Mul
	Div
	Mod
	Pow
	Min
	Max
	Abs
	Differ // 1 if X != Y, else 0

	SumOf     // a sum of X terms, each of which may be any value of Y
	UpTo      // any value from 0 to X
	UpToCount // any value from 0 to the number of different values that X can take
	OneOf     // any value of X; a limit on it does not limit X's other values
)

// GivesRange reports whether op stands for any of several values. Only a solver can use it; Eval cannot.
func (op Op) GivesRange() bool { return op == SumOf || op == UpTo || op == UpToCount || op == OneOf }

// Expr is an immutable expression.
type Expr struct {
	Op    Op
	Value int64 // for Const
	Slot  int   // for Slot
	X, Y  *Expr
}

// Number is the constant n.
func Number(n int64) *Expr { return &Expr{Op: Const, Value: n} }

// Load is the value in a slot.
func Load(slot int) *Expr { return &Expr{Op: Slot, Slot: slot} }

// New applies op to x and y; y is nil for an operation on one value.
func New(op Op, x, y *Expr) *Expr { return &Expr{Op: op, X: x, Y: y} }

// Eval computes e. It is not ok if any step overflows or divides by zero.
func (e *Expr) Eval(slots []int64) (value int64, ok bool) {
	switch e.Op {
	case Const:
		return e.Value, true
	case Slot:
		return slots[e.Slot], true
	}
	x, ok := e.X.Eval(slots)
	var y int64
	if ok && e.Y != nil {
		y, ok = e.Y.Eval(slots)
	}
	if !ok {
		return 0, false
	}
	return Apply(e.Op, x, y)
}

// Slots lists the slots that e reads, with repeats.
func (e *Expr) Slots() []int {
	switch {
	case e == nil:
		return nil
	case e.Op == Slot:
		return []int{e.Slot}
	}
	return append(e.X.Slots(), e.Y.Slots()...)
}

// Key is a string that is equal for two expressions exactly when they have the same tree.
func (e *Expr) Key() string {
	if e == nil {
		return ""
	}
	return fmt.Sprintf("(%d %d %d%s%s)", e.Op, e.Value, e.Slot, e.X.Key(), e.Y.Key())
}

// Relation is the sign between the two sides of a Comparison.
type Relation uint8

// The relations <=, <, = and !=. To say >= or >, swap the sides.
const (
	AtMost Relation = iota
	Less
	Equal
	Unequal
)

// Holds reports whether the relation is true with x on its left and y on its right.
func (r Relation) Holds(x, y int64) bool {
	switch r {
	case AtMost:
		return x <= y
	case Less:
		return x < y
	case Equal:
		return x == y
	default:
		return x != y
	}
}

// Comparison relates two expressions.
type Comparison struct {
	Left     *Expr
	Relation Relation
	Right    *Expr
}

// Holds reports whether both sides can be computed and the relation is true of them.
func (c *Comparison) Holds(slots []int64) bool {
	left, leftOK := c.Left.Eval(slots)
	right, rightOK := c.Right.Eval(slots)
	return leftOK && rightOK && c.Relation.Holds(left, right)
}

// Slots lists the slots that either side reads, with repeats.
func (c *Comparison) Slots() []int { return append(c.Left.Slots(), c.Right.Slots()...) }

// Apply computes x op y. On overflow it is not ok, and gives the nearest value that fits.
func Apply(op Op, x, y int64) (value int64, ok bool) {
	switch op {
	case Add:
		return clip(x+y, (x+y > x) == (y > 0), y < 0)
	case Sub:
		return clip(x-y, (x-y < x) == (y > 0), y > 0)
	case Mul:
		return multiply(x, y)
	case Div, Mod:
		return divide(op, x, y)
	case Pow:
		return power(x, y)
	case Min:
		return min(x, y), true
	case Max:
		return max(x, y), true
	case Abs:
		return clip(max(x, -x), x != math.MinInt64, false)
	case Differ:
		if x != y {
			return 1, true
		}
		return 0, true
	default:
		return 0, false
	}
}

// Clipped is x op y, or on overflow the nearest value that fits in an int64.
func Clipped(op Op, x, y int64) int64 {
	value, _ := Apply(op, x, y)
	return value
}

// clip returns value if it fits, and otherwise the end of the int64 range that the true result lies beyond.
func clip(value int64, fits, negative bool) (int64, bool) {
	switch {
	case fits:
		return value, true
	case negative:
		return math.MinInt64, false
	}
	return math.MaxInt64, false
}

// multiply computes all 128 bits of the product, which fits if its high half only repeats the sign of its low half.
func multiply(x, y int64) (int64, bool) {
	high, low := bits.Mul64(uint64(x), uint64(y))
	signedHigh := int64(high) - (x>>63)&y - (y>>63)&x
	return clip(int64(low), signedHigh == int64(low)>>63, (x < 0) != (y < 0))
}

func divide(op Op, x, y int64) (int64, bool) {
	if y == 0 {
		return 0, false
	}
	quotient, remainder := x/y, x%y
	if remainder != 0 && (remainder < 0) != (y < 0) {
		quotient, remainder = quotient-1, remainder+y
	}
	if op == Mod {
		return remainder, true
	}
	return clip(quotient, x != math.MinInt64 || y != -1, false)
}

func power(base, exponent int64) (int64, bool) {
	if exponent < 0 {
		return 0, false
	}
	if exponent > 64 {
		exponent = 64 + exponent%2 // any base but -1, 0 and 1 has overflowed by then
	}
	result := int64(1)
	for range exponent {
		product, ok := multiply(result, base)
		if !ok {
			return clip(0, false, base < 0 && exponent%2 == 1)
		}
		result = product
	}
	return result, true
}
