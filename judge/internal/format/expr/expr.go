// Package expr defines the integer expressions that a format compiles to, and evaluates them. An expression reads
// its variables from slots, which are indexes into a slice of values. Overflow and division by zero are reported.
package expr

import (
	"cmp"
	"fmt"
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

// Replace returns e with each slot that is a key of with replaced by its expression.
func (e *Expr) Replace(with map[int]*Expr) *Expr {
	switch {
	case e == nil || e.Op == Const:
		return e
	case e.Op == Slot:
		return cmp.Or(with[e.Slot], e)
	}
	return New(e.Op, e.X.Replace(with), e.Y.Replace(with))
}

// CutConstant splits e into a constant and what that is added to: N and -1 for N-1. The base of a constant is nil.
func (e *Expr) CutConstant() (base *Expr, constant int64) {
	switch {
	case e == nil:
		return nil, 0
	case e.Op == Const:
		return nil, e.Value
	case (e.Op == Add || e.Op == Sub) && e.Y.Op == Const:
		base, constant = e.X.CutConstant()
		return base, Clipped(e.Op, constant, e.Y.Value)
	case e.Op == Add && e.X.Op == Const:
		return New(Add, e.Y, e.X).CutConstant()
	}
	return e, 0
}

// Plus is e + n, in the form that a person would write: (N-1) + 1 is N.
func (e *Expr) Plus(n int64) *Expr {
	base, constant := e.CutConstant()
	constant = Clipped(Add, constant, n)
	switch {
	case n == 0:
		return e
	case base == nil:
		return Number(constant)
	case constant == 0:
		return base
	case constant < 0:
		return New(Sub, base, Number(Clipped(Sub, 0, constant)))
	}
	return New(Add, base, Number(constant))
}

// GivesRange reports whether any operation in e does.
func (e *Expr) GivesRange() bool {
	return e != nil && (e.Op.GivesRange() || e.X.GivesRange() || e.Y.GivesRange())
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

// GivesRange reports whether either side does. Such a comparison is about all the elements of an array at once.
func (c *Comparison) GivesRange() bool { return c.Left.GivesRange() || c.Right.GivesRange() }

// Replace applies Expr.Replace to both sides.
func (c *Comparison) Replace(with map[int]*Expr) Comparison {
	return Comparison{c.Left.Replace(with), c.Relation, c.Right.Replace(with)}
}
