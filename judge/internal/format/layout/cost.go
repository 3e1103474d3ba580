package layout

// A cost says how unusual a part of a layout is. Two points stand for about half as many problems.
// The costs of the formulas for counts are in count.go, and those of answers in answerform.go.
const (
	blockCost      = 4
	valueCost      = 2  // for each single value on a line
	arrayCost      = 3  // so A[N] is dearer than one value, and cheaper than two
	fixedArrayCost = 13 // so seven values on a line are A[7]
	absentLineCost = 3  // for an array whose line is sometimes left out
	rowsCost       = 2
	fixedRowsCost  = 14 // for a number of rows that no value gives
	matrixCost     = 4
	ownLengthCost  = 7  // for K A[K]
	shapesCost     = 4  // for rows of several shapes
	shapeCost      = 2  // for each of those shapes
	reuseCost      = 1  // for a value that is already the count of something
	unusualCost    = 3  // for parts that are each common, but seldom go together
	raggedCost     = 14 // for lines of any length
	mixedTypesCost = 12
	unusedTCost    = 4  // for taking a number that could be T as something else
	unlikelyTCost  = 24 // for a leading T that some answer speaks against

	// tieMargin is how much dearer than the cheapest a layout may be, and still be believable.
	tieMargin = 8
)

// columnsCost is the cost of rows that all have this many values. Pairs are the commonest.
func columnsCost(width int) int {
	switch width {
	case 1:
		return 4
	case 2:
		return 3
	case 3:
		return 5
	}
	return valueCost * width
}
