package guess_test

import (
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/guess"
)

// lines turns "a / b" into two lines.
func lines(text string) []byte { return []byte(strings.ReplaceAll(text, " / ", "\n") + "\n") }

func parse(t testing.TB, text string) *format.Spec {
	t.Helper()
	spec, err := format.Parse("format.txt", lines(text))
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

// example is a format, its inputs with " // " between them, and the lines that should be guessed.
type example struct{ name, format, inputs, want string }

func (e example) check(t *testing.T, doubted func(*format.Var) bool) {
	t.Run(e.name, func(t *testing.T) {
		spec := parse(t, e.format)
		var inputs [][]byte
		for input := range strings.SplitSeq(e.inputs, " // ") {
			inputs = append(inputs, lines(input))
		}
		names := slices.DeleteFunc(slices.Clone(spec.Vars), func(v *format.Var) bool { return !doubted(v) })
		got := guess.Constraints(spec, inputs, names)
		if text := strings.Join(got, " / "); text != e.want {
			t.Errorf("\ngot  %s\nwant %s", text, e.want)
		}
		checkUsable(t, spec, inputs, got)
	})
}

func checkFromCases(t *testing.T, examples []example) {
	for _, e := range examples {
		e.check(t, func(*format.Var) bool { return true })
	}
}

func TestRanges(t *testing.T) {
	checkFromCases(t, []example{
		{"round numbers", "T cases / X", "3 / -1000000000 / 17 / 200000000",
			"1 <= T <= 5 / -1e9 <= X <= 2e8 / X != 0"},
		{"what never varied stays as it is", "N / A[N] / X", "3 / 40 12 40 / 70",
			"N = 3 / 12 <= A_i <= 40 / X = 70"},
		{"only a size is widened", "T cases / N / A[N]", "3 / 2 / 4 4 / 3 / 5 2 5 / 1 / 3",
			"1 <= T <= 5 / 1 <= N <= 8 / 2 <= A_i <= 5"},
		{"a flag is not widened", "N / A[N]", "6 / 0 1 1 0 0 1",
			"N = 6 / 0 <= A_i <= 1 / max(A) > 0"},
		{"a value that never changes", "T cases / N / K", "5 / 30 / 1 / 12 / 1 / 1 / 1 / 77 / 1 / 10 / 1",
			"1 <= T <= 5 / 1 <= N <= 77 / K = 1"},
		{"several inputs", "T cases / X", "1 / 15 // 6 / 11 / 12 / 13 / 14 / 15 / 40",
			"1 <= T <= 6 / 11 <= X <= 40"},
		{"decimals", "N / N lines: P / --- / real(P, 3)", "4 / 0.25 / 10.000 / 0.25 / 3.125",
			"N = 4 / 0.25 <= P <= 10"},
		{"one large size", "T cases / N", "3 / 7 / 100000 / 12",
			"1 <= T <= 5 / 7 <= N <= 1e5 / total(N) <= 100019"},
		{"a value too large to be summed", "T cases / N", "3 / 7 / 1000000000 / 12",
			"1 <= T <= 5 / 7 <= N <= 1e9"},
		{"rows that never occur", "N / N lines: S X / --- / chars(S, \"!-~\")", "0",
			`N = 0 / chars(S, "a") / len(S) = 1 / X = 1`},
	})
}

func TestRelations(t *testing.T) {
	checkFromCases(t, []example{
		{"the package's example", "T cases / N K / A[N]", "2 / 3 2 / 2 3 1 / 5 5 / 4 1 3 5 2",
			"1 <= T <= 5 / 3 <= N <= 8 / 2 <= K <= N / perm(A)"},
		{"a chain", "T cases / N K", "4 / 1 1 / 9 4 / 6 6 / 20 13",
			"1 <= T <= 5 / 1 <= K <= N <= 20"},
		{"ranges in rows", "N Q / Q lines: L R", "6 7 / 2 5 / 1 6 / 3 3 / 2 5 / 4 6 / 6 6 / 1 2 // 5 2 / 3 4 / 3 3",
			"5 <= N <= 8 / 2 <= Q <= 8 / 1 <= L <= R <= N"},
		{"a list", "T cases / N M", "4 / 1 9 / 9 2 / 4 1 / 3 3",
			"1 <= T <= 5 / 1 <= N, M <= 9"},
		{"parity", "T cases / N", "5 / 2 / 14 / 6 / 8 / 30",
			"1 <= T <= 5 / 2 <= N <= 30 / N % 2 = 0"},
		{"a product", "T cases / N M K", "5 / 2 3 6 / 1 1 1 / 4 2 7 / 3 3 9 / 1 5 4",
			"1 <= T <= 5 / 1 <= N <= 8 / 1 <= M <= 5 / 1 <= K <= 9 / K <= N*M"},
		{"a square", "T cases / N K", "4 / 2 3 / 3 8 / 1 1 / 4 15",
			"1 <= T <= 5 / 1 <= N <= 8 / N <= K <= 15 / K <= N^2"},
		{"a fixed sum", "T cases / A B C", "4 / 70 21 9 / 13 58 29 / 48 3 49 / 5 40 55",
			"1 <= T <= 5 / 5 <= A <= 70 / 3 <= B <= 58 / 9 <= C <= 55 / A+B+C = 100 / B != C"},
		{"not both zero", "T cases / A B", "4 / 0 17 / 31 0 / 12 12 / 0 1",
			"1 <= T <= 5 / 0 <= A <= 31 / 0 <= B <= 17 / 0 < A+B"},
		{"a sum", "T cases / N S / A[N]", "3 / 3 11 / 4 5 2 / 2 20 / 19 1 / 4 9 / 2 3 2 2",
			"1 <= T <= 5 / 2 <= N <= 8 / 9 <= S <= 20 / 1 <= A_i < S / sum(A) = S"},
		{"two points", "T cases / X Y / A B", "4 / 1 9 / 1 3 / 9 4 / 2 4 / 5 5 / 9 9 / 3 1 / 2 1",
			"1 <= T <= 5 / 1 <= X, Y, A, B <= 9 / A, B <= X*Y / (X, Y) != (A, B)"},
		{"either value may be the count", "N K / N lines: X", "4 4 / 20 / 11 / 20 / 35 // 3 3 / 30 / 12 / 12",
			"3 <= N <= 8 / K = N / 11 <= X <= 35"},
		{"large primes", "T cases / N P", "3 / 30 1000000007 / 2 998244353 / 7 1000000007",
			`1 <= T <= 5 / 2 <= N <= 30 / P \in \{998244353, 1000000007\}`},
		{"one large prime", "N P", "30 1000000007",
			"N = 30 / P = 1000000007"},
		{"no zero", "N / A[N]", "8 / 1 -1 -1 1 1 1 -1 1",
			"N = 8 / -1 <= A_i <= 1 / A_i != 0"},
	})
}

func TestArrays(t *testing.T) {
	checkFromCases(t, []example{
		{"strictly increasing", "T cases / N / A[N]", "2 / 5 / 2 3 11 19 40 / 3 / 6 7 30",
			"1 <= T <= 5 / 3 <= N <= 8 / 2 <= A_i <= 40 / distinct(A) / sorted(A)"},
		{"counting up is no evidence of order", "N / A[N]", "5 / 1 2 3 4 5",
			"N = 5 / perm(A)"},
		{"parents", "T cases / N / P[N-1]", "2 / 6 / 1 1 3 2 3 / 5 / 1 2 1 4",
			"1 <= T <= 5 / 5 <= N <= 8 / 1 <= P_i <= i"},
		{"a first element", "T cases / N / A[N]", "4 / 3 / 0 14 9 / 4 / 0 5 0 5 / 2 / 0 0 / 3 / 0 12 3",
			"1 <= T <= 5 / 2 <= N <= 8 / 0 <= A_i <= 14 / A_1 = 0"},
		{"parents from position 2", "N / P[2..N]", "7 / 1 1 3 2 5 3",
			"N = 7 / 1 <= P_i < i"},
		{"a matrix", "N M / N lines: A[M]", "3 4 / 12 5 9 1 / 7 3 14 10 / 2 8 6 13",
			"N = 3 / M = 4 / 1 <= A_{i,j} <= 14 / distinct(all(A))"},
		{"distances", "N / N lines: D[N]", "4 / 0 15 7 9 / 15 0 7 12 / 7 7 0 9 / 9 12 9 0",
			"N = 4 / 0 <= D_{i,j} <= 15 / D_{i,j} = D_{j,i} for all i, j / D_{i,i} = 0 for all i / D_{i,j} != 0 if i != j"},
		{"a count that grows fast", "T cases / N / A[2^(N+1)]", "2 / 1 / 1 1 1 0 / 2 / 0 0 1 0 1 1 0 0",
			"1 <= T <= 5 / 1 <= N <= 8 / 0 <= A_i <= 1 / max(A) > 0 / total(2^(N+1)) <= 500"},
		{"a query occurs", "Q / Q lines: 1 X | 2 Y", "4 / 1 30 / 2 10 / 1 30 / 2 45",
			"Q = 4 / X = 30 / 10 <= Y <= 45 / count(Y) >= 1"},
	})
}

func TestGraphs(t *testing.T) {
	checkFromCases(t, []example{
		{"a tree", "N / N-1 lines: U V W", "5 / 2 1 30 / 2 3 10 / 4 2 10 / 4 5 25",
			"N = 5 / tree(N, U, V) / 10 <= W <= 30"},
		{"a connected graph", "T cases / N M / M lines: U V", "2 / 4 5 / 1 2 / 3 2 / 3 4 / 4 1 / 1 3 / 5 4 / 2 1 / 1 3 / 5 4 / 1 4",
			"1 <= T <= 5 / 4 <= N, M <= 8 / simple(N, U, V) / connected(N, U, V)"},
		{"a graph in pieces", "N M / M lines: U V", "7 4 / 1 2 / 3 2 / 7 6 / 1 3",
			"N = 7 / M = 4 / simple(N, U, V)"},
		{"points", "N / N lines: X Y", "7 / 1 1 / 0 0 / 2 0 / 0 1 / 1 0 / 2 2 / 0 2",
			"N = 7 / 0 <= X, Y <= 2 / distinct((X, Y))"},
	})
}

func TestStrings(t *testing.T) {
	const anyS = ` / --- / chars(S, "!-~")`
	checkFromCases(t, []example{
		{"a grid", "N M / N lines: S" + anyS, "3 4 / .#.. / .... / .#..",
			`N = 3 / M = 4 / chars(S, "#.") / len(S) = M`},
		{"an adjacency matrix", "N / N lines: S" + anyS, "5 / 01100 / 10010 / 10001 / 01001 / 00110",
			`N = 5 / chars(S, "01") / len(S) = N / S_{i,j} = S_{j,i} for all i, j / S_{i,i} = 0 for all i`},
		{"equal lengths", "T cases / S / P" + anyS + ` / chars(P, "!-~")`, "3 / abba / baab / b / b / aab / bbb",
			`1 <= T <= 5 / chars(S, P, "ab") / 1 <= len(S) <= 8 / len(P) = len(S)`},
		{"many letters stand for their class", "S" + anyS, "lazy?wombat",
			`chars(S, "?a-z") / len(S) = 11`},
		{"characters that need care", "S" + anyS, `a-"#;`,
			`chars(S, '"#;a-') / len(S) = 5`},
		{"both quotes", "S" + anyS, `'"`,
			`chars(S, “"'”) / len(S) = 2`},
		{"a long number", "T cases / S" + anyS, "2 / 90817263540011223344556 / 7",
			`1 <= T <= 5 / chars(S, "0-9") / 1 <= len(S) <= 23 / S_1 != "0"`},
	})
}

func TestWithStatement(t *testing.T) {
	const (
		layout = "T cases / N K / A[N] / --- / 1 <= T <= 100 / 1 <= N <= 1e5 / "
		inputs = "3 / 3 2 / 2 3 1 / 5 1 / 4 1 5 2 3 / 6 4 / 6 2 4 1 3 5"
	)
	for _, tc := range []struct {
		doubted string
		example
	}{
		{"", example{"nothing is lacking", layout + "1 <= K, A <= N", inputs, ""}},
		{"", example{"a bound is lacking", layout + "1 <= A <= N / 1 <= K", inputs, "K <= 4"}},
		{"K", example{"a doubted name lacks a bound", layout + "1 <= A <= N / 1 <= K", inputs, "K < N"}},
		{"A", example{"a doubted name has a property", layout + "1 <= K, A <= N", inputs, "perm(A)"}},
		{"K", example{"a stated inequality stays as it is", layout + "1 <= K, A <= N", inputs, ""}},
		{"A", example{"a stated property is not repeated", layout + "1 <= K <= N / perm(A)", inputs, ""}},
		{"A", example{"a permutation would not reach the bound", layout + "1 <= K <= N / 1 <= A <= 1e9", inputs, "distinct(A)"}},
		{"A", example{"too few values to be distinct", layout + "1 <= K <= N / 1 <= A <= 100", inputs, ""}},
		{"P", example{"stated parents", "N / P[2..N] / --- / 2 <= N <= 1e5 / 1 <= P_i < i", "7 / 1 1 3 2 5 3", ""}},
		{"A", example{"a stated rise", "N / A[N] / --- / 1 <= N, A <= 1e5 / A_i < A_{i+1}", "9 / 2 3 9 14 15 22 40 41 60", ""}},
		{"", example{"a total bounds T", "T cases / N / --- / 1 <= T / 1 <= N <= 100 / total(N) <= 1000", "1 / 5", ""}},
		{"", example{"an alphabet is lacking", `S / --- / chars(S, "!-~") / 1 <= len(S) <= 50`, "xxo", `chars(S, "ox")`}},
	} {
		tc.check(t, func(v *format.Var) bool { return v.Name == tc.doubted })
	}
}

// K always divides N, but the generator cannot factor so large a number. The other guess must survive.
func TestGuessThatCannotBeGeneratedIsDropped(t *testing.T) {
	const pair = " / 1000036000099 1000003 / 3 1 2 5 4 / 1000036000099 1000033 / 2 5 3 1 4"
	checkFromCases(t, []example{
		{"a factor", "T cases / N K / A[5] / --- / 1 <= T <= 9 / N = 1000036000099 / 2 <= K <= 1e9 / 1 <= A <= 5", "8" + strings.Repeat(pair, 4),
			"perm(A)"},
	})
}
