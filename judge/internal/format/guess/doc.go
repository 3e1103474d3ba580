// Package guess finds the constraints that a problem's cases suggest.
//
// # The model
//
// A claim is one line of a format.txt that might be a guarantee of the problem. Take the layout `T cases; N K; A[N]`
// and this input:
//
//	2
//	3 2
//	2 3 1
//	5 5
//	4 1 3 5 2
//
// The table in kinds.go proposes claims such as K <= N, K < N, sorted(A), perm(A) and N % 2 = 1. Package format checks
// each against every sub-case, which rules out K < N and sorted(A).
//
// The others may hold by chance. Each has a prior, the share of problems that guarantee such a thing. Its chance is
// measured by drawing its values anew, near those seen, and counting how often it still holds. Few redrawn arrays are
// permutations, so perm(A) is kept. K <= N often holds by chance, but it is a common guarantee, so it is kept too.
// N % 2 = 1 is both rare and easy to meet, and is dropped. The threshold is low, because a missed guarantee accuses a
// right program, while a needless one only hides some bugs.
//
// Then each name gets the range that was seen, and a size that varied may go up to 8. Whatever other lines imply
// is left out, and the rest is joined into chains and lists:
//
//	1 <= T <= 5
//	3 <= N <= 8
//	2 <= K <= N
//	perm(A)
package guess
