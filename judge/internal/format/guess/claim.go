package guess

import (
	"cmp"
	"fmt"
	"slices"

	"cpjudge/judge/internal/format"
)

// claim is one constraint that the problem may guarantee.
type claim struct {
	text  string
	names []*name // those that it is about

	// left, sign and right are set if it is a comparison that can be part of a chain.
	left, right term
	sign        string
	isBound     bool // it is an end of a name's range
	isTotal     bool
	order       int // its place among the lines about one name

	prior float64 // the share of problems that guarantee it, among those with such names
	habit float64 // the share of sub-cases that an author writes this way unasked, as with 1 2 3 4 for sorted(A)

	implies        []string // the texts of weaker claims
	equalsItsParts bool     // together they imply it in turn, as L <= R and L != R imply L < R
	spans          []*name  // the names whose range it settles, as perm(A) and len(S) = N do

	checker *format.Spec // the format with this claim as its only constraint
	slots   int          // how many the checker uses
	odds    float64      // that it is a guarantee, given the inputs
}

// term is one side of a comparison.
type term struct {
	text string
	name *name // nil for a number or an expression
}

func termOf(n *name) term { return term{n.term, n} }

// newClaim makes a claim from a pattern such as "tree(%s, %s, %s)", which is filled in with the plain names.
func newClaim(prior float64, pattern string, names ...*name) *claim {
	return &claim{text: fill(pattern, names...), names: names, prior: prior}
}

func fill(pattern string, names ...*name) string {
	args := make([]any, len(names))
	for i, n := range names {
		args[i] = n.Name
	}
	return fmt.Sprintf(pattern, args...)
}

// comparison makes the claim `left sign right`. others are the names within a side that is an expression.
func comparison(prior float64, left term, sign string, right term, others ...*name) *claim {
	names := slices.DeleteFunc(append([]*name{left.name, right.name}, others...), func(n *name) bool { return n == nil })
	text := left.text + " " + sign + " " + right.text
	return &claim{text: text, names: names, left: left, sign: sign, right: right, prior: prior}
}

func (c *claim) withHabit(habit float64) *claim {
	c.habit = habit
	return c
}

func (c *claim) implying(weaker ...string) *claim {
	c.implies = append(c.implies, weaker...)
	return c
}

func (c *claim) spanning(names ...*name) *claim {
	c.spans = names
	return c
}

func (c *claim) isInequality() bool { return c.sign == "<=" || c.sign == "<" }

// lastName is the name of c that comes last in the input.
func (c *claim) lastName() *name {
	return slices.MaxFunc(c.names, func(a, b *name) int { return cmp.Compare(a.Slot, b.Slot) })
}

// holding returns the claims that are valid in the language, fit the statement's bounds, and hold in every sub-case.
func (p *problem) holding(claims []*claim) []*claim {
	claims = slices.DeleteFunc(claims, func(c *claim) bool { return !p.compile(c) })
	for _, input := range p.inputs {
		for values := range p.decode(input) {
			claims = slices.DeleteFunc(claims, func(c *claim) bool { return !c.holdsIn(values) })
		}
	}
	return claims
}

// compile sets c.checker, and reports whether c is worth checking.
func (p *problem) compile(c *claim) bool {
	narrowed, err := p.spec.Where(c.text)
	if err != nil || !p.keepsStatedRanges(narrowed) {
		return false
	}
	checker := *narrowed
	checker.Rules, checker.Properties = narrowed.Rules[len(p.spec.Rules):], narrowed.Properties[len(p.spec.Properties):]
	checker.Indexed, checker.Totals = narrowed.Indexed[len(p.spec.Indexed):], nil
	c.checker, c.slots = &checker, narrowed.Slots()
	return true
}

// keepsStatedRanges reports whether each name can still come near both its stated bounds. If a statement allows A
// up to 1e9 and N up to 1e5, then A <= N is no guarantee, however well it fits the samples.
func (p *problem) keepsStatedRanges(narrowed *format.Spec) bool {
	if !slices.ContainsFunc(p.names, (*name).isBounded) {
		return true
	}
	solver := statedRanges(narrowed)
	return !slices.ContainsFunc(p.names, func(n *name) bool {
		now := solver.Slot(n.Slot)
		raised := now.Lo-1 > max(n.stated.Lo, n.stated.Lo/2)
		lowered := now.Hi < min(n.stated.Hi-1, n.stated.Hi/2-1)
		return n.isBounded() && (raised || lowered)
	})
}

// holdsIn lets package format check c on one sub-case.
func (c *claim) holdsIn(values *format.SubCaseValues) bool {
	missing := c.slots - len(values.Slots) // the claim may need slots for its folds
	values.Slots = append(values.Slots, make([]int64, max(0, missing))...)
	return c.checker.Accept(values) == nil
}
