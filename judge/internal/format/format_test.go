package format_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"cpjudge/judge/internal/format"
)

func TestParseErrors(t *testing.T) {
	const layout = "N M\nA[N]\nM lines: 1 X | 2 Y\nS\n---\nchars(S, \"a\")\n"
	constraints := map[string]string{
		"1 <= n":               `the layout has no n; `,
		"1 <= N <=":            "`1 <= N <=` ends too soon; add a name or a number",
		"N <= (5":              "add `)`",
		"N <= 5 5":             `unexpected "5"`,
		"N <= 5 \x1b[2J":       `'\x1b' has no meaning here`,
		"N":                    "`N` states nothing",
		"N <= 200, 000":        "write a number without commas",
		"N <= 10^19":           "overflows",
		"N <= 9^9^9":           "overflows",
		"N <= 1e999":           "out of range",
		"N <= 1/0":             "divides by zero",
		"N <= 2^-1":            "negative power",
		"N % 0.5 = 0":          "only integers",
		"sortd(A)":             `did you mean "sorted"?`,
		"sorted(N)":            "give it an array or a column",
		"sorted(A) = 1":        "has no value",
		"distinct(X, Y)":       "write distinct((X, Y)) if no row repeats",
		"sum(N) <= 5":          "write total(N)",
		"total(N) <= M":        "mixes a total",
		"total(total(N)) <= 1": "holds another total",
		"A <= X":               "do not pair up",
		"X <= Y":               "no shape has all the names",
		"A_i <= A_j":           "relates elements at different places",
		"|A| <= 5":             "write |A_i| for absolute values",
		"len(N) = 1":           "N is not a string",
		"S <= 5":               "write len(S)",
		"(N, M) < (1, 2)":      "use = or != between tuples",
		"(N, M) != (1, 2, 3)":  "tuples of one size",
		"tree(N, X, Y)":        "two columns of one length",
		"real(S, 2)":           "changes the type of S",
		"real(A, 19)":          "up to 18 decimal places",
		`chars(S, "z-a")`:      "runs backwards",
		`chars(S, "a b")`:      "no space",
		`chars(S, "a)`:         "not closed",
		"output A lines":       "not one number for each sub-case",
		"---":                  "a second ---",
		"[a]; [a]":             "a second [a]",
		"[a]; output 2 lines":  "above any [group]",
		"[a]; real(A, 2)":      "changes the type of A",
		"[a]; K <= 5":          "the layout has no K",

		"N <= " + strings.Repeat("(", 99):                                  "nested more than 32 deep",
		"N <= 1" + strings.Repeat("+1", 999):                               "more than 512",
		strings.Repeat("N, ", 40) + "N <= N" + strings.Repeat(", N+1", 40): "more than 1000 comparisons",
	}
	for constraint, want := range constraints {
		checkParseError(t, layout+constraint, "format.txt:7: ", want)
	}
	for constraint, want := range map[string]string{
		`N \oplus M = 1`:        `the TeX command \oplus is unknown`,
		`N \leftarrow M`:        `the TeX command \leftarrow is unknown`,
		`N \le \sqrt{M}`:        `the TeX command \sqrt is unknown`,
		`N \not< M`:             `\not is not followed by a sign that it applies to`,
		`\mathit N = 1`:         "takes plain text in braces",
		`A_1 < \dots < A_k`:     "the layout has no k",
		"A_i < 5 (N < 3)":       "about no position",
		"sorted(S)":             "write `S_i <= S_{i+1}`",
		"N and M are different": "`X != Y`",
		`N < ` + strings.Repeat(`\frac{1}{`, 5) + "N" + strings.Repeat(strings.Repeat("+1", 40)+"}", 5):             "more than 8192 parts",
		`N < ` + strings.Repeat(`\lfloor 1/(`, 5) + "N" + strings.Repeat(")"+strings.Repeat("+1", 40)+`\rfloor`, 5): "more than 8192 parts",
		"N is odd":                       "write it like `N % 2 = 1`",
		"N + M is an even number":        "write it like `(N + M) % 2 = 0`",
		"N is not odd":                   "is in words; write a comparison",
		"A_i are pairwise distinct":      "write it like `distinct(A_i)`",
		"distinct(N, M)":                 "as in `N != M`",
		"distinct((A, N))":               "does not apply to N",
		"distinct((X, Y))":               "no shape has all the names",
		"perm(all(A))":                   "write distinct(all(A))",
		"gcd(N, M) = 1":                  "there is no function gcd",
		"1 <= i <= N":                    "uses a position but no element",
		"A_1 <= i":                       "uses a position but no element",
		"A_0 = 1":                        "A_0 is outside A, whose positions start at 1",
		"A_{N+1} = 1":                    "is outside A",
		"A_{2i} = 1":                     "cannot follow the subscript of A_{2i}",
		"A[A_i] = 1":                     "cannot follow the subscript",
		"A_{N-i} = A_i":                  "cannot follow the subscript",
		"A_{1,1} = 1":                    "write it like A_i",
		"N_1 = 1":                        "N is a single value",
		"A_{i+1} <= X_i":                 "do not pair up",
		"A_i != A_j for all i < j < N":   "write distinct(A)",
		"A_i != A_j for all i+1 < j":     "write distinct(A)",
		"S_i != S_j":                     "at different places",
		"A_i < 5 for all i < j":          "at different places",
		"A_i < 5 for all j > 2":          "other letters",
		"A_i < 5 for all i with A_i > 0": "a condition may use only positions",
		"A_i < 5 for all queries":        "queries in `A_i < 5 for all queries` is no position",
		"N_i < 5 for all i > 1":          "picks no elements",
		"sum(i*A_i) < 5":                 "cannot be used in a count or a sum",
		"sum(A_{i+1} - A_i) < 5":         "only a comparison can do",
		"sorted(A_1)":                    "only a comparison can do",
		"A_1 <= total(N)":                "mixes a total",
		`\sum_{i=2}^N A_i < 5`:           "does not run over all the elements",
		`A_1 + ... + A_M < 5`:            "does not run over all the elements",
		`A_1, A_3, ..., A_N < 5`:         "cannot tell what the dots",
		`A_1 < A_3 < ... < A_N`:          "cannot tell what the dots",
		`A_1 != ... != A_N`:              "write distinct(A)",
		`N \in \{1, 3, ..., 9\}`:         "not consecutive",
		`N \notin [1, 3]`:                "write a set",
		`\frac{N}{2} % 2 = 1`:            "round it",
		`S < "b"`:                        "orders two strings",
		`S != N`:                         `declare it with chars(N, "a-z"), or compare it with len(S)`,
		`S != 5`:                         "S is a string, not a number",
		`S_i <= N`:                       "S_i is a character, not a number",
		`S_1 = "ab"`:                     "is not a number",
		`A_1 != "0"`:                     "remove the quotes, or declare a string",
		`S \in \{"ab", "c"\}`:            "make each word a shape",
	} {
		checkParseError(t, layout+constraint, "format.txt:7: ", want)
	}
	layouts := map[string]string{
		"1 <= N":               "put a line of ---",
		"T cases":              "make it the first line",
		"N":                    "N is in the layout twice",
		"A[K] K":               "K cannot be a count here",
		"A[N] B[A]":            "A cannot be a count here",
		"A[N] B[sum(A)]":       "sum(A) cannot be a count",
		"A[N][N]":              "write a matrix as `N lines: A[M]`",
		"A[N..9]":              "cannot start at position N",
		"A, B":                 `unexpected ","`,
		"N lines A":            "write `:` there",
		"N lines: A | B":       "cannot be told apart",
		"N lines: 1 A | 1 B":   "cannot be told apart",
		"A[N]; ---; real(N,1)": "N is a decimal",
	}
	for line, want := range layouts {
		checkParseError(t, "N\n"+line, "format.txt:2: ", want)
	}
	checkParseError(t, "---\n", "format.txt:1: ", "there is no layout")
	checkParseError(t, strings.Repeat("#", 1<<17), "format.txt:1: ", "limit of 64 KiB")
}

func checkParseError(t *testing.T, src, place, want string) {
	t.Helper()
	_, err := format.Parse("format.txt", []byte(src))
	if got := fmt.Sprint(err); !strings.HasPrefix(got, place) || !strings.Contains(got, want) {
		t.Errorf("%.200q:\ngot  %.200s\nwant %s...%s", src, got, place, want)
	}
}

func TestConstraints(t *testing.T) {
	tests := []struct{ constraint, good, bad string }{
		{"A ≤ 2·10^5", "200000 0", "200001 0"},
		{"A ≤ 2×10⁵", "200000 0", "200001 0"},
		{`$A \leq 2 \cdot 10^{5}$`, "200000 0", "200001 0"},
		{"A ≥ −2.5e5", "-250000 0", "-250001 0"},
		{"A == B", "3 3", "3 4"},
		{"A > B >= 2", "3 2", "2 2"},
		{"A = 2^3^2 - 1 - 1", "510 0", "62 0"},
		{"A = -2^2 + 3*2", "2 0", "10 0"},
		{"A = 2B^2", "18 3", "36 3"},
		{"A = B / 2", "-2 -3", "-1 -3"},
		{"A = -3 / 2 + -3 % 2", "-1 0", "-2 0"},
		{"A % 2 = 1", "-3 0", "-4 0"},
		{"A <= min(B, 5, 9) + max(1, 2)", "7 6", "8 6"},
		{"|A - B| <= 1", "1 2", "1 3"},
		{"A = 2^63-1", "9223372036854775807 0", "9223372036854775808 0"},
		{"A = -2^63", "-9223372036854775808 0", "9223372036854775808 0"},
		{"A*B >= 0", "3000000000 3000000000", "4294967296 4294967296"},
		{"A / B >= 0", "1 1", "1 0"},
		{"(A, B) = (1, 2)", "1 2", "1 3"},
		{"(A, B) != (1, 2)", "1 3", "1 2"},
		{"1 <= A, B <= 5", "5 1", "5 0"},
		{"A <= 5, B <= 3", "5 0", "5 4"},
		{"1 <= A <= B, 2 <= B <= 9", "1 9", "1 1"},
		{"A != B, B <= 3", "4 3", "3 3"},
		{"A >= 0", "0 0", "-0 0"},
		{"A >= 0", "7 0", "07 0"},
		{"A >= 0", "7 0", "+7 0"},
		{"A >= 0", "7 0", "7.0 0"},
		{"real(A, 3), A*B <= 1", "0.25 4", "0.251 4"},
		{"real(A, 3); A >= 10^-2", "0.01 0", ".01 0"},
		{`chars(A, "+-"); len(A) = B`, "-+ 2", ", 1"},
		{`chars(A, ";#") # quoted`, "#; 0", "a 0"},
	}
	for _, test := range tests {
		s := parse(t, "A B\n---\n"+test.constraint)
		if err := s.Validate("in", []byte(test.good)); err != nil {
			t.Errorf("%s: %v", test.constraint, err)
		}
		if s.Validate("in", []byte(test.bad)) == nil {
			t.Errorf("%s: accepted %s", test.constraint, test.bad)
		}
	}
}

func TestSpellingsOfElements(t *testing.T) {
	for _, name := range []string{"A", "A_i", "A_ij", "A_{i, j}", "A[i][j]", "A[i,j]", "Aᵢⱼ"} {
		s := parse(t, "2 lines: A[2]; ---; 5 >= "+name)
		if err := s.Validate("in", []byte("1 2\n3 6\n")); !strings.HasPrefix(fmt.Sprint(err), "in:2: A[2] = 6 breaks") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEncodings(t *testing.T) {
	const src = "\ufeffN\r\n---\r\n1 ≤ N\r\n"
	var wide []byte
	for _, unit := range utf16.Encode([]rune(src)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, src := range []string{src, string(wide)} {
		want := "in:1: N = 0 breaks `1 ≤ N` (format.txt:3)"
		if err := parse(t, src).Validate("in", []byte("0\n")); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTemplate(t *testing.T) {
	if _, err := format.Parse("format.txt", []byte(format.Template)); !errors.Is(err, format.ErrEmpty) {
		t.Errorf("got %v, want ErrEmpty", err)
	}
	s := parse(t, strings.ReplaceAll(format.Template, "\n# ", "\n"))
	if err := s.Validate("in", []byte("1\n2 1\n5 6\n")); err != nil || !s.HasSubCases() {
		t.Errorf("uncommented: %v", err)
	}
}

func TestGroupsAndWhereNarrowACopy(t *testing.T) {
	s := parse(t, "N Q; ---; N, Q <= 9; [small]; N <= 5; [sub-task 2]; Q <= 5")
	where, err := s.Where("N >= 2, Q >= 3; N != 4")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, narrowed := range []*format.Spec{s, s.Group("other"), s.Group("small"), s.Group("sub-task 2"), where, where.Group("small")} {
		accepted := ""
		for _, input := range []string{"1 3", "2 6", "4 3", "6 3", "10 3"} {
			if narrowed.Validate("in", []byte(input)) == nil {
				accepted += "(" + input + ")"
			}
		}
		got = append(got, accepted)
	}
	want := []string{"(1 3)(2 6)(4 3)(6 3)", "(1 3)(2 6)(4 3)(6 3)", "(1 3)(2 6)(4 3)", "(1 3)(4 3)(6 3)", "(2 6)(6 3)", "(2 6)"}
	if diff := cmp.Diff(append(want, "small", "sub-task 2"), append(got, s.Groups()...)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if _, err := s.Where("K <= 5"); !strings.HasPrefix(fmt.Sprint(err), "--where: the layout has no K") {
		t.Errorf("got %v", err)
	}
}

func TestRedactedHoldsNothingOfTheInput(t *testing.T) {
	for _, input := range []string{"777\n", "1 777\n", "x777\n", "1\n777\n"} {
		err, ok := errors.AsType[*format.InputError](parse(t, "N; ---; N <= 5").Validate("in", []byte(input)))
		if !ok || !strings.Contains(err.Error(), "777") || strings.Contains(err.Redacted(), "777") || !strings.Contains(err.Redacted(), "format.txt:1") {
			t.Errorf("%q: %v", input, err)
		}
	}
}

func TestSplitNeedsOnlyTheLayout(t *testing.T) {
	s := parse(t, "T cases; N; A[N]; ---; T <= 1; 1 <= A <= 5; output N+1 lines")
	got, err := s.Split("in", []byte("2\n\n2\n0 99999999999999999999\n\n01\n7"))
	want := []format.SubCase{{Text: []byte("\n2\n0 99999999999999999999\n"), OutputLines: 3}, {Text: []byte("\n01\n7"), OutputLines: 2}}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
	if joined := string(s.Join([]format.SubCase{want[1], want[1]})); joined != "2\n\n01\n7\n\n01\n7\n" {
		t.Errorf("joined to %q", joined)
	}
}

func TestHugeCountsAreRefusedQuickly(t *testing.T) {
	const huge = "1000000000000000000"
	for src, input := range map[string]string{
		"T cases; N":                         huge + "\n1\n",
		"T cases; A[0]":                      huge + "\n",
		"N; A[N]":                            huge + "\n1\n",
		"N; A[N*N]":                          huge + "\n1\n",
		"N; A[2^N]":                          huge + "\n1\n",
		"N; A[-N]":                           huge + "\n1\n",
		"N M; N lines: A[M]":                 huge + " 0\n",
		"N; 1 line: U V; ---; tree(N, U, V)": huge + "\n1 2\n3",
		"N; 1 line: U V; ---; connected(N, U, V)": huge + "\n1 2\n3",
	} {
		s := parse(t, src)
		if _, err := s.Split("in", []byte(input)); err == nil || s.Validate("in", []byte(input)) == nil {
			t.Errorf("%s: accepted %q", src, input)
		}
	}
	if parse(t, "N; 1 line: U V; ---; connected(N, U, V)").Validate("in", []byte(huge+"\n1 2\n")) == nil {
		t.Error("one edge connects all those vertices")
	}
}

func TestReach(t *testing.T) {
	s := parse(t, `T cases; N; A[N]; ---
		1 <= T <= 3
		1 <= N <= 5; N % 2 = 0
		0 < A < N
		total(N) <= 8
		total(A) <= 999`)
	reach := s.NewReach()
	observe := func(input string, valid bool) {
		if err := reach.Observe(strings.NewReader(input)); (err == nil) != valid {
			t.Fatalf("%q: %v", input, err)
		}
	}
	observe("3\n2\n1 1\n2\n1 1\n4\n1 1 1 9\n", false)
	observe("1\n4\n2 2 2 2\n", true)
	want := []string{
		"no case reaches T = 3, which `1 <= T <= 3` (format.txt:2) allows",
		"no case reaches A just over 0, which `0 < A < N` (format.txt:4) allows",
		"no case reaches A just under N, which `0 < A < N` (format.txt:4) allows",
		"no case reaches total(N) = 8, which `total(N) <= 8` (format.txt:5) allows",
	}
	if diff := cmp.Diff(want, reach.Missed()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	observe("3\n2\n1 1\n2\n1 1\n4\n1 1 1 1\n", true)
	if missed := reach.Missed(); len(missed) > 0 {
		t.Errorf("still missed: %q", missed)
	}
}

// FuzzParseAndValidate checks that nothing panics, that every error names a place, and that a valid input
// is still valid after Split and Join.
func FuzzParseAndValidate(f *testing.F) {
	shapes(f, func(_ string, archive *txtar.Archive) {
		// The target returns early for an invalid input, so each format must come with a valid one.
		if err := parse(f, string(archive.Files[0].Data)).Validate("in", archive.Files[1].Data); err != nil {
			f.Fatal(err)
		}
		for _, input := range archive.Files[1:3] {
			f.Add(archive.Files[0].Data, input.Data)
		}
	})
	for _, constraint := range []string{
		`1 \le a_1 < a_2 < \dots < a_n \le \min\left(1\,000, \frac{n(n+1)}{2}\right)`,
		`\sum_{i=1}^{n} \lvert \mathit{a}_i \rvert \ge \lceil n/2 \rceil, a_i \in \{1, 3\} for all i = 1..n`,
		`s_i \in \{0,1\}; |s| = \binom{n}{1}; s_1 \not= s_2 and a_1 + ... + a_n <= 1,000`,
	} {
		src := "n; a[n]; s; ---\n" + constraint
		if err := parse(f, src).Validate("in", []byte("2\n1 3\n10\n")); err != nil {
			f.Fatal(err)
		}
		f.Add([]byte(src), []byte("2\n1 3\n10\n"))
	}
	f.Fuzz(func(t *testing.T, src, input []byte) {
		s, err := format.Parse("format.txt", src)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "format.txt:") || strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Fatalf("%q", err)
			}
			return
		}
		checkStreamAgrees(t, s, string(input))
		reach := s.NewReach()
		invalid := reach.Observe(bytes.NewReader(input))
		reach.Missed()
		subcases, err := s.Split("in", input)
		if invalid != nil || strings.Contains(fmt.Sprint(err), "output lines") {
			return
		}
		if err == nil {
			_, err = s.Decode("joined", s.Join(subcases))
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

// BenchmarkValidate shows that the time for each byte stays the same as an input grows, and when it is a stream.
func BenchmarkValidate(b *testing.B) {
	s := parse(b, "T cases; N; A[N]; ---; 1 <= T, N, A <= 1e9; total(N) <= 1e9")
	for _, count := range []int{1e3, 1e5} {
		input := fmt.Appendf(nil, "%d\n%s", count, strings.Repeat("5\n123456789 2 34567 8901 234567890\n", count))
		measure := func(name string, validate func() error) {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				b.SetBytes(int64(len(input)))
				for b.Loop() {
					if err := validate(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		measure("memory", func() error { return s.Validate("in", input) })
		measure("stream", func() error { return s.ValidateStream("in", bytes.NewReader(input)) })
	}
}
