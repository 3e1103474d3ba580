package layout

import (
	"math"
	"strconv"
	"strings"
)

// A formula makes a count from one value, u, or from two, u and v.
type formula struct {
	text  string
	cost  int
	apply func(u, v int64) int64
}

func formulas() []*formula {
	power := func(u int64) int64 { return 1 << min(u, 32) }
	return []*formula{
		{"u", 0, func(u, _ int64) int64 { return u }},
		{"u-1", 3, func(u, _ int64) int64 { return u - 1 }},
		{"2*u", 4, func(u, _ int64) int64 { return 2 * u }},
		{"u+1", 6, func(u, _ int64) int64 { return u + 1 }},
		{"3*u", 8, func(u, _ int64) int64 { return 3 * u }},
		{"2^u", 8, func(u, _ int64) int64 { return power(u) }},
		{"u+v", 9, func(u, v int64) int64 { return u + v }},
		{"u*v", 9, func(u, v int64) int64 { return u * v }},
		{"u-2", 10, func(u, _ int64) int64 { return u - 2 }},
		{"2*u-1", 10, func(u, _ int64) int64 { return 2*u - 1 }},
		{"2^u-1", 11, func(u, _ int64) int64 { return power(u) - 1 }},
		{"u*u", 11, func(u, _ int64) int64 { return u * u }},
		{"u*(u-1)/2", 11, func(u, _ int64) int64 { return u * (u - 1) / 2 }},
		{"2*u+1", 12, func(u, _ int64) int64 { return 2*u + 1 }},
		{"2*u-2", 12, func(u, _ int64) int64 { return 2*u - 2 }},
		{"4*u", 12, func(u, _ int64) int64 { return 4 * u }},
		{"u+2", 12, func(u, _ int64) int64 { return u + 2 }},
		{"2^(u+1)", 13, func(u, _ int64) int64 { return power(u + 1) }},
	}
}

// A count is a number of rows or of elements. It is a formula over a sub-case's single values, or else a constant.
type count struct {
	*formula
	u, v     int // indexes of the values; they are equal if the formula takes only one
	constant int
}

// countsOver lists the counts that can be made from n values, the cheapest first.
// Two values are combined only if they are neighbours.
func countsOver(n int) []count {
	var counts []count
	for _, f := range formulas() {
		distance := strings.Count(f.text, "v")
		for u := range n - distance {
			counts = append(counts, count{formula: f, u: u, v: u + distance})
		}
	}
	return counts
}

// of returns c's value in a sub-case that has these single values. It is negative if they give no count.
func (c count) of(values []word) int {
	switch {
	case c.formula == nil:
		return c.constant
	case values[c.u] < 0 || values[c.v] < 0:
		return -1
	}
	return int(min(c.apply(int64(values[c.u]), int64(values[c.v])), math.MaxInt32))
}

// is reports whether c has the formula with this text.
func (c count) is(text string) bool { return c.formula != nil && c.text == text }

// A valueSet has a bit for each single value of a sub-case.
type valueSet uint64

func (c count) uses() valueSet {
	if c.formula == nil {
		return 0
	}
	return 1<<c.u | 1<<c.v
}

// costAfter is the cost of c's formula, in a layout whose earlier counts use these values.
// So if N and M are always equal, two arrays get one of them each.
func (c count) costAfter(used valueSet) int {
	switch {
	case c.formula == nil:
		return 0
	case c.uses()&used != 0:
		return c.cost + reuseCost
	}
	return c.cost
}

// write returns c as a format.txt has it, given the names of the values.
func (c count) write(names []string) string {
	if c.formula == nil {
		return strconv.Itoa(c.constant)
	}
	return strings.NewReplacer("u", names[c.u], "v", names[c.v]).Replace(c.text)
}

// isUsual reports whether c is one of the commonest counts: N, N-1 or 2*N.
func (c count) isUsual() bool {
	const maxCost = 4
	return c.formula != nil && c.cost <= maxCost
}
