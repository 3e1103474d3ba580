package gen_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
)

const sumFormat = "T cases; A B; ---; 1 <= T <= 1e5; 1 <= A, B <= 1e9"

// tightFormats lists formats in which few inputs are valid, so that the generator must search or try again.
func tightFormats() []string {
	return []string{
		"N; ---; 1 <= N <= 1e18; N % 1000003 = 17",
		"A B; ---; 2 <= A, B <= 1000; A*B = 391",
		"A B C; ---; 1 <= A, B, C <= 1e9; A + B + C = 180",
		"A B C; ---; 1 <= A, B, C <= 1e9; A < B + C; B < A + C; C < A + B",
		"A B; ---; 1 <= A, B; A*B <= 1e18",
		"X; ---; -2^63 <= X <= 2^63-1",
		"N K; ---; 1 <= K <= 60; 2^K <= N <= 1e18",
		"N D; ---; 1 <= N, D <= 1e6; N % D = 0",
		"N; ---; 1 <= N; N*N <= 1e12",
		"K N; A[N]; ---; 1 <= K <= N <= 500; 0 <= A <= 1; sum(A) = K",
		"N; A[N]; B[N]; ---; 1 <= N <= 500; 1 <= A, B <= 100; sum(A) = sum(B)",
		"N K; A[N]; ---; 1 <= N, K <= 500; 1 <= A <= 1000; A != K; A % 2 = 1; distinct(A)",
		"N; A[N]; ---; 1 <= N <= 500; 1 <= A; sum(A) <= 2000; sorted(A); distinct(A)",
		"N; P[N]; Q[N]; ---; 2 <= N <= 300; perm(P, Q); P != Q",
		"N; N lines: L R; ---; 1 <= N <= 300; 1 <= L < R <= 1000; sorted(L, R)",
		"N; A[N]; ---; 1 <= N <= 300; 1 <= A <= 1e9; max(A) >= 1000",
		"N; N lines: K A[K]; ---; 1 <= N, K, A <= 30; sorted(K); distinct(K); sum(K) <= 99",
		"N; N lines: X; ---; 1 <= N <= 300; perm(X)",
		"N; A[N]; N lines: X; ---; 1 <= N <= 300; 1 <= X <= A <= 9",
		"N; N lines: P[N]; ---; 1 <= N <= 40; perm(P)",
		"N M; N lines: A[M]; N lines: B[M]; ---; 1 <= N, M <= 30; 0 <= A < B <= 9; sum(A) <= 100",
		"N M; U[M]; V[M]; ---; 2 <= N <= 50; M = N - 1; tree(N, U, V)",
		"N M; M lines: U V; ---; 2 <= N <= 30; M = N*(N-1)/2; simple(N, U, V)",
		"N; N lines: U V; ---; 3 <= N <= 300; U > V; simple(N, U, V); connected(N, U, V)",
		"N M; M lines: U V; ---; 1 <= N, M <= 300; U != V; connected(N, U, V)",
		"N Q; Q lines: 1 L R | 2 X; ---; N = 1; 1 <= Q <= 9; 1 <= L < R <= N; 1 <= X <= 9",
		"Q; Q lines: 1 K A[K] | 2; ---; 1 <= Q <= 99; 1 <= K <= 9; 1 <= A <= K",
		"N; A[N]; Q; Q lines: X; ---; 1 <= N, Q <= 99; 1 <= A <= 1e9; min(A) <= X <= max(A)",
		"N K A[N] B[K]; ---; 0 <= N, K <= 99; 1 <= A, B <= 9; sum(A) >= K",
		"S; K; A[|S|]; ---; chars(S, \"ab\"); 1 <= K <= |S| <= 99; 0 <= A <= 1",
		"T cases; N; ---; 1 <= T <= 99; 1 <= N <= 99; total(N) = 500",
		"T cases; N; ---; 1 <= T, N <= 999; T*N <= 999; T % 2 = 0",
		"T cases; N M; A[N]; B[M]; ---; 1 <= T, N, M, A, B <= 999; total(N) + total(M) <= 999",
		"T cases; N; A[N]; ---; T = 10; 1 <= N <= 99; 1 <= A; total(A) <= 300",
		"T cases; N; A[N]; ---; 1 <= T <= 9; N = 100; 1 <= A <= 100; distinct(A)",
		"P Q; ---; real(P, 9); real(Q, 1); 10^-6 <= P, Q; P + Q <= 1",
	}
}

func TestTightConstraints(t *testing.T) {
	for _, src := range tightFormats() {
		t.Run(src, func(t *testing.T) {
			f := load(t, src)
			for seed := range uint64(8) {
				for _, req := range requests(seed) {
					f.valid(t, req)
				}
			}
			f.shrink(t, f.valid(t, gen.Request{}).Text, func(candidate []byte) bool { return len(candidate)%3 > 0 })
		})
	}
}

func TestSaysWhyItCannotGenerate(t *testing.T) {
	tests := map[string]string{
		"N\nA[N]\n---\n1 <= N <= 9\n1 <= A":                          "f:2: A has no upper bound, so it cannot be generated; add one, such as `A <= 1000`",
		"X\n---\n2*X + 1 <= 9":                                       "f:1: X has no lower bound",
		"X Y\n---\nX != Y":                                           "f:1: X has no lower bound, so it cannot be generated; add one, such as `1 <= X`, or if it is a string, declare it with `chars(X, ",
		"S\n---\nchars(S, \"a\")":                                    "f:1: len(S) has no upper bound",
		"T cases\nX\n---\nX = 1":                                     "f:1: T has no upper bound",
		"S\n---\nchars(S, \"a\")\nchars(S, \"b\")":                   "f:1: no character is in every chars of S",
		"N M\n---\n1 <= M <= 9\n5 <= N\nN <= 3":                      "no input can meet `5 <= N` (f:4) and `N <= 3` (f:5);",
		"N\nA[N]\n---\nN = 5\n1 <= A <= 4\ndistinct(A)":              "`N = 5` (f:4) and `1 <= A <= 4` (f:5) and `distinct(A)` (f:6)",
		"N\nA[N]\n---\nN = 1e18\nA = 1":                              "`N = 1e18` (f:4) and `at most 10000000 values to a name` (the generator's limit)",
		"A B\n---\n1 <= A, B <= 1e18\nA < B\nB < A":                  "found no input that meets `",
		"A B\n---\n2 <= A, B <= 1e18\nA*B = 1000000000000000003":     "`A*B = 1000000000000000003` (f:4)",
		"N\nA[N]\n---\nN = 9999\nA % 2 = 0\n0 <= A <= 2\nsum(A) = 1": "(f:",
	}
	for src, want := range tests {
		s, err := format.Parse("f", []byte(src))
		if err != nil {
			t.Fatal(err)
		}
		g, err := gen.New(s)
		if err == nil {
			_, err = g.Generate(gen.Request{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", src, err, want)
		}
	}
}

func TestSizeAndMagnitudeCapTheValues(t *testing.T) {
	f := load(t, "K N X Y; A[N]; ---; 3 <= N <= 1e5; 1 <= K <= N; 100 <= X <= 1e9; |Y|, |A_i| <= 1e9")
	for size, longest := range map[int64]int{1: 3, 6: 6} {
		low, high := []int{99, 99, 999, 99}, make([]int, 4)
		for seed := range uint64(200) {
			for i, value := range numbers(f.valid(t, gen.Request{Seed: seed, Size: size, Magnitude: 4}).Text)[:4] {
				low[i], high[i] = min(low[i], value), max(high[i], value)
			}
		}
		if diff := cmp.Diff([][]int{{1, 3, 100, -4}, {min(5, longest), longest, 104, 4}}, [][]int{low, high}); diff != "" {
			t.Errorf("size %d (-want +got):\n%s", size, diff)
		}
	}
}

func TestPackMakesAsManySubCasesAsFit(t *testing.T) {
	if got := load(t, coinsFormat).valid(t, gen.Request{SubCases: gen.Pack}).SubCases; got != 1000 {
		t.Errorf("packed %d sub-cases where T allows 1000", got)
	}
	f := load(t, "T cases; N; ---; 1 <= T, N <= 1e4; total(N) <= 5000")
	if total := sum(numbers(f.valid(t, gen.Request{Size: 100, SubCases: gen.Pack}).Text)[1:]); total != 5000 {
		t.Errorf("packed a total of %d where 5000 is allowed", total)
	}
	f = load(t, `T cases; S; ---; 1 <= T <= 1e6; chars(S, "a"); len(S) = 1e5`)
	if got := f.valid(t, gen.Request{SubCases: gen.Pack}).SubCases; got != 42 {
		t.Errorf("packed %d sub-cases where 42 pass 4 MiB", got)
	}
}

func sum(values []int) (total int) {
	for _, value := range values {
		total += value
	}
	return total
}

func TestMaxFillsTotalsWithFewOrMany(t *testing.T) {
	f := load(t, "T cases; N Q; ---; 1 <= T <= 100; 2 <= N <= 1e5; 1 <= Q <= 1e5; total(N), total(Q) <= 2e5")
	largest := map[int]string{}
	for seed := range uint64(40) {
		input := f.valid(t, gen.Request{Seed: seed, Max: true})
		if total := sum(numbers(input.Text)[1:]); total != 4e5 {
			t.Errorf("seed %d: the totals come to %d", seed, total)
		}
		largest[input.SubCases] = input.Largest
	}
	if largest[2] != "N=100000 Q=100000" || largest[100] == "" {
		t.Errorf("the largest sub-cases by their count: %v", largest)
	}
}

func TestFavoursPatterns(t *testing.T) {
	array := load(t, "A[20]; ---; 1 <= A <= 1e9")
	tree := load(t, "19 lines: U V; ---; tree(20, U, V)")
	rows := load(t, "10 lines: X Y; ---; 1 <= X, Y <= 1e9")
	// degree is how often the most frequent number occurs. For a list of edges, that is the highest degree.
	degree := func(v []int) (most int) {
		degrees := map[int]int{}
		for _, vertex := range v {
			degrees[vertex]++
			most = max(most, degrees[vertex])
		}
		return most
	}
	tests := []struct {
		name string
		loadedFormat
		shows func(v []int) bool
	}{
		{"all equal", array, func(v []int) bool { return degree(v) == 20 }},
		{"all different", array, func(v []int) bool { return degree(v) == 1 }},
		{"sorted", array, func(v []int) bool { return slices.IsSorted(v) && degree(v) < 9 }},
		{"reversed", array, func(v []int) bool { slices.Reverse(v); return slices.IsSorted(v) && degree(v) < 9 }},
		{"next to a bound", array, func(v []int) bool { return slices.Contains(v, 1e9-1) }},
		{"a path", tree, func(v []int) bool { return degree(v) == 2 }},
		{"a star", tree, func(v []int) bool { return degree(v) == 19 }},
		{"a repeated row", rows, func(v []int) bool { return slices.Equal(v[:2], v[2:4]) && degree(v) < 9 }},
	}
	for _, test := range tests {
		shown := 0
		for seed := range uint64(200) {
			if test.shows(numbers(test.valid(t, gen.Request{Seed: seed}).Text)) {
				shown++
			}
		}
		if shown < 6 {
			t.Errorf("%s: only in %d of 200", test.name, shown)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	f := load(t, mazeFormat)
	want := f.valid(t, gen.Request{Seed: 1, SubCases: 99}).Text
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got, err := f.Generate(gen.Request{Seed: 1, SubCases: 99}); !bytes.Equal(got.Text, want) {
				t.Errorf("the same request gave another input: %v", err)
			}
		})
	}
	group.Wait()
}

func TestAllocationsDoNotGrowWithSubCases(t *testing.T) {
	for _, src := range []string{sumFormat, chaseFormat, mazeFormat} {
		f := load(t, src)
		req := gen.Request{Size: 4, SubCases: 5000}
		if got := f.valid(t, req).SubCases; got != req.SubCases {
			t.Fatalf("%d sub-cases of %s, want %d", got, src, req.SubCases)
		}
		if got := testing.AllocsPerRun(1, func() { _, _ = f.Generate(req) }); got > 150 {
			t.Errorf("%v allocations for 5000 sub-cases of %s", got, src)
		}
	}
}

// BenchmarkGenerate measures the cost of one sub-case. The baseline is a loop that only prints two random numbers.
func BenchmarkGenerate(b *testing.B) {
	b.Run("baseline", func(b *testing.B) {
		var out []byte
		for b.Loop() {
			out = append(strconv.AppendInt(out[:0], 1+rand.Int64N(1e9), 10), ' ')
			out = append(strconv.AppendInt(out, 1+rand.Int64N(1e9), 10), '\n')
		}
	})
	for i, src := range []string{sumFormat, coinsFormat, chaseFormat, mazeFormat} {
		b.Run([]string{"sum", "coins", "chase", "maze"}[i], func(b *testing.B) {
			f, made := load(b, src), 0
			for b.Loop() {
				input, err := f.Generate(gen.Request{Seed: uint64(made), Size: 8, SubCases: gen.Pack})
				if err != nil {
					b.Fatal(err)
				}
				made += input.SubCases
			}
			b.ReportMetric(float64(b.Elapsed())/float64(made), "ns/sub-case")
		})
	}
}
