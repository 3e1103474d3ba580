package gen_test

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// Constraints thrown together at random over a layout that has every kind of line.
func TestRandomFormats(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	pick := func(choices string) string {
		words := strings.Fields(choices)
		return words[r.IntN(len(words))]
	}
	term := func() string {
		return pick("0 1 2 5 T N M K A B U V X Y C D len(S) N-1 N*M K%2 A+B U+V sum(A) sum(D) sum(X) count(Y) max(A) min(U) total(N) total(C)")
	}
	for seed := range uint64(600) {
		lines := []string{
			"T cases; N M; A[N] B[N] K; M lines: U V; K lines: 1 X | 2 X Y | 3; N lines: C D[C] S; ---",
			`1 <= T <= 3; 0 <= N, M, K, C <= 5; -2 <= A, B, U, V, X, Y, D <= 9; chars(S, "ab"); len(S) <= 4`,
		}
		for range 1 + r.IntN(3) {
			lines = append(lines, term()+pick("< <= = !=")+term(),
				pick("perm sorted distinct # # # #")+"("+pick("A B U X Y C D S")+")",
				pick("tree simple connected # # # # # #")+"(N, U, V)")
		}
		checkFormat(t, strings.Join(lines, "\n"), seed)
	}
}
