package gen_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
)

// TestRandomFormats adds random constraints to a layout that has every kind of line. Many of the results
// contradict themselves and are rightly refused, so the test also counts those that gave an input.
func TestRandomFormats(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	pick := func(choices string) string {
		words := strings.Fields(choices)
		return words[r.IntN(len(words))]
	}
	term := func() string {
		return pick("0 1 2 5 T N M K A B U V X Y C D len(S) N-1 N*M K%2 A+B U+V sum(A) sum(D) sum(X) count(Y) max(A) min(U) total(N) total(C)")
	}
	generated, shrunk := 0, 0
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
		didGenerate, didShrink := checkFormat(t, strings.Join(lines, "\n"), seed)
		if didGenerate {
			generated++
		}
		if didShrink {
			shrunk++
		}
	}
	if generated < 300 || shrunk < 300 {
		t.Errorf("only %d of 600 formats gave an input, and only %d inputs were shrunk", generated, shrunk)
	}
}

// TestRandomIndexedFormats is TestRandomFormats for the constraints that pick out elements.
func TestRandomIndexedFormats(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	pick := func(choices string) string {
		words := strings.Fields(choices)
		return words[r.IntN(len(words))]
	}
	families := []string{
		"0 2 T K i A_T A_i A_{i+1} A_{i-2} A_1 A_N A_K P_i P_{i+1} U_i V_{i+1} U_1 C_i A_i+P_i |A_i-A_{i+1}| sum(A) len(S_i) len(S_{i+1})",
		"1 K i X_i X_{i+1} Y_i Y_1",
		"1 i j D_{i,j} D_{i,j+1} D_{i+1,j} D_{1,1} D_{j,i} A_i U_j",
		`"a" S_{i,j} S_{i+1,j} S_{i,j+1} S_{i,1} S_{1,1} W_j W_{j+1}`,
		`"ab" S_i S_{i+1} S_1 W`,
	}
	generated := 0
	for seed := range uint64(80) {
		lines := []string{
			"T cases; N; A[N] K; P[2..N]; N lines: U V; K lines: 1 X | 2 X Y | 3; N lines: D[N]; N lines: C E[C] S; W; ---",
			`1 <= T <= 3; 0 <= N, K, C <= 4; -2 <= A, P, U, V, X, Y, D, E <= 19; chars(S, W, "abd"); len(S), len(W) <= 3`,
			pick("distinct((U,V)) distinct((A,U,V)) distinct((X,Y)) distinct(all(D)) distinct(all(E)) distinct(S) perm(A) sorted(U) sum(A)<=9 # # #"),
		}
		for range 1 + r.IntN(2) {
			family := families[r.IntN(len(families))]
			lines = append(lines, pick(family)+pick("< <= = != !=")+pick(family))
		}
		if didGenerate, _ := checkFormat(t, strings.Join(lines, "\n"), seed); didGenerate {
			generated++
		}
	}
	if generated < 30 {
		t.Errorf("only %d of 80 formats gave an input", generated)
	}
}

// FuzzGenerate checks that any text is either refused or gives valid inputs, which shrink to valid inputs.
// The formats that it starts from must not be refused.
func FuzzGenerate(f *testing.F) {
	known := []string{sumFormat, chaseFormat, mazeFormat}
	for _, shape := range shapes(f) {
		known = append(known, shape.source)
	}
	known = append(known, indexedFormats()...)
	for _, src := range known {
		f.Add(src, uint64(1))
	}
	f.Fuzz(func(t *testing.T, src string, seed uint64) {
		if generated, _ := checkFormat(t, src, seed); !generated && seed == 1 && slices.Contains(known, src) {
			t.Errorf("no input for\n%s", src)
		}
	})
}

// checkFormat generates an input from src, validates it and, if it is short, shrinks it.
// The format may be refused at any step; the results say how far it got.
func checkFormat(t *testing.T, src string, seed uint64) (generated, shrunk bool) {
	s, err := format.Parse("format.txt", []byte(src))
	if err != nil {
		return false, false
	}
	g, err := gen.New(s)
	if err != nil {
		return false, false
	}
	input, err := g.Generate(gen.Request{Seed: seed, Size: 6, SubCases: 3})
	if err != nil {
		return false, false
	}
	if err := s.Validate("generated", input.Text); err != nil {
		t.Fatalf("%s\nseed %d: %v\n%.300s", src, seed, err, input.Text)
	}
	if len(input.Text) >= 300 {
		return true, false
	}
	loadedFormat{Spec: s}.shrink(t, input.Text, func(candidate []byte) bool { return len(candidate)%3 > 0 })
	return true, true
}
