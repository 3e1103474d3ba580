// Package expr evaluates integer expressions over numbered slots, exactly or not at all.
package expr

import "fmt"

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

	// The rest stand for a range of values. They can be reasoned about, but not evaluated.

	Times // a sum of X values, each of them some Y
	UpTo  // anything from 0 to X
	Span  // anything from 0 to the number of values that X can take
	Some  // a value that X can take, which says nothing of X's other values
)

// Expr is an immutable expression.
type Expr struct {
	Op    Op
	Value int64 // of a Const
	Slot  int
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

// Key is the same for two expressions exactly when they are built alike.
func (e *Expr) Key() string {
	if e == nil {
		return ""
	}
	return fmt.Sprintf("(%d %d %d%s%s)", e.Op, e.Value, e.Slot, e.X.Key(), e.Y.Key())
}

// Relation is how the two sides of a Comparison stand.
type Relation uint8

// The relations; swapping the sides gives the other two.
const (
	AtMost Relation = iota
	Less
	Equal
	Unequal
)

// Holds reports whether x stands so to y.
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

// Sides computes both sides.
func (c *Comparison) Sides(slots []int64) (left, right int64, ok bool) {
	left, leftOK := c.Left.Eval(slots)
	right, rightOK := c.Right.Eval(slots)
	return left, right, leftOK && rightOK
}

// Holds reports whether both sides can be computed and stand as they should.
func (c *Comparison) Holds(slots []int64) bool {
	left, right, ok := c.Sides(slots)
	return ok && c.Relation.Holds(left, right)
}

// Slots lists the slots that either side reads, with repeats.
func (c *Comparison) Slots() []int { return append(c.Left.Slots(), c.Right.Slots()...) }
