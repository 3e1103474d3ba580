package syntax_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/syntax"
)

func TestPlain(t *testing.T) {
	for formula, want := range map[string]string{
		`1\le a_{i}\le 2\cdot 10^{5}`:             `1 <= a_i <= 2*10^5`,
		`$1 ≤ aᵢ₊₁ ≤ 10⁹$`:                        `1 <= a_{i+1} <= 10^9`,
		`n \leq 150\,000`:                         `n <= 150000`,
		`−5 \lt x,y \ne 2n`:                       `-5 < x, y != 2n`,
		`m \le \min\left(n, \frac{n-1}{2}\right)`: `m <= min(n, \frac{n-1}{2})`,
		`2^{n+1} \ge \lvert \mathit{cnt} \rvert`:  `2^{n+1} >= |cnt|`,
		`a_1,\ldots,a_{i, j}`:                     `a_1, ... , a_{i,j}`,
		`s_i \in \{\texttt{L}, 1\}`:               `s_i \in {"L", 1}`,
		`\sum n; k \bmod 2`:                       `\sum n; k%2`,
		`\frac12`:                                 `\frac 1 2`,
		``:                                        ``,
	} {
		for _, written := range []string{formula, want} { // a plain spelling stays as it is
			if got, err := syntax.Plain(written); got != want || err != nil {
				t.Errorf("%s: got %s and %v, want %s", written, got, err, want)
			}
		}
	}
	if _, err := syntax.Plain(`a \oplus b`); !strings.Contains(fmt.Sprint(err), `\oplus is unknown`) {
		t.Errorf("got %v for an unknown command", err)
	}
}

func TestQuoteChars(t *testing.T) {
	for chars, want := range map[string]string{
		"01":            `"01"`,
		"abc":           `"abc"`,
		"#0123abcdefgz": `"#0-3a-gz"`,
		"+-.":           `"+.-"`,
		"-":             `"-"`,
		`"a`:            `'"a'`,
		`"'`:            `“"'”`,
	} {
		if got := syntax.QuoteChars([]byte(chars)); got != want {
			t.Errorf("%s: got %s, want %s", chars, got, want)
		}
	}
}

func TestQuotedCharsDeclareTheSameAlphabet(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		chars := rapid.SliceOfNDistinct(rapid.ByteRange('!', '~'), 1, 60, rapid.ID).Draw(t, "chars")
		slices.Sort(chars)
		s, err := format.Parse("f", []byte("S; ---; chars(S, "+syntax.QuoteChars(chars)+")"))
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Sorted(slices.Values([]byte(s.Vars[0].Alphabet))); !slices.Equal(got, chars) {
			t.Fatalf("got %s, want %s", got, chars)
		}
	})
}
