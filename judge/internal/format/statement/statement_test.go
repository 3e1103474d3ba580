package statement

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/format/layout"
	"cpjudge/judge/internal/format/statement/prose"
)

// In these tests " / " separates lines.
func lines(text string) []string { return strings.Split(text, " / ") }

func casesOf(input string) []layout.Case {
	return []layout.Case{{Input: []byte(strings.Join(lines(input), "\n") + "\n")}}
}

func TestLayout(t *testing.T) {
	const count = "The first line has the number of test cases t. "
	for _, test := range []struct{ statement, input, want string }{
		{count + "A case has two integers n and k. The next line has n integers a_1, ..., a_n.", "1 / 2 2 / 7 8", "t cases / n k / a[n]"},
		{count + "A line has n. Each of the next n-1 lines has u_i, v_i and w_i.", "1 / 2 / 1 2 9", "t cases / n / n-1 lines: u v w"},
		{count + "A line has n. Then n lines follow. The i-th has an integer k_i, followed by k_i integers b_1, ..., b_k_i.", "1 / 1 / 2 5 6", "t cases / n / n lines: k b[k]"},
		{"A line has n. The next line has n-1 integers p_2, p_3, ..., p_n.", "3 / 1 1", "n / p[2..n]"},
		{"A line has h and w. Each of the next h lines has w characters.", "2 3 / ..# / #..", "h w / h lines: S"},
		{"A line has n. The next line has n integers.\n# Constraints\n1 <= x_i <= 9", "2 / 4 5", "n / x[n]"},
		{"A line has n. The next line has the array a.\n# Constraints\n1 <= a_i <= 9", "2 / 4 5", "n / a[n]"},
		{"A line has n. Then come n strings s_i, one on each line.", "2 / ab / c", "n / n lines: s"},
		{"A line has n. The next two lines have two strings a and b.", "1 / x / y", "n / a / b"},
		{"A line has N, the length of the string S. The next line has S.", "2 / ab", "N / S"},
		{"A line has the price P, the discount D and the tax X.", "1 2 3", "P D X"},
		{"The first line has the number of ponds G. Each pond is a line with two integers w and d.", "1 / 3 4", "G cases / w d"},
		{"A line has q. Each of the next q lines is one of:\n- `1 l r`: flip\n- `2`: count", "2 / 1 1 2 / 2", "q / q lines: 1 l r | 2"},
		{"A line has q. Each of the next q lines is one of:\n- `PUT x` adds x\n- `GET k` asks", "1 / PUT 4", `q / q lines: "GET" k | "PUT" x`},
		{"```\nN M\nA_1 A_2 ... A_N\nU_1 V_1\n...\nU_M V_M\n```\n1 <= U_i <= N", "2 1 / 5 6 / 1 2", "N M / A[N] / M lines: U V"},
		{count + "A case has two integers s and t. It is one of t test cases.", "1 / 2 3", "T cases / s t"},
		{count + "A line has n. The next has n integers t_1, ..., t_n.", "1 / 2 / 3 4", "T cases / n / t[n]"},
		{"A line has q. Each of the next q lines is one of:\n- `1 x` (`x <= 9`)\n- `2 x` (`x <= q`)", "2 / 1 9 / 2 1", "q / q lines: 1 x | 2 x2"},
		{"A line has n. Then n lines have n numbers each. The number in the i-th row is p_{ij}.", "2 / 1 2 / 3 4", "n / n lines: p[n]"},
		{count + "A case has a line with n and q, a line with n integers b_i, and q lines with l and r.", "1 / 1 1 / 5 / 1 1", "t cases / n q / b[n] / q lines: l r"},
		{"There are z <= 20 test cases. Each has n and k on one line, n values b_i on the next, and then k lines with x.", "1 / 2 1 / 5 6 / 7", "z cases / n k / b[n] / k lines: x"},
		{"A line has T, the number of pens. Each of the next T lines has w and h.", "1 / 2 3", "T cases / w h"},
		{"A line has q. Each of the next q lines is one of:\n- `+ x`: add\n- `- x`: remove", "1 / - 4", `q / q lines: "+" x | "-" x`},
		{"A line has t. The next has t integers a_i.", "2 / 2 3", "t / a[t]"},
		{"The first line has N. The second has N prices.", "2 / 4 5", "N / A[N]"},
		{"A step is `1 p x` or `2 k`.\n# Input\nA line has q. The next q lines are the steps.", "1 / 2 7", "q / q lines: 1 p x | 2 k"},
		{"A line has three integers a, b and c.", "1 2", ""},
		{"", "1 2", ""},
	} {
		got, _ := Parse([]byte(test.statement)).Layout(casesOf(test.input))
		if text := strings.Join(got.Lines, " / "); text != test.want {
			t.Errorf("%s\ngives %q, want %q", test.statement, text, test.want)
		}
	}
}

// An example is a layout and an input that follows it.
type example struct{ layout, input string }

func (e example) read(t *testing.T, statement string) Reading {
	t.Helper()
	cases := casesOf(e.input)
	fitted, err := layout.Fit(lines(e.layout), cases)
	if err != nil {
		t.Fatal(err)
	}
	spec, err := fitted.Spec()
	if err != nil {
		t.Fatal(err)
	}
	return Parse([]byte(statement)).Read(spec, [][]byte{cases[0].Input})
}

func TestConstraints(t *testing.T) {
	var (
		array   = example{"t cases / n k / a[n]", "1 / 4 2 / 1 2 3 4"}
		word    = example{"t cases / n / s", "1 / 3 / aba"}
		alone   = example{"t cases / s", "1 / ab"}
		tree    = example{"n / n-1 lines: u v", "3 / 1 2 / 2 3"}
		graph   = example{"n m / m lines: u v", "3 2 / 1 2 / 2 3"}
		grid    = example{"n / n lines: a[n]", "2 / 1 2 / 3 4"}
		corners = example{"x_1 y_1 / x_2 y_2", "1 2 / 3 4"}
		queries = example{"q / q lines: 1 x | 2 k", "2 / 1 5 / 2 1"}
	)
	for _, test := range []struct {
		example
		sentence, want string
	}{
		{array, `$1 \le k \le n \le 2 \cdot 10^{5}$, $0 \le a_v \le 1,000,000$`, "1 <= k <= n <= 2e5 / 0 <= a_i <= 1e6"},
		{array, `$1 \le a_1, a_2, \ldots, a_n \le \frac{n(n+1)}{2}$`, "1 <= a_i <= n*(n+1)/2"},
		{array, `$a_i \ne a_j$ for all $1 \le i < j \le n$`, "distinct(a)"},
		{array, `$nk \le 50$ and $N \le 9$`, "n <= 9 / n*k <= 50"},
		{array, `$t = 10$`, "1 <= t <= 10"},
		{array, `$1 \le a_i, z \le 9$`, "1 <= a_i <= 9"},
		{array, `If $k \le 2$, something happens.`, ""},
		{array, "0≤ai<2n", "0 <= a_i < 2n"},
		{array, "The sum of n and the sum of k over all test cases do not exceed 500.", "total(n), total(k) <= 500"},
		{array, `The sum of n is at most 500 ($\sum n \le 500$). The same guarantee applies to k.`, "total(n) <= 500 / total(k) <= 500"},
		{array, "The sum of a_i does not exceed 99.", "sum(a_i) <= 99"},
		{array, "The sum of a_i over all tests does not exceed 99.", "total(a_i) <= 99"},
		{array, "Let M be the sum of n over all tests. Then M <= 99.", "total(n) <= 99"},
		{array, "The sum of a_n over all tests does not exceed 99.", "total(max(a)) <= 99"},
		{array, "There are two distinct integers n and k.", "n != k"},
		{array, "| n, k | sizes | 1..50 |", "1 <= n, k <= 50"},
		{example{"s", "abab"}, "s has even length.", "len(s) % 2 = 0"},
		{example{"s", "abab"}, "The substring has even length.", ""},
		{example{"s", "1x"}, "The first digit of s is not zero.", `s_1 != "0"`},
		{array, "n <= 9. k <= 9. n prices, each from 1 to 50", "n <= 9 / k <= 9 / 1 <= a_i <= 50"},
		{example{"a b", "1 2"}, "Both are not greater than 9.", "a, b <= 9"},
		{example{"n / n lines: k s[k]", "2 / 1 5 / 2 5 6"}, "There are k_i distinct integers s_{i,j}.", "distinct(s)"},
		{example{"s", "1x"}, "The first digit is not zero.", `s_1 != "0"`},
		{word, "Find the period of s, which has only 'a' and 'b'.", `chars(s, "ab")`},
		{alone, "The total number of letters is at most 99.", "1 <= len(s) <= 99 / total(len(s)) <= 99"},
		{array, "a is a permutation.", "perm(a)"},
		{array, "The a_i are pairwise different, and in increasing order.", "distinct(a) / sorted(a)"},
		{array, "The a_i are not necessarily distinct.", ""},
		{array, "n is even, and n is divisible by k.", "n % 2 = 0 / n % k = 0"},
		{array, "k is between 1 and n, and a_i does not exceed 7.", "1 <= k <= n / a_i <= 7"},
		{array, "k is a positive integer. n is a positive integer, and 2 <= n.", "2 <= n / 1 <= k"},
		{array, "k is less than n, and a_i is strictly between 0 and 9.", "k < n / 0 < a_i < 9"},
		{array, "k divides n, k is not equal to n, and a_i is non-zero.", "n % k = 0 / k != n / a_i != 0"},
		{array, "a_i is in the range [0, n+1), where a_1 = 1.", "a_1 = 1 / 0 <= a_i <= n+1-1"},
		{array, "The product of n and k is at most 5 x 10^5.", "n*k <= 5e5"},
		{array, "The sum of the squares of n over all tests is below 2 million.", "total(n^2) < 2e6"},
		{array, "The values of n add up to 500 at most.", "total(n) <= 500"},
		{array, "Summed over all tests, n never goes beyond 50. k is at most 40 in total.", "total(n) <= 50 / total(k) <= 40"},
		{array, "&Sigma;n ≤ 50", "total(n) <= 50"},
		{array, "Adjacent elements are distinct.", "a_i != a_{i+1}"},
		{array, "The a_i are not necessarily sorted but distinct.", "distinct(a)"},
		{example{"t cases / x y", "1 / 2 3"}, "x <= 500. y <= 9. The total number of pies in all tests is at most 500.", "x <= 500 / y <= 9 / total(x) <= 500"},
		{word, "s has lowercase letters, and no digits.", `chars(s, "a-z")`},
		{graph, "It has no loops but multiple edges are allowed.", "u != v"},
		{graph, "There is a path between any two towns.", "connected(n, u, v)"},
		{word, "s has length n, and consists of lowercase letters of the Latin alphabet.", `chars(s, "a-z") / len(s) = n`},
		{word, "s consists of the small letters 'a', 'b' and 'c'.", `chars(s, "abc")`},
		{word, "s has only letters from 'a' to 'f' and question marks.", `chars(s, "?a-f")`},
		{word, "- 'a' is a wall\n- 'b' is a door\n- '-' is a floor", `chars(s, "ab-")`},
		{word, "No two adjacent letters are equal.", "s_i != s_{i+1}"},
		{alone, "The total length of the strings is at most 99.", "1 <= len(s) <= 99 / total(len(s)) <= 99"},
		{alone, "There is a string s of length m, and 2 <= m <= 50.", "2 <= len(s) <= 50"},
		{tree, "The graph is connected, and is a tree.", "tree(n, u, v)"},
		{tree, "Each road joins two towns.", "tree(n, u, v)"},
		{graph, "The graph has a spanning tree.", ""},
		{graph, "The graph is connected, and has no loops or multiple edges.", "simple(n, u, v) / connected(n, u, v)"},
		{graph, "The graph may contain loops and multiple edges.", ""},
		{graph, "A line has two distinct integers u and v.", "u != v"},
		{graph, "All the points are distinct.", "distinct((u, v))"},
		{grid, "All the numbers are distinct, and $1 \\le a_{ij} \\le 9$.", "1 <= a_{i,j} <= 9 / distinct(all(a))"},
		{example{"n / n lines: a[n]", "2 / 0 2 / 2 0"}, "$a_{ij} = a_{ji}$, $a_{ii} = 0$", "a_{i,j} = a_{j,i} for all i, j / a_{i,i} = 0 for all i"},
		{corners, "1 <= x_i, y_i <= 8", "1 <= x_1, y_1, x_2, y_2 <= 8"},
		{corners, "The two cells are different.", "(x_1, y_1) != (x_2, y_2)"},
		{array, "The sum of the elements is even.", "sum(a) % 2 = 0"},
		{array, "The sum of a_i is divisible by k.", "sum(a) % k = 0"},
		{array, "The sum of n and k is odd.", ""},
		{array, "k = 2 or k = 3", `k \in {2, 3}`},
		{example{"s", "0110"}, "s_i = 0 or s_i = 1", `chars(s, "01")`},
		{array, "k = 2 or n = 3", ""},
		{array, "k <= 5. Every price is between 0 and 99.", "k <= 5 / 0 <= a_i <= 99"},
		{word, "s has 2 to 9 lowercase letters, and the character ?", `chars(s, "?a-z") / 2 <= len(s) <= 9`},
		{example{"q / q lines: 1 c | 2 k", "2 / 1 z / 2 1"}, "`1 c`: c is a lowercase letter", `chars(c, "a-z") / len(c) = 1`},
		{queries, "There is at least one query of the second type.", "count(k) >= 1"},
		{example{"p", "0.25"}, "p has at most four digits after the point.", "real(p, 4)"},
	} {
		got := test.read(t, "# Input\n# Constraints\n"+test.sentence)
		if text := strings.Join(got.Constraints, " / "); text != test.want {
			t.Errorf("%s\ngives %q, want %q", test.sentence, text, test.want)
		}
	}
}

func TestEachPhraseMatchesItsExample(t *testing.T) {
	speller := newSpeller()
	for _, p := range phrases() {
		sentences, _ := prose.Sentences([]byte(p.example))
		if text := speller.plain(sentences[0].Text); !compile(strings.Join(p.patterns, "|")).MatchString(text) {
			t.Errorf("the patterns for %q do not match %q", p.means, text)
		}
	}
}

func TestDoubts(t *testing.T) {
	const bounds = "# Input\n# Constraints\n- 1 <= n, a_i <= 9\n- "
	array := example{"n / a[n]", "3 / 4 8 4"}
	for sentence, want := range map[string]Reading{
		"Time limit: 2 seconds":          {},
		"Each a_i is a square.":          {Doubts: []string{"not understood: Each a_i is a square."}, Doubted: []string{"a"}},
		"An answer always exists.":       {Doubts: []string{"not understood: An answer always exists."}},
		"n = 3 or n > 5":                 {Doubts: []string{"not understood: n = 3 or n > 5"}, Doubted: []string{"n"}},
		"n <= 2":                         {Doubts: []string{"left out `n <= 2`, since a case breaks it; it was read from: n <= 2"}, Doubted: []string{"n"}},
		"a_i <= 2n":                      {Doubts: []string{"read `a_i <= 2n` as `a_i <= 2^n`, since copying from a browser loses exponents"}},
		"The sum of a_i is at most 105.": {Doubts: []string{"read 105 as 10^5, since copying from a browser loses exponents"}},
	} {
		got := array.read(t, bounds+sentence)
		got.Constraints = nil
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", sentence, diff)
		}
	}
}

// The case meets the plain reading of each sentence here, so it cannot veto that.
const (
	boundedArray = "# Input\nA line has n and k (1 <= n, k <= 9). The next has n integers a_i (1 <= a_i <= 9)"
	arrayBounds  = "1 <= n, k <= 9 / 1 <= a_i <= 9"
)

func readAfterBounds(t *testing.T, text string) (constraints string, doubts []string) {
	t.Helper()
	got := example{"n k / a[n]", "4 2 / 1 2 3 4"}.read(t, boundedArray+text)
	return strings.Join(got.Constraints, " / "), got.Doubts
}

func TestReportsARestrictionThatItCannotRead(t *testing.T) {
	for _, text := range []string{
		", exactly one of which is 1.",
		" whose product is even.",
		". n is even or k is odd.",
		". If k = 2, then the array is sorted.",
		". If k = 2 then n <= 5.",
		". At least one a_i is at most 5.",
		". At most 5 test cases have n > 3.",
		". The first k elements are sorted.",
		". The difference between n and k is at most 5.",
		". The array a is not a permutation.",
		". Note that n is a power of two.",
		". In each test case, the given array has a unique maximum.",
		". The array can contain at most two equal elements.",
		". So 1 <= k and n looks round.",
		".\n# Output\nPrint it. It is guaranteed that n is lucky.",
	} {
		constraints, doubts := readAfterBounds(t, text)
		if constraints != arrayBounds || len(doubts) != 1 || !strings.HasPrefix(doubts[0], "not understood") {
			t.Errorf("%q gives %q and the doubts %q", text, constraints, doubts)
		}
	}
}

func TestPassesOverWhatRestrictsNothing(t *testing.T) {
	for _, text := range []string{
		", the array to be sorted.",
		". There is no guarantee that the a_i are distinct.",
		". The a_i may not be distinct, and are not always sorted.",
		". In 30% of the tests, n <= 5.",
		". For 30 points, n <= 5.",
		". If k = 1, the towers are red.",
		". a_i is the height of a tower. The numbers are separated by spaces. Print the tallest.",
	} {
		if constraints, doubts := readAfterBounds(t, text); constraints != arrayBounds || doubts != nil {
			t.Errorf("%q gives %q and the doubts %q", text, constraints, doubts)
		}
	}
}

func TestBorrowsMissingLimits(t *testing.T) {
	const statement = "You have k <= 7 coins.\n# Input\nA line has n, k and x.\n# Subtasks\n- n <= 5\n- 1 <= n <= 50"
	got := example{"n k x", "3 2 1"}.read(t, statement)
	got.Doubted = nil
	want := Reading{Constraints: lines("1 <= n <= 50 / k <= 7"), Doubts: []string{
		"guessed `1 <= n <= 50` from: 1 <= n <= 50",
		"guessed `k <= 7` from: You have k <= 7 coins.",
		"found no upper bound for x, so it is guessed from the cases",
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestReportsATreeThatIsNumberedFromZero(t *testing.T) {
	got := example{"n / n-1 lines: u v", "3 / 0 1 / 1 2"}.read(t, "Each of the next n-1 lines has u and v, an edge of the tree.")
	if len(got.Doubts) == 0 || !strings.HasPrefix(got.Doubts[0], "left out `tree(n, u, v)`") {
		t.Errorf("got the doubts %q", got.Doubts)
	}
}

func TestASumThatNamesNoValueIsOfTheArrayJustDeclared(t *testing.T) {
	if got, _ := readAfterBounds(t, ", whose sum does not exceed 50."); got != "1 <= n, k <= 9 / sum(a_i) <= 50 / 1 <= a_i <= 9" {
		t.Errorf("got %q", got)
	}
}

func TestBoundsInADeclaration(t *testing.T) {
	const statement = "A line has n, the size (at least 2, at most 50). The next has n integers a_v (0 <= a_v <= 9). Then n lines have v (v <= 9)."
	got := example{"n / a[n] / n lines: v", "2 / 1 2 / 1 / 2"}.read(t, statement)
	if diff := cmp.Diff(lines("2 <= n <= 50 / 0 <= a_i <= 9 / v <= 9"), got.Constraints); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestLegendGivesOnlyPropertiesAndGuarantees(t *testing.T) {
	const statement = "You get a permutation a. Choose x with 1 <= n <= 3. It is guaranteed that n is odd.\n# Input\nA line has n (n <= 9)."
	got := example{"n / a[n]", "3 / 2 3 1"}.read(t, statement)
	if diff := cmp.Diff([]string{"n <= 9", "n % 2 = 1", "perm(a)"}, got.Constraints); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAHintIsReportedAsAGuess(t *testing.T) {
	const legend = "Recall what a permutation is.\n# Input\n"
	array := example{"n / a[n]", "3 / 2 3 1"}
	want := []string{"guessed `perm(a)` from: Recall what a permutation is."}
	if got := array.read(t, legend+"1 <= a_i <= n <= 9"); !slices.Contains(got.Constraints, "perm(a)") || !slices.Equal(got.Doubts, want) {
		t.Errorf("got %+v, want the doubt %q", got, want)
	}
	if got := array.read(t, legend+"1 <= a_i <= 99"); slices.Contains(got.Constraints, "perm(a)") {
		t.Errorf("got %+v, although a permutation has no such bound", got)
	}
}

func TestABoundThatNamesNoValueIsReportedAsAGuess(t *testing.T) {
	got := example{"n / a[n]", "2 / 4 5"}.read(t, "A line has n (1 to 30). The next has n prices. A price is from 0 to 99.")
	want := Reading{Constraints: lines("1 <= n <= 30 / 0 <= a_i <= 99"), Doubts: []string{"guessed `0 <= a_i <= 99` from: A price is from 0 to 99."}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNamesALayoutFoundWithoutIt(t *testing.T) {
	found := []layout.Layout{{Lines: lines("N / X Y / A[N]")}, {Lines: lines("N / A[N] / X Y")}}
	statement := Parse([]byte("A line has m. The next has m integers x_1, ..., x_m. Then comes a riddle."))
	got := statement.Name(found, casesOf("2 / 1 2 / 3 4"))
	if want := "m / x[m] / X1 Y"; len(got) != 2 || strings.Join(got[0].Lines, " / ") != want {
		t.Errorf("got %v, want %q first", got, want)
	}
	got = Parse([]byte("# Constraints\n1 <= h_i <= 9")).Name([]layout.Layout{{Lines: lines("N / A[N]")}}, casesOf("1 / 2"))
	if want := "N / h[N]"; strings.Join(got[0].Lines, " / ") != want {
		t.Errorf("got %v, want %q", got, want)
	}
}
