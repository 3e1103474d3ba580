package format_test

import (
	"strings"
	"testing"
)

// checkAccepts checks that a format accepts one input and refuses each of some others.
// In the inputs, a slash stands for the end of a line and a bar separates two inputs.
func checkAccepts(t *testing.T, src, good, bad string) {
	t.Helper()
	t.Run(src[strings.Index(src, "---")+3:], func(t *testing.T) {
		s := parse(t, src)
		for input := range strings.SplitSeq(strings.ReplaceAll(good, "/", "\n"), "|") {
			if err := s.Validate("in", []byte(input)); err != nil {
				t.Error(err)
			}
		}
		for input := range strings.SplitSeq(strings.ReplaceAll(bad, "/", "\n"), "|") {
			if _, err := s.Split("in", []byte(input)); err != nil || s.Validate("in", []byte(input)) == nil {
				t.Errorf("%q is accepted, or does not follow the layout: %v", input, err)
			}
		}
	})
}

func TestStatementSpellingsOfNumbers(t *testing.T) {
	for _, test := range [][3]string{
		{`n \le 150\,000`, "150000 0", "150001 0"},
		{`n \le 1\;000\ 000`, "1000000 0", "1000001 0"},
		{`n \le 200 000`, "200000 0", "200001 0"},
		{`n~\leqslant~1{,}000`, "1000 0", "1001 0"},
		{`-1,000 \le n, m \le 1,000,000`, "-1000 1000000", "-1001 0|0 1000001"},
		{`n <= 5,100 <= m`, "5 100", "6 100|5 99"},
		{`n <= min(7,100)`, "7 0", "8 0"},
		{`1\len\lem\cdot2`, "2 1", "3 1"},
		{`m \le \min\left(n+2, \frac{n(n-1)}{2}\right)`, "3 3|9 11", "3 4|9 12"},
		{`m \le \min{\left(n, 4\right)}`, "9 4", "9 5"},
		{`m \ge \max\{n, 4\}`, "1 4", "1 3"},
		{`m \le n(n-1)/2`, "4 6", "4 7"},
		{`m \le (n+1)n - 2(n-1)(n-2)`, "3 8", "3 9"},
		{`m = n(n-1)^2`, "3 12", "3 36"},
		{`m \le \binom{n}{2}`, "4 6", "4 7"},
		{`nm \le 6`, "2 3", "2 4"},
		{`m \le \frac{n}{2}`, "5 2|-5 -3", "5 3|-5 -2"},
		{`m < \frac{n}{2}`, "5 2|4 1", "5 3|4 2"},
		{`m \ge \dfrac{n}{2}`, "5 3|4 2", "5 2"},
		{`m > \frac n 2`, "5 3", "5 2|4 2"},
		{`m \le \frac12n + \frac n4`, "4 3", "4 4"},
		{`$n \le 1,000.$`, "1000 0", "1001 0"},
		{`m = \frac{n}{2}`, "4 2", "5 2|5 3"},
		{`m \not= \frac{n}{2}`, "5 2", "4 2"},
		{`\frac{m}{3} < \frac{n}{2} + 1`, "1 4", "1 5|2 6"},
		{`m \le \frac{12}{n}`, "5 2|-5 -3", "5 3|-5 -2"},
		{`real(m, 2); m \le \frac{n}{4}`, "1 0.25", "1 0.26"},
		{`m = \left\lfloor \frac{n}{2} \right\rfloor`, "5 2", "5 3"},
		{`m = \lceil n/2 \rceil`, "5 3|4 2", "5 2"},
		{`m = ⌈(n+1)/3⌉`, "3 2", "3 1"},
		{`\lvert n - m \rvert \le 1`, "1 2", "1 3"},
		{`n \bmod 2 = 1`, "3 0", "4 0"},
		{`\mathit{n} \le 2\mathrm{m} \text{ and } \operatorname{min}(\mathbf{n}, \texttt{m}) \ge \texttt{1}`, "2 1", "3 1|0 0"},
		{`(1 \le n \le 5, \: m \ne 0)`, "5 1", "6 1|5 0"},
		{`n \in [1, m]`, "1 1", "0 1|2 1"},
		{`n \in [0, m)`, "0 1", "1 1"},
		{`n, m \in \{-1, 1\}`, "-1 1", "0 1|1 2"},
		{`n \in \{1, 2, 10\}, m \in \{n, 7\}`, "10 10|2 7", "3 3|2 3"},
		{`n \in \{1, 2, \ldots, m\}`, "3 3", "0 3|4 3"},
		{`n \notin \{1, 3\}`, "2 0", "1 0|3 0"},
	} {
		checkAccepts(t, "n m; --- \n"+test[0], test[1], test[2])
	}
	checkAccepts(t, `\ell \mathit{cnt}[\ell]; --- `+"\n"+`\mathit{cnt}_i \le \ell`, "2 1 2", "2 1 3")
	checkAccepts(t, `n; a[\frac{n(n-1)}{2}]; --- `+"\na <= 1", "3/1 1 1", "3/1 1 2")
	checkAccepts(t, "n s; ---\n"+`n \le 2\cdots`, "4 2", "5 2")
	checkAccepts(t, "n s; a[n]; ---\n"+`a_1 < a_2 \cdots < a_n; n \cdotsum(a) \le 2 \cdots`, "2 3/1 2", "2 3/2 1|2 2/1 2")
}

func TestStatementSpellingsOfArrays(t *testing.T) {
	for _, test := range [][3]string{
		{`1 \le a_1, a_2, \ldots, a_n \le 9`, "3/1 9 1", "3/0 1 1|3/1 1 10"},
		{`1 \le n, a_2, ..., a_n \le 9`, "3/0 9 1", "3/1 0 1|0/"},
		{`1 \le a_1 < a_2 < \dots < a_n \le 9`, "3/1 2 9|1/5", "3/1 1 2|1/0|1/10|3/1 2 10"},
		{`0 = a_1 \le a_2 \ldots \le a_n < 9 \le 3n`, "3/0 0 8", "3/1 1 2|3/0 2 1|3/0 1 9|2/0 1"},
		{`a_1 > a_2 > … > a_{n} = 1`, "2/5 1", "2/5 2|2/1 1"},
		{`a_1 + a_2 + \cdots + a_n = 6`, "3/1 2 3", "3/1 2 4"},
		{`\max(a_1, \dots, a_n) = n`, "2/1 2", "2/1 1"},
		{`\sum_{i=1}^{n} a_i \le 6`, "3/1 2 3", "3/1 2 4"},
		{`\sum\limits_{i=1}^n 2a_i + 1 \le 7`, "2/1 2", "2/2 2"},
		{`\sum a_i = n`, "2/0 2", "2/1 2"},
		{`\max_{1 \le i \le n} a_i - \min_i a_i \le 1`, "2/1 2", "2/1 3"},
		{`a_i \in \{0,1\}`, "2/0 1", "2/0 2"},
		{`1 \le a_{i} \le 9 for each valid i`, "1/9", "1/10"},
		{`1 \le a_i \le 9, \text{ for all } 1 \le i \le n`, "1/9", "1/10"},
		{`for each valid i, a_i \ne i`, "2/2 1", "2/1 1"},
		{`\forall i \in [2, n]: a_i < i`, "2/9 1", "2/9 2"},
		{`a_i < i (2 \le i \le n)`, "2/9 1", "2/9 2"},
		{`a_i = 0 for i = 2, 3, \ldots, n-1`, "3/1 0 1", "3/1 1 1"},
		{`a_i = 0 for each i from 1 to 2`, "3/0 0 1", "3/0 1 1"},
		{`a_i = 0 for all i such that i \bmod 2 = 0`, "3/1 0 1", "3/1 1 1"},
		{`1 \le a_i < i, 2 \le i \le n`, "2/9 1", "2/9 2"},
		{`a_i \ne a_j`, "3/1 2 3|1/1", "3/1 2 1"},
		{`a_i \ne a_j \text{ if } i \ne j`, "3/1 2 3", "3/1 2 1"},
		{`a_j \ne a_i (1 \le i < j \le n)`, "3/1 2 3", "3/1 2 1"},
		{`a_i \ne a_j for all 1 \le i, j \le n, i \ne j`, "3/1 2 3", "3/1 2 1"},
		{`a_{i-1} \le a_i`, "3/1 1 2", "3/1 2 1"},
		{`aᵢ₊₁ > aᵢ ≥ a₁`, "2/1 2", "2/1 1"},
	} {
		checkAccepts(t, "n; a[n]; --- \n"+test[0], test[1], test[2])
	}
	const file = "t cases; n; s; ---\n"
	checkAccepts(t, file+`\sum n \le 5`, "2/2/0/3/0", "2/3/0/3/0")
	checkAccepts(t, file+`\sum_{i=1}^{t} n_i, \sum ns \le 5`, "2/2/1/3/1", "2/3/0/3/0|2/2/2/2/1")
	checkAccepts(t, file+`n_i \le 5 for all 1 \le i \le t`, "1/5/0", "1/6/0")
	checkAccepts(t, file+`chars(s, "a"); \sum |s| \le 3`, "2/0/a/0/aa", "2/0/aa/0/aa")
	checkAccepts(t, file+`s_i \in \{0,1\}; |s| = n`, "1/3/001", "1/3/002|1/3/01")
	checkAccepts(t, file+`s_i \in \{0,1\} (1 \le i \le n); |s| = n`, "1/3/001", "1/3/002")
	checkAccepts(t, file+`s_i \in \{0,1\}; chars(s, "0-9")`, "1/0/001", "1/0/002")
	checkAccepts(t, file+`s_i \in \{\texttt{+}, \texttt{-}, \texttt{#}\}`, "1/0/+-#", "1/0/,")
	checkAccepts(t, file+`s \in \{L, R\}`, "1/0/L", "1/0/LR|1/0/U")
	checkAccepts(t, file+`s_i \in \{1, 2\}`, "1/0/2", "1/0/12")
}

func TestElements(t *testing.T) {
	const array, parents, pairs = "N; A[N]", "N; P[2..N]; A[N]", "N; N lines: L R"
	const matrix, words = "N; N lines: A[N]", "S T; ---; chars(S, T, \"0-9a-z\")\n"
	for _, test := range [][4]string{
		{array, "1 <= A_i <= i", "3/1 1 3", "3/1 3 1"},
		{array, "A <= i, N <= 3", "3/1 1 3", "3/1 3 1|4/1 1 1 1"},
		{array, "A_i < A_{i+1}", "3/1 2 5|1/7|0/", "3/1 5 5"},
		{array, "A[i] != A[i+2]", "3/1 1 2", "3/1 2 1"},
		{array, "1 <= A_i < A_{i+1} <= 5", "2/1 5", "1/6|1/0"},
		{array, "A_1 = 0; A_N = N; A_{N-1} != 7", "2/0 2|0/", "2/1 2|2/0 1|3/0 7 3"},
		{array, "A_i <= A_1 + sum(A) % 2", "2/1 2", "2/1 3"},
		{array, "A_i < i <= 2", "3/0 1 9", "3/0 2 0"},
		{array, "A_{i+1} <= i", "2/9 1", "2/9 2"},
		{"N; A[0..N-1]", "A_0 = 5; A_i >= i", "2/5 1", "2/4 1|2/5 0"},
		{"N i A_1; A[N]", "A_i < i; A_1 = 7", "2 9 7/8 8", "2 9 7/8 9|2 9 8/7 7"},
		{"N k; A[N]", "A_1 < A_k", "3 2/1 2 0", "3 3/1 2 0"},
		{"N k; A[k]", `A_1 < \dots < A_k = 5`, "0 2/1 5", "0 2/1 4"},
		{parents, "1 <= P_i < i", "3/1 2/0 0 0|1//0", "3/2 2/0 0 0|3/1 3/0 0 0"},
		{parents, "P <= A", "3/1 2/0 1 2", "3/1 2/1 2 1"},
		{"N; P[2..N]; N-1 lines: W", "sum(P) <= sum(W); P_{i+1} = W_i", "3/1 2/1/2", "3/1 2/2/2"},
		{"N; A[N]; B[N-1]", "A_i < B_i < A_{i+1}", "2/1 3/2", "2/1 3/3|2/1 3/1"},
		{pairs, "L_i <= R_i < L_{i+1}", "2/1 2/3 3", "2/1 2/2 3|2/1 2/4 3"},
		{pairs, "(L_i, R_i) != (L_{i+1}, R_{i+1})", "3/1 2/1 3/1 2", "2/1 2/1 2"},
		{pairs, "(L_i, R_i) != (L_j, R_j) for i != j", "3/1 2/2 1/1 1", "3/1 2/2 1/1 2"},
		{"N; N lines: S", `chars(S, "ab"); S_i != S_j`, "2/a/aa", "3/a/b/a"},
		{pairs, "distinct((L, R))", "3/1 2/2 1/1 1", "3/1 2/2 1/1 2"},
		{"N; X[N]; N lines: Y Z", "distinct((X, Y, Z))", "2/1 2/1 1/1 1", "2/1 1/1 1/1 1"},
		{"Q; Q lines: 1 X | 2 K", "K < i; X_i != X_{i+1}", "3/1 5/2 1/1 5", "2/1 5/2 2|2/1 5/1 5"},
		{matrix, "distinct(all(A))", "2/1 2/3 4", "2/1 2/3 1"},
		{matrix, "A_{i,j} < A_{i,j+1}, A_{i+1,j}", "2/1 2/2 3", "2/1 1/2 3|2/1 3/2 3"},
		{matrix, "A_{1,1} = 0; A_{i,j} <= i*j", "2/0 2/2 4", "2/1 2/2 4|2/0 3/2 4"},
		{matrix, "A_{i,j} = A_{j,i} for each valid i, j", "2/1 2/2 3", "2/1 2/3 3"},
		{matrix, "A_{i,i} = 0 for all i", "2/0 2/2 0", "2/0 2/2 3"},
		{matrix, `A_{i,1} < A_{i,2} < \dots < A_{i,N}`, "2/1 2/1 2", "2/1 2/2 2"},
		{"N; N lines: S", `chars(S, ".#"); S_i != S_{i+1}; S_{1,1} = "."; S != "##"`, "3/.#/#./.#", "2/.#/.#|1/#.|2/../##"},
		{"N; N lines: S", `chars(S, "ab"); |S_i| < |S_{i+1}|; S_{i,j} = S_{i+1,j}`, "2/a/ab", "2/a/a|2/a/ba"},
	} {
		checkAccepts(t, test[0]+"; ---\n"+test[1], test[2], test[3])
	}
	for _, test := range [][3]string{
		{"S != T", "ab abc|ab ba", "ab ab"},
		{"S = T", "ab ab", "ab abc"},
		{"S_i != S_{i+1}", "aba a", "abb a"},
		{"S_i != T_i", "ab bab", "ab bb"},
		{`S_1 != "0"; T_1 != 0`, "10 10", "01 1|1 01"},
		{`S_{len(S)} = "z"; "a" <= T_i <= "c"`, "az abc", "za a|z ad"},
		{`S_1 \in \{a, c\}`, "cb a", "bc a"},
	} {
		checkAccepts(t, words+test[0], test[1], test[2])
	}
}
