package gen_test

import (
	"fmt"
	"strings"
	"testing"

	"cpjudge/judge/internal/format/gen"
)

func TestShortfall(t *testing.T) {
	const (
		total   = "T cases; N; ---; 1 <= T <= 5; 1 <= N <= 100; total(N) <= 100"
		product = "N M; ---; 1 <= N, M <= 100; total(N*M) <= 100"
		grid    = "N M; N lines: S; ---; chars(S, \"a\"); len(S) = M; 1 <= N, M <= 4; N*M <= 4"
		words   = "T cases; N; N lines: S; ---; chars(S, \"a\"); 1 <= T <= 2; 1 <= N <= 2; len(S) <= 4"
	)
	for _, test := range []struct{ format, input, want string }{
		{total, "1\n100\n", ""},
		{total, "4\n25\n25\n25\n20\n", ""},
		{total, "2\n30\n7\n", "total(N) is 37 of 100 (37%)"},
		{total + "; N <= 10", "5\n10\n10\n10\n10\n10\n", ""},
		{product, "10 10\n", ""},
		{product, "10 5\n", "total(N*M) is 50 of 100 (50%)"},
		{grid, "2 2\naa\naa\n", ""},
		{grid, "1 4\naaaa\n", ""},
		{grid, "1 2\naa\n", "N is 1 of 2 (50%), M is 2 of 4 (50%), len(S) is 2 of 4 (50%)"},
		{words, "2\n1\naaaa\n2\na\na\n", ""},
		{words, "1\n2\na\naaa\n", "T is 1 of 2 (50%), len(S) is 3 of 4 (75%)"},
		{"T cases; X; ---; T <= 9; real(X, 1); 0 <= X <= 2; total(X) <= 3", "1\n1.5\n", "total(X) is 1.5 of 3.0 (50%)"},
	} {
		sentence := load(t, test.format).Shortfall(gen.Input{Text: []byte(test.input)})
		got, _, _ := strings.Cut(strings.TrimPrefix(sentence, "this input does not fill the limits: "), ";")
		if got != test.want {
			t.Errorf("%s on %q:\ngot  %q\nwant %q", test.format, test.input, got, test.want)
		}
	}
}

func TestMaxInputIsFilledOrSaysSo(t *testing.T) {
	const limit = 2000
	f := load(t, fmt.Sprintf(`T cases; Q; Q lines: 1 V | 2 V X; ---
		1 <= T <= 40; 1 <= Q <= %d; 1 <= V <= 1 + count(V) - count(X); 0 <= X <= 9; total(Q) <= %[1]d`, limit))
	outcomes := map[bool]int{}
	for seed := range uint64(20) {
		input := f.valid(t, gen.Request{Seed: seed, Max: true})
		total := strings.Count(string(input.Text), "\n") - 1 - input.SubCases
		filled, said := total >= limit*9/10, f.Shortfall(input)
		outcomes[filled]++
		if filled && said != "" || !filled && !strings.Contains(said, fmt.Sprintf("total(Q) is %d of %d", total, limit)) {
			t.Errorf("seed %d: the total is %d, and the shortfall is %q", seed, total, said)
		}
		if reread := f.Shortfall(gen.Input{Text: input.Text}); reread != said {
			t.Errorf("seed %d: the generator says %q, but its text says %q", seed, said, reread)
		}
	}
	if len(outcomes) != 2 {
		t.Errorf("the seeds do not give both filled and short inputs: %v", outcomes)
	}
}

func TestFilledShapesHaveNoShortfall(t *testing.T) {
	for _, f := range shapes(t) {
		if said := f.Shortfall(f.valid(t, gen.Request{Seed: 1, Max: true})); said != "" {
			t.Errorf("%s: %s", f.name, said)
		}
	}
}
