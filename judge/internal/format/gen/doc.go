// Package gen makes valid inputs from a format. A [Request] gives the same bytes in every release, so no change may
// add, remove or reorder a call to the random source. released_test.go checks this.
//
// # Slots and the solver
//
// Every name, fold and total of a format has a slot (see package format), and a solver holds the range of values
// that each slot can still take. The generator goes through the layout in the order of the input. For each value it
// picks one that it would like, fixes the slot at the nearest that the solver allows, and lets the solver narrow the
// other slots. An array has one slot for all its elements: the slot is fixed for one element, and that is undone
// before the next. A sum or total has one more slot, for the range of all its terms except the one being drawn.
//
// For example, take `N; A[N]; ---; 1 <= N <= 9; 2 <= A <= 9; sum(A) = 10`.
//
//   - Before anything is drawn, the solver narrows N to 2..5. Suppose that N is fixed at 3.
//   - The array is planned as a whole, so that it can have a pattern. Suppose that the plan is 5 5 5.
//   - For the first element, the other two add up to 4..18, so A is in 2..6. It is fixed at 5, as planned.
//   - For the second, the others add up to 7..14, so A is in 2..3. The plan no longer fits, so it is picked anew: 2.
//   - For the third, the others add up to 7, so A can only be 3. The input is "3\n5 2 3\n".
//
// The solver may allow values that lead nowhere, so each finished sub-case is checked exactly. If it is invalid, it
// is drawn again with the next strategy in retry.go. If that keeps failing, the whole file is started again.
//
// # Positions and neighbours
//
// One slot for a whole array cannot express A_i < A_{i+1}. So the fitter takes the plan of such an array, keeps a
// range for each element, and changes the plan to meet the indexed rules before it is drawn. With N = 3 and A in 1..5:
//
//   - A pass from the last element to the first leaves room for the later ones: their highest values are 3, 4 and 5.
//   - A pass the other way fixes each. The array has a rising trend, so each takes about its share of the room: 2 3 5.
//
// If the first pass runs out of room, the next try makes only as many elements as did fit.
//
// # The parts
//
// [New] works out once what holds for every input: analyze.go, vars.go, loop.go and link.go. Then, in
// [Generator.Generate], a fileMaker chooses the number of sub-cases and a subCaseMaker draws each, with a sizer to
// set its lengths. It passes `N lines:` to a rowDrawer and arrays to an arrayDrawer, which follow a planner and keep a
// loopTracker up to date. A picker proposes single values, and a valueDrawer fixes them and adds them to the sub-case.
// A textMaker chooses the characters of strings. The fitter is in the files fit*.go. A meter notes the sizes that
// were reached, for [Generator.Shortfall].
//
// # For hidden cases
//
// A [Style] fixes the pattern of the values, which is otherwise left to chance. [Generator.Enumerate] lists the
// smallest sub-cases, and [Generator.Neighbours] changes given ones a little. Both return each sub-case as a [Piece],
// and a [Packer] joins pieces into an input.
package gen
