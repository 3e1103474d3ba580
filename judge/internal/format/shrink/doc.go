// Package shrink cuts a failing input down to a small one that is still valid and still fails.
//
// It edits the values of the input, not its text, and the format says how each may be edited. A size (a count or a
// length) changes only by cutting out a span of the items that it counts. A permutation or the end of an edge is
// only renumbered. Any other number is free, and moves towards its target: its allowed value nearest zero.
//
// After an edit, values that now break a rule are repaired; under a rule between neighbours, each is changed to suit
// those before it. The result is a candidate, and it replaces the input if it weighs less, is valid and still fails.
// Passes that make such edits take turns until none of them succeeds.
//
// For example, take `N; A[N]; I; ---; 1 <= I <= N <= 9; 1 <= A <= 99` and a solution that fails when element I of A
// is at least 50. With a slash between the lines of an input, the steps are:
//
//	4 / 5 6 77 8 / 3    the failing input
//	2 / 77 8 / 1        two elements are cut; N follows, and so does I, which is taken to be a position as I <= N
//	1 / 77 / 1          one more is cut
//	1 / 50 / 1          77 moves towards 1, by way of 75, 59 and 51, for as long as the input fails
package shrink
