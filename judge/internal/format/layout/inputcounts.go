package layout

import (
	"cmp"
	"slices"
	"strconv"

	"cpjudge/judge/internal/format"
)

// inputCounts are the numbers in a sub-case that could say how many lines it prints: its single values,
// and then how many rows of each shape its last block has.
type inputCounts struct {
	scalars []*format.Var
	last    *format.Block
	// If the rows have only one shape, their first column may still say what kind of query each is.
	// kinds lists its values, and is cut short once there are too many for that.
	kinds []string
}

const maxQueryKinds = 4

// readCounts returns the counts of each sub-case of each case. With the zero Layout, a sub-case has none.
func readCounts(l Layout, cases []Case) (c *inputCounts, byCase [][][]word, err error) {
	const maxScalars = 12
	c, byCase = &inputCounts{last: &format.Block{}}, make([][][]word, len(cases))
	var r reader
	if l.Lines != nil {
		r, err = newReader(l.Lines)
		if err != nil {
			return nil, nil, err
		}
		c.last = r.spec.Blocks[len(r.spec.Blocks)-1]
		c.scalars = slices.DeleteFunc(slices.Clone(r.spec.Vars), func(v *format.Var) bool { return !v.Scalar() || v == r.spec.Count })
		c.scalars = c.scalars[:min(len(c.scalars), maxScalars)]
	}
	for i, each := range cases {
		if l.Lines == nil {
			byCase[i] = make([][]word, SubCases(each.Input))
		} else {
			err = r.read("", each.Input, func(values *format.SubCaseValues) { byCase[i] = append(byCase[i], c.of(values)) })
		}
		if err != nil || len(byCase[i]) == 0 {
			return nil, nil, cmp.Or(err, ErrNoCount)
		}
	}
	return c, byCase, nil
}

// of returns the counts of a sub-case.
func (c *inputCounts) of(values *format.SubCaseValues) []word {
	counts := make([]word, len(c.scalars)+max(maxQueryKinds, len(c.last.Shapes)))
	for i, v := range c.scalars {
		counts[i] = scalar(values, v)
	}
	byShape := counts[len(c.scalars):]
	for _, shape := range values.Shapes[c.last.Index] {
		byShape[shape]++
	}
	if c.last.Count == nil || len(c.last.Shapes) > 1 || len(c.last.Vars) < 2 {
		return counts
	}
	first := &values.Series[c.last.Vars[0].Slot]
	for row := range first.Values {
		kind := strconv.FormatInt(first.Values[row], 10)
		if first.Text != nil {
			kind = string(first.Text[row])
		}
		if !slices.Contains(c.kinds, kind) && len(c.kinds) <= maxQueryKinds {
			c.kinds = append(c.kinds, kind)
		}
		if i := slices.Index(c.kinds, kind); 0 <= i && i < maxQueryKinds {
			byShape[i]++
		}
	}
	return counts
}

// shapes returns how many of the counts are of shapes or kinds of row. It needs all sub-cases to have been read.
func (c *inputCounts) shapes() int {
	unlikeKind := func(kind string) bool {
		return !canBeLiteral([]byte(kind)) || int(classify([]byte(kind))) > len(c.kinds)
	}
	switch {
	case len(c.last.Shapes) > 1:
		return len(c.last.Shapes)
	case len(c.kinds) < 2 || len(c.kinds) > maxQueryKinds || slices.ContainsFunc(c.kinds, unlikeKind):
		return 0
	}
	return len(c.kinds)
}

// names returns how a format refers to each count, or "" where it cannot.
func (c *inputCounts) names() []string {
	var names []string
	for _, v := range c.scalars {
		names = append(names, v.Name)
	}
	for i := range c.shapes() {
		name := ""
		if len(c.last.Shapes) > 1 {
			others := slices.Delete(slices.Clone(c.last.Shapes), i, i+1)
			for _, v := range slices.Backward(c.last.Shapes[i].Vars) {
				shared := slices.ContainsFunc(others, func(s format.Shape) bool { return slices.Contains(s.Vars, v) })
				if !shared && v.Len == nil {
					name = "count(" + v.Name + ")"
				}
			}
		}
		names = append(names, name)
	}
	return names
}

// isOfQueries reports whether n counts the rows of one shape, or all the rows that end the sub-case.
// In that case it must come last on its line, as Q does in `N Q`.
func (c *inputCounts) isOfQueries(n count) bool {
	return c.cost(n) <= queriesCost && (n.u+1 >= len(c.scalars) || c.scalars[n.u+1].Block != c.scalars[n.u].Block)
}

// cost returns the cost of printing n lines.
func (c *inputCounts) cost(n count) int {
	switch {
	case n.formula == nil:
		return countedCost
	case n.u >= len(c.scalars) && len(c.last.Shapes) > 1:
		return shapeRowsCost
	case n.u >= len(c.scalars):
		return queriesCost // the first column of a few edges also has few values
	case c.last.Count != nil && slices.Equal(c.last.Count.Slots(), []int{c.scalars[n.u].Slot}):
		return queriesCost + n.cost
	}
	return countedCost + n.cost
}
