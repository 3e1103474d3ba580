package layout

import (
	"bytes"
	"math"
	"slices"
)

const noFit = math.MaxInt32 // the cost of a block that no form fits

// cheapest returns the cheapest form that fits, in a layout whose earlier counts use these values.
func (f *fitter) cheapest(used valueSet) (best form, cost int) {
	cost = noFit
	for _, each := range f.forms {
		if c := f.formCost(each, used) + f.typesCost(each); c < cost {
			best, cost = each, c
		}
	}
	if c := f.shapesCost(); len(f.shapes) > 1 && c < cost {
		byLiteral := func(a, b shape) int { return bytes.Compare(a.literal, b.literal) }
		return form{shapes: slices.SortedFunc(slices.Values(f.shapes), byLiteral)}, c
	}
	return best, cost
}

func (f *fitter) formCost(each form, used valueSet) int {
	lead := valueCost * each.values
	switch {
	case each.ragged:
		return raggedCost
	case f.kind == valuesLine || f.kind == optionalLine:
		return 0 // the block's cost covers it
	case !each.hasArray && f.notEdges && f.count.formula != nil && !f.count.is("u"):
		return columnsCost(each.values) + 2*unusualCost // N-1 or N+M rows are nearly always edges
	case !each.hasArray && !f.notEdges && f.count.is("u") && f.count.u == 0:
		return columnsCost(each.values) + reuseCost // the first value is their bound, so an equal one is likelier their count
	case !each.hasArray:
		return columnsCost(each.values)
	case each.length.formula == nil:
		return fixedArrayCost
	case each.ownLength:
		return ownLengthCost + lead - valueCost + each.length.cost
	case each.values > 0:
		lead += 2 * unusualCost
	}
	if f.kind == listLine {
		return arrayCost + lead + each.length.costAfter(used)
	}
	// A matrix is nearly always `N lines: A[M]`, `N lines: A[N]` or a multiple of those.
	if f.count.formula != nil && (each.length.u < f.count.u || !each.length.is(f.count.text)) {
		lead += unusualCost
	}
	return matrixCost + lead + each.length.costAfter(used)
}

// typesCost charges a form for each of its names that would stand for both numbers and words.
func (f *fitter) typesCost(each form) int {
	if each.ragged {
		return 0
	}
	cost := 0
	mixed := func(seen wordSet) {
		if seen&seenLetters != 0 && seen&seenNumber != 0 {
			cost += mixedTypesCost
		}
	}
	var elements wordSet
	for i, seen := range f.seen {
		if i < each.values {
			mixed(seen)
		} else {
			elements |= seen
		}
	}
	mixed(elements)
	if elements&^seenNumber != 0 {
		cost += unusualCost // an array of strings
	}
	return cost
}

// shapesCost is the cost of reading f's rows as its shapes.
func (f *fitter) shapesCost() int {
	const (
		maxWordShapes    = 3 // more words than this, each with as many values, are a column of strings
		rowsBeyondLists  = 3 // "1 X" and "2 L R" are also K A[K], but one of this many lists would have another length
		rowsBeyondChance = 6 // a column of this many numbers does not hold just 1 and 2 by chance
	)
	cost, sameWidth, words, narrowest := shapesCost+shapeCost*len(f.shapes), true, 0, maxValues
	for _, s := range f.shapes {
		literal := classify(s.literal)
		if int(literal) > len(f.shapes)+1 {
			return noFit
		}
		if int(literal) > len(f.shapes) {
			cost += 2 * unusualCost // shapes that are numbered count up from 0 or 1, though a sample may lack one
		}
		if literal == letters {
			words++
		}
		sameWidth, narrowest = sameWidth && s.values == f.shapes[0].values, min(narrowest, s.values)
	}
	switch {
	case 0 < words && words < len(f.shapes):
		return cost + mixedTypesCost
	case sameWidth && narrowest > 0 && f.rows > len(f.shapes) && 0 < words && words <= maxWordShapes && f.seen[1] == seenNumber,
		sameWidth && narrowest > 1 && f.rows >= rowsBeyondChance && cost == shapesCost+2*shapeCost:
		return columnsCost(1+narrowest) - 1
	case sameWidth:
		return noFit
	case f.rows == len(f.shapes):
		return cost + unusualCost // any rows that begin differently would fit
	case len(f.shapes) == 2 && f.rows >= rowsBeyondLists:
		return cost - shapeCost
	}
	return cost
}

// steadyCost charges for a number of rows that the sub-cases give too little evidence for. That is a constant that
// only one sub-case has. It is also a count that is the same small number in several: those rows are more likely
// lines of their own, as A[N] and B[N] are where some other value is always 2.
func (f *fitter) steadyCost() int {
	const maxCharged = 3
	switch {
	case f.kind != rows:
		return 0
	case f.count.formula == nil && f.subCases == 1:
		return 2 * unusualCost
	case f.count.formula == nil || f.fewest != f.most || f.most >= minFixedRows:
		return 0
	}
	return unusualCost * min(f.subCases-1, maxCharged)
}
