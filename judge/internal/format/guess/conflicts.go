package guess

import (
	"slices"

	"cpjudge/judge/internal/format"
)

// withoutConflicts drops each claim that another one reverses or explains. The claims must be the likeliest first.
func withoutConflicts(claims []*claim) []*claim {
	spanning := slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool { return c.spans == nil })
	others := slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool { return c.spans != nil })
	var kept []*claim
	for _, c := range slices.Concat(spanning, others) {
		if !slices.ContainsFunc(kept, func(k *claim) bool { return k.reverses(c) || k.explains(c) }) {
			kept = append(kept, c)
		}
	}
	return slices.DeleteFunc(claims, func(c *claim) bool { return !slices.Contains(kept, c) })
}

// reverses reports whether c is A <= B and other is B <= A. Together they would pin A to B.
func (c *claim) reverses(other *claim) bool {
	return c.sign == "<=" && other.sign == "<=" && c.left == other.right && c.right == other.left
}

// explains reports whether c accounts for values that other is about. Once U and V are the edges of a graph, U < N and
// sorted(V) are accidents of how the edges were listed. Only a claim about the whole, such as U < V, may be added.
func (c *claim) explains(other *claim) bool {
	isInOther := func(n *name) bool { return slices.Contains(other.names, n) }
	isMissing := func(n *name) bool { return !isInOther(n) }
	isForeign := func(n *name) bool { return !slices.Contains(c.names, n) }
	switch {
	case !slices.ContainsFunc(c.spans, isInOther):
		return false
	case c.odds < min(1, other.odds): // c is too doubtful to overrule other
		return false
	case c.spans[0].Kind == format.String && other.sign == "": // a length does not account for characters
		return false
	}
	return slices.ContainsFunc(c.spans, isMissing) || slices.ContainsFunc(other.names, isForeign)
}
