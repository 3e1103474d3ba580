// Package layout finds how a problem's inputs and answers are laid out, from its cases alone.
//
// # The model
//
// A layout is a list of blocks, each of which takes some lines of a sub-case. Take this input:
//
//	2          T cases
//	3 1        N M             a line of single values, which later blocks may use as counts
//	7 8 9      A[N]            a list
//	1 3        M lines: U V    rows
//	2 2
//	4 5
//	1 2
//	2 2
//
// Many layouts explain it. The first sub-case could as well be `N M`, `X Y Z`, `U V`. So every part of a layout has
// a cost (cost.go), which is low for what problems often have, and [Find] looks for the cheapest layouts:
//
//  1. It takes the cheapest list of blocks so far, and adds each block that could come next in the first sub-case
//     (search.go). A block says only how many lines it takes (block.go), by a count such as N or N-1 (count.go).
//  2. It tries each list on the whole of every input. If T sub-cases use the input up, it gives each block the
//     cheapest form that fits all of its rows (row.go, rowcost.go).
//     `X Y Z` is ruled out here, by the line "4 5".
//  3. It reads the inputs by the layout (read.go), to tell strings from numbers (kinds.go) and to pick names (names.go).
//
// [CutInputs] gives the places where those layouts cut an input, and says whether chance could explain their fit (inputcuts.go).
// A [Cut] then makes smaller files of the parts (cut.go, labels.go).
//
// Answers are explained in the same way, by forms such as "Q lines" or "-1, or K and then K lines" (answerform.go).
// A form may fit by chance, so [InputCut.CutAnswers] says whether its cut is certain (answers.go).
package layout
