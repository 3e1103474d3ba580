package gen_test

import (
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
)

// generatorOf takes a format on one line, with ; between its statements.
func generatorOf(t *testing.T, text string) (*format.Spec, *gen.Generator) {
	t.Helper()
	spec, err := format.Parse("format.txt", []byte(strings.ReplaceAll(text, "; ", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	g, err := gen.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return spec, g
}

func TestEnumerateFindsEverySubCaseOnce(t *testing.T) {
	for text, want := range map[string]int{
		"N; A[N]; ---; 0 <= N <= 3; 1 <= A <= 2":                              1 + 2 + 4 + 8,
		"N; ---; 1e9 <= N <= 1e9 + 4999":                                      5000,
		"A B; ---; -2 <= A < B <= 2":                                          10,
		`S; ---; chars(S, "xyz"); len(S) <= 3`:                                3 + 9 + 27,
		"N; P[N]; ---; N = 7; perm(P)":                                        5040,
		"N; N-1 lines: U V; ---; N = 4; U < V; tree(N, U, V)":                 16 * 6,
		"N; P[2..N]; ---; N = 7; 1 <= P_i < i":                                720,
		"N; A[N]; ---; N = 10; 1 <= A <= 12; A_i < A_{i+1}":                   66,
		"Q; Q lines: 1 I | 2 L R; ---; Q = 2; 1 <= I <= 2; 1 <= L <= R <= 2":  25,
		"N; N lines: K A[K]; ---; N = 2; 1 <= K <= 2; 0 <= A <= 1; sorted(A)": 25,
		"N; A[N]; B[N]; ---; N = 2; 1 <= A <= B <= 3":                         36,
		"N; A[N]; K; ---; N = 2; 1 <= A <= 2; 1 <= K <= sum(A)":               2 + 3 + 3 + 4,
		`X; ---; X \in \{1, 50, 1000000\}`:                                    3,
	} {
		spec, g := generatorOf(t, text)
		pieces, complete := g.Enumerate(10_000, 1<<20)
		different := map[string]bool{}
		for _, piece := range pieces {
			different[string(piece.Text)] = spec.Validate("", piece.Text) == nil
			if !different[string(piece.Text)] {
				t.Errorf("%s: %q is invalid", text, piece.Text)
			}
		}
		if !complete || len(pieces) != want || len(different) != want {
			t.Errorf("%s: %d sub-cases, %d different, complete: %v; want %d", text, len(pieces), len(different), complete, want)
		}
	}
}

func TestEnumerateStartsWithTheSmallest(t *testing.T) {
	_, g := generatorOf(t, "N; A[N]; ---; 1 <= N <= 1e5; 1 <= A <= 1e9")
	pieces, complete := g.Enumerate(3+9+27, 1<<20)
	isLarge := func(piece gen.Piece) bool { return strings.ContainsAny(string(piece.Text), "0456789") }
	if complete || len(pieces) != 39 || string(pieces[0].Text) != "1\n1\n" || slices.ContainsFunc(pieces, isLarge) {
		t.Errorf("complete: %v, pieces: %v", complete, pieces)
	}
}

func TestPackerKeepsToCountAndTotals(t *testing.T) {
	for constraints, want := range map[string]string{
		"1 <= T <= 2":                "2\n1\n2\n",
		"1 <= T <= 9; total(N) <= 7": "3\n1\n2\n3\n",
		"T = 6":                      "6\n1\n2\n3\n4\n1\n1\n",
		"1 <= T <= 9; T*N <= 6":      "2\n1\n2\n",
		"1 <= T <= 9; total(N) = 11": "",
	} {
		_, g := generatorOf(t, "T cases; N; ---; 1 <= N <= 4; "+constraints)
		pieces, _ := g.Enumerate(9, 99)
		packer := g.NewPacker()
		for _, piece := range pieces {
			packer.Add(piece)
		}
		if got := string(packer.Input()); got != want {
			t.Errorf("%s: got %q, want %q", constraints, got, want)
		}
	}
}

func TestStyles(t *testing.T) {
	const array, ranges = "N; A[N]; ---; 1 <= N <= 4; -9 <= A <= 9", "N Q; Q lines: L R; ---; 1 <= Q <= 2; 1 <= L <= R <= N <= 9"
	const permutation, parents = "N; P[N]; ---; 1 <= N <= 4; perm(P)", "N; P[2..N]; ---; 2 <= N <= 5; 1 <= P_i < i"
	for _, test := range []struct {
		format string
		style  gen.Style
		want   string
	}{
		{array, gen.Style{Values: gen.Highest}, "4\n9 9 9 9\n"},
		{array, gen.Style{Values: gen.Lowest}, "4\n-9 -9 -9 -9\n"},
		{array, gen.Style{Values: gen.Alternating}, "4\n-9 9 -9 9\n"},
		{ranges, gen.Style{Values: gen.Highest}, "9 2\n1 9\n1 9\n"},
		{permutation, gen.Style{Values: gen.Descending}, "4\n4 3 2 1\n"},
		{parents, gen.Style{Tree: gen.Path}, "5\n1 2 3 4\n"},
		{parents, gen.Style{Tree: gen.Star}, "5\n1 1 1 1\n"},
		{`S; ---; chars(S, "a-z"); len(S) <= 3`, gen.Style{Values: gen.Highest}, "zzz\n"},
		{"N M; N lines: A[M]; ---; 1 <= N, M; N*M <= 4; A = 0", gen.Style{Longest: "M"}, "1 4\n0 0 0 0\n"},
	} {
		_, g := generatorOf(t, test.format)
		input, err := g.Generate(gen.Request{Seed: 1, Max: true, Size: 9, Style: test.style})
		if string(input.Text) != test.want {
			t.Errorf("%s in %+v: got %q, %v; want %q", test.format, test.style, input.Text, err, test.want)
		}
	}
}
