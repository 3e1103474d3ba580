package gen_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
)

// largestIndexed gives formats that leave little or no choice, and the sizes that Request.Max must reach in each.
func largestIndexed() [][2]string {
	const array, rows = "N; A[N]; ---; 1 <= N <= 300; ", "N; N lines: L R; ---; 1 <= N <= 300; "
	const matrix = "N M; N lines: A[M]; ---; 1 <= N, M <= 12; "
	return [][2]string{
		{array + "1 <= A <= N; A_i > A_{i+1}", "N=300"},
		{array + "1 <= A <= 99; A_i < A_{i+1}", "N=99"},
		{array + "1 <= A <= 99; A_i + 2 <= A_{i+1}", "N=50"},
		{array + "1 <= A <= 99; A_i + 2 <= A_{i+1}; A_1 = 31", "N=35"},
		{array + "A_1 = 31; A_i < A_{i+1}; A_N <= 99", "N=69"},
		{array + "A_1 = -1; 1 <= A_i < i for all 2 <= i <= N", "N=300"},
		{array + "1 <= A <= 1e9; A_i < A_{i+1}; sum(A) <= 5050", "N=100"},
		{array + "0 <= A <= 1e9; |A_i - A_{i+1}| <= 1; A_1 = 0; A_N = N-1", "N=300"},
		{array + "0 <= A <= 1e9; |A_i - A_{i+1}| = 1; A_1, A_N = 0", "N=299"},
		{array + "1 <= A <= 3; A_i != A_{i+1}, A_{i+2}", "N=300"},
		{array + "1 <= A <= 1e9; A_1 <= A_i <= A_N", "N=300"},
		{array + "N >= 2; perm(A); A_i != i; A_N = 1", "N=300"},
		{array + "i <= A_i <= N; sorted(A)", "N=300"},
		{"N; A[N]; K; ---; 1 <= N <= 300; 1 <= A, K <= 1e9; |A_i - A_{i+1}| <= K", "N=300"},
		{"T cases; N; A[N]; ---; 1 <= T <= 60; 1 <= N <= 9; 1 <= A <= 99; |A_i - A_{i+1}| < T", "N=9"},
		{rows + "1 <= L, R <= 400; L_i < R_i < L_{i+1}", "N=200"},
		{"N; L[N]; R[N]; ---; 1 <= N <= 300; 1 <= L, R <= 400; L_i < R_i < L_{i+1}", "N=200"},
		{rows + "1 <= L <= 20; 1 <= R <= 15; distinct((L, R))", "N=300"},
		{rows + "1 <= L < R <= 20; distinct((L, R)); sorted(R)", "N=190"},
		{rows + "1 <= L, R <= 101; |L - R| <= 1; distinct((L, R))", "N=300"},
		{"N; X[N]; N lines: Y Z; ---; 1 <= N <= 300; 1 <= X, Y, Z <= 6; distinct((X, Y, Z))", "N=216"},
		{"N M; M lines: U V; ---; 2 <= N <= 9; 1 <= M <= 300; connected(N, U, V); distinct((U, V))", "N=9 M=72"},
		{`N; S; ---; 1 <= N <= 300; chars(S, "a-z"); len(S) = N; S_i < S_{i+1}`, "N=26 len(S)=26"},
		{`N; N lines: S T; ---; 1 <= N <= 300; chars(S, T, "a"); len(S), len(T) <= 2; S != T`, "N=300"},
		{"Q; Q lines: 1 X | 2 K; ---; 1 <= Q <= 300; 1 <= X <= 9; 1 <= K < i", "Q=300"},
		{matrix + "1 <= A <= N*M; distinct(all(A)); A_{N,M} >= A_{N,1}; A_{1,1} = 1", "N=12 M=12"},
		{matrix + "1 <= A <= 1e9; A_{i,j} < A_{i,j+1}, A_{i+1,j}", "N=12 M=12"},
		{"N; N lines: A[N]; ---; 1 <= N <= 12; 0 <= A <= 9; A_{i,j} = A_{j,i} for all i, j; A_{i,i} = 0 for all i", "N=12"},
		{"N; N lines: K A[K]; ---; 1 <= N, K <= 99; 1 <= A <= 120; distinct(all(A))", "N=99"},
		{`S; ---; chars(S, ".#"); len(S) <= 300; S_i != S_{i+1}; S_{len(S)} = "#"`, "len(S)=300"},
		{`S T; ---; chars(S, T, "ab"); len(S) = len(T) <= 300; S_i != T_i; S_i <= S_{i+1}`, "len(S)=300 len(T)=300"},
		{`S T; ---; chars(S, T, "ab"); len(S), len(T) <= 1; S != T`, "len(S)=1 len(T)=1"},
		{`S T; ---; chars(S, T, "ab"); len(S), len(T) <= 300; S = T`, "len(S)=300 len(T)=300"},
		{`N; N lines: S; ---; 1 <= N <= 300; chars(S, "ab"); len(S) <= 2; S_i != S_{i+1}; S_1 = "b"`, "N=300"},
		{`N M; N lines: S; ---; 1 <= N, M <= 12; chars(S, ".#"); len(S) = M; S_{i,j} != S_{i+1,j}, S_{i,j+1}`, "N=12 M=12"},
	}
}

func indexedFormats() (sources []string) {
	for _, test := range largestIndexed() {
		sources = append(sources, test[0])
	}
	return sources
}

func TestIndexedFormatsReachTheirLargestSizes(t *testing.T) {
	for _, test := range largestIndexed() {
		t.Run(test[0], func(t *testing.T) {
			f := load(t, test[0])
			for seed := range uint64(6) {
				for _, req := range requests(seed) {
					if got := f.valid(t, req).Largest; req.Max && got != test[1] {
						t.Errorf("seed %d: got %s, want %s", seed, got, test[1])
					}
				}
			}
		})
	}
}

// countKinds generates inputs of the largest size, and counts how often kind gives each description of their numbers.
func countKinds(t *testing.T, src string, kind func(numbers []int) string) map[string]int {
	t.Helper()
	f, counts := load(t, src), map[string]int{}
	for seed := range uint64(80) {
		counts[kind(numbers(f.valid(t, gen.Request{Seed: seed, Max: true}).Text)[1:])]++
	}
	return counts
}

func TestParentArraysHaveVariedShapes(t *testing.T) {
	counts := countKinds(t, "N; P[2..N]; ---; 2 <= N <= 200; 1 <= P_i < i", func(parents []int) string {
		depths := []int{0}
		for _, parent := range parents {
			depths = append(depths, depths[parent-1]+1)
		}
		switch depth := slices.Max(depths); {
		case depth == len(parents):
			return "path"
		case depth == 1:
			return "star"
		case depth < 20 && !slices.IsSorted(parents):
			return "random"
		}
		return "other"
	})
	if min(counts["path"], counts["star"], counts["random"], counts["other"]) < 4 {
		t.Errorf("got %v", counts)
	}
}

func TestTrendsSpreadOverTheirRange(t *testing.T) {
	for _, src := range []string{
		"N; A[N]; ---; 1 <= N <= 200; 1 <= A <= 1e9; A_i < A_{i+1}",
		"N; A[N]; ---; 1 <= N <= 200; 1 <= A <= 1e9; A_i - A_{i+1} >= 5",
		"N; A[N]; ---; 1 <= N <= 200; 1 <= A <= 1e9; A_i < A_{i+2}",
		"N; N lines: L M R; ---; 1 <= N <= 70; 1 <= L <= M <= R <= 1e9; R_i < L_{i+1}",
	} {
		counts := countKinds(t, src, func(values []int) string {
			var quarters [4]int
			for _, value := range values {
				quarters[(value-1)/250_000_000]++
			}
			return fmt.Sprint("spread: ", slices.Min(quarters[:]) > len(values)/8)
		})
		if counts["spread: true"] < 40 || counts["spread: false"] < 4 {
			t.Errorf("%s: got %v", src, counts)
		}
	}
}

func TestSetsWithWideGapsGiveEveryMember(t *testing.T) {
	for _, layout := range []string{"X", "X[9]", "9 lines: X"} {
		f, counts := load(t, layout+`; ---; X \in \{1, 2, 3, 10^9\}`), map[int]int{}
		for seed := range uint64(80) {
			counts[numbers(f.valid(t, gen.Request{Seed: seed}).Text)[0]]++
		}
		if min(counts[1], counts[2], counts[3], counts[1e9]) < 5 {
			t.Errorf("%s: got %v", layout, counts)
		}
	}
}

func TestStringsThatMustDifferAreOftenAlike(t *testing.T) {
	f, alike := load(t, `X Y; ---; chars(X, Y, "a-z"); |X|, |Y| = 20; X != Y`), 0
	for seed := range uint64(60) {
		words := bytes.Fields(f.valid(t, gen.Request{Seed: seed}).Text)
		if bytes.Equal(words[0][:10], words[1][:10]) || bytes.Equal(words[0][10:], words[1][10:]) {
			alike++
		}
	}
	if alike < 10 || alike > 40 {
		t.Errorf("%d of 60 pairs have a half in common", alike)
	}
}

func TestMagnitudeCapsIndexedValues(t *testing.T) {
	for src, most := range map[string]int{
		"N; A[N]; ---; 1 <= N <= 1e5; 1 <= A <= 1e9; A_i < A_{i+1}":               3 + 6,
		"N; A[N]; ---; 1 <= N <= 1e5; 1 <= A <= 1e9; A_i > A_{i+1}":               3 + 6,
		"N; A[N]; ---; 1 <= N <= 1e5; 1 <= A <= 1e9; A_i != A_{i+1}":              6,
		"N; N lines: X Y; ---; 1 <= N <= 1e5; 1 <= X, Y <= 1e9; distinct((X, Y))": 6,
		"N; N lines: A[2]; ---; 1 <= N <= 1e5; 1 <= A <= 1e9; distinct(all(A))":   12,
	} {
		f := load(t, src)
		for seed := range uint64(30) {
			if text := f.valid(t, gen.Request{Seed: seed, Size: 6, Magnitude: 2}).Text; slices.Max(numbers(text)) > most {
				t.Errorf("%s: got\n%s", src, text)
			}
		}
	}
}

func TestSaysWhyIndexedRulesCannotHold(t *testing.T) {
	for constraints, want := range map[string]string{
		"A_1 = 0":                   "`1 <= A <= 9` (f:1) and `A_1 = 0` (f:1)",
		"A_i < A_{i+1}; N >= 10":    "`A_i < A_{i+1}` (f:1)",
		"A_i < i":                   "found no input that meets `A_i < i` (f:1)",
		"A_i + 9 <= A_{i+1}; N > 1": "found no input that meets `A_i + 9 <= A_{i+1}` (f:1)",
	} {
		s, err := format.Parse("f", []byte("N; A[N]; ---; 1 <= N <= 20; 1 <= A <= 9; "+constraints))
		if err != nil {
			t.Fatal(err)
		}
		g, err := gen.New(s)
		if err == nil {
			_, err = g.Generate(gen.Request{})
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", constraints, err, want)
		}
	}
}

func TestShrinksIndexedFormatsToTheMinimum(t *testing.T) {
	hasValues := func(n int) func([]byte) bool {
		return func(input []byte) bool { return len(bytes.Fields(input)) >= n }
	}
	hasBytes := func(n int) func([]byte) bool { return func(input []byte) bool { return len(input) >= n } }
	// A vertex other than the root has two children.
	hasFork := func(first int) func([]byte) bool {
		return func(input []byte) bool {
			parents := slices.DeleteFunc(numbers(input)[1:], func(parent int) bool { return parent == first })
			return len(slices.Compact(slices.Sorted(slices.Values(parents)))) < len(parents)
		}
	}
	const array = "N; A[N]; ---; 1 <= N <= 40; 0 <= A <= 1e9; "
	tests := []struct {
		format string
		fails  func([]byte) bool
		want   string
	}{
		{"N; P[2..N]; ---; 2 <= N <= 40; 1 <= P_i < i", hasFork(1), "4/1 2 2"},
		{"N; P[1..N-1]; ---; 2 <= N <= 40; 0 <= P_i < i", hasFork(0), "4/0 1 1"},
		{"N; N-1 lines: P; ---; 2 <= N <= 40; 1 <= P_i <= i", hasFork(1), "4/1/2/2"},
		{array + "A_i < A_{i+1}", hasValues(5), "4/0 1 2 3"},
		{array + "A_i > A_{i+1}", hasValues(5), "4/3 2 1 0"},
		{array + "A_i != A_{i+1}", hasValues(4), "3/0 1 0"},
		{array + "|A_i - A_{i+1}| <= 1; A_1 = 2", hasValues(5), "4/2 1 0 0"},
		{array + "|A_i - A_{i+1}| <= 1", func(input []byte) bool { return slices.Max(numbers(input)[1:]) >= 50 }, "1/50"},
		{"N; N lines: L R; ---; 1 <= N <= 40; 1 <= L, R <= 1e9; L_i <= R_i < L_{i+1}", hasValues(5), "2/1 1/2 2"},
		{"N; P[N]; ---; 2 <= N <= 40; perm(P); P_i != i", hasValues(1), "2/2 1"},
		{"N M; N lines: A[M]; ---; 1 <= N, M <= 20; 1 <= A <= N*M; distinct(all(A)); A_{1,1} = 1", hasValues(1), "1 1/1"},
		{"N K; K lines: X Y; ---; 2 <= N <= 40; 1 <= K <= 9; 1 <= X < Y <= N; distinct((X, Y))", func(input []byte) bool { return numbers(input)[1] >= 3 }, "3 3"},
		{`S; ---; chars(S, "0-9"); len(S) <= 40; S_1 != "0"`, hasBytes(4), "100"},
		{`S; ---; chars(S, "a-z"); len(S) <= 40; S_i != S_{i+1}`, hasBytes(6), "ababa"},
		{`S T; ---; chars(S, T, "a-z"); len(S), len(T) <= 40; S = T`, hasBytes(6), "aa aa"},
		{`S T; ---; chars(S, T, "a-z"); len(S), len(T) <= 40; S != T`, func(input []byte) bool { return string(input) != "b a\n" }, "a b"},
	}
	for _, test := range tests {
		f, shrunk := load(t, test.format), 0
		for seed := uint64(0); shrunk < 4 && seed < 99; seed++ {
			input := f.valid(t, gen.Request{Seed: seed, Max: true}).Text
			if !test.fails(input) {
				continue
			}
			shrunk++
			small, calls := f.shrink(t, input, test.fails)
			if got := strings.ReplaceAll(string(small), "\n", "/"); !strings.HasPrefix(got, test.want+"/") || calls > 300 {
				t.Errorf("%s, seed %d: got %s after %d calls, want %s", test.format, seed, got, calls, test.want)
			}
		}
		if shrunk < 4 {
			t.Errorf("%s: only %d inputs fail", test.format, shrunk)
		}
	}
}

// BenchmarkIndexed shows what rules between neighbours cost, beside a plain array of the same size.
func BenchmarkIndexed(b *testing.B) {
	const array = "N; A[N]; ---; N = 2e5; 1 <= A <= 1e9; "
	for _, test := range [][2]string{
		{"plain", array},
		{"rising", array + "A_i < A_{i+1}"},
		{"first", array + "A_1 = 1"},
		{"parents", "N; P[2..N]; ---; N = 2e5; 1 <= P_i < i"},
		{"pairs", "N; N lines: X Y; ---; N = 2e5; 1 <= X, Y <= 450; distinct((X, Y))"},
	} {
		f := load(b, test[1])
		b.Run(test[0], func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				if _, err := f.Generate(gen.Request{Seed: seed, Max: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
