package check

import (
	"flag"
	"io"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cpjudge/judge/internal/base/text"
)

// naive compares in the simplest way, with both texts in memory.
type naive struct {
	Rules
	decimal *regexp.Regexp
}

// An item is a token and the white space before it. The last item of a text has no token.
type item struct{ space, token string }

func items(s string) []item {
	var all []item
	for {
		rest := strings.TrimLeft(s, spaceChars)
		end := strings.IndexAny(rest, spaceChars)
		if end < 0 {
			end = len(rest)
		}
		all = append(all, item{s[:len(s)-len(rest)], rest[:end]})
		if rest == "" {
			return all
		}
		s = rest[end:]
	}
}

// firstDifference returns how many tokens match before it, or -1.
func (n naive) firstDifference(want, got []item) int {
	for i, w := range want {
		g := got[i]
		sameLines := w.token == "" || strings.Count(w.space, "\n") == strings.Count(g.space, "\n")
		if !n.sameToken(w.token, g.token) || n.Mode == Exact && w.space != g.space || n.Mode == Lines && !sameLines {
			return i
		}
	}
	return -1
}

func (n naive) sameToken(want, got string) bool {
	if want == got || n.IgnoreCase && lower(want) == lower(got) {
		return true
	}
	if n.AbsTolerance == nil || max(len(want), len(got)) >= maxNumber || !n.decimal.MatchString(want) || !n.decimal.MatchString(got) {
		return false
	}
	x, wantFits := new(big.Rat).SetString(want)
	y, gotFits := new(big.Rat).SetString(got)
	if !wantFits || !gotFits { // math/big refuses a huge exponent; TestTolerance covers those
		return tolerance{0.01, 0.01}.accepts([]byte(want), []byte(got))
	}
	y.Abs(y.Sub(x, y)).Mul(y, big.NewRat(100, 1))
	return y.Cmp(big.NewRat(1, 1)) <= 0 || y.Cmp(x.Abs(x)) <= 0
}

func lower(s string) string {
	b := []byte(s)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] += 'a' - 'A'
		}
	}
	return string(b)
}

func naiveComparers() []naive {
	decimal := regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	var all []naive
	for _, mode := range []Mode{Tokens, Lines, Exact} {
		for _, r := range []Rules{{}, within(0.01)} {
			for _, r.IgnoreCase = range []bool{false, true} {
				r.Mode = mode
				all = append(all, naive{r, decimal})
			}
		}
	}
	return all
}

// A shortReader returns at most n bytes at a time.
type shortReader struct {
	r io.Reader
	n int
}

func (s shortReader) Read(p []byte) (int, error) { return s.r.Read(p[:min(len(p), s.n)]) }

type failer interface{ Fatalf(string, ...any) }

// matchedTokens returns how many tokens the real comparer gets past before it stops at a difference.
func (n naive) matchedTokens(want, got string) int {
	c := newComparer(n.Rules, strings.NewReader(want), strings.NewReader(got))
	defer c.release()
	c.nextDifference()
	begun := len(tokenStarts(want[:int(c.want.offset)+c.want.pos]))
	if c.midToken {
		return begun - 1
	}
	return begun
}

// verify checks Compare against the naive comparer, and against itself under short reads.
func (n naive) verify(t failer, want, got string, readSize int) {
	m, err := n.Compare(strings.NewReader(want), strings.NewReader(got))
	short, shortErr := n.Compare(shortReader{strings.NewReader(want), readSize}, shortReader{strings.NewReader(got), readSize + 3})
	if diff := cmp.Diff(m, short); diff != "" || err != nil || shortErr != nil {
		t.Fatalf("errors %v, %v; short reads changed the result:\n%s", err, shortErr, diff)
	}
	wantItems := items(want)
	matched := n.firstDifference(wantItems, items(got))
	if (m == nil) != (matched < 0) || m != nil && n.matchedTokens(want, got) != matched {
		t.Fatalf("the naive comparer stops after %d tokens; got %+v", matched, m)
	}
	if m == nil {
		return
	}
	line := 1
	for _, it := range wantItems[:matched] {
		line += strings.Count(it.space, "\n")
	}
	last := line + strings.Count(wantItems[matched].space, "\n")
	if n.Mode == Tokens && wantItems[matched].token != "" {
		line = last
	}
	if m.Line < line || m.Line > last || m.Lines[0] != m.Line {
		t.Fatalf("the difference is in lines %d to %d; got %+v", line, last, m)
	}
	verifyFitsScreen(t, m)
	verifyOwnLines(t, m.Diff, "-", want)
	verifyOwnLines(t, m.Diff, "+", got)
}

// verifyOwnLines checks that each line of the diff that has the given sign is a line of whole, or is marked as a part.
func verifyOwnLines(t failer, diff, sign, whole string) {
	own := map[string]bool{}
	for line := range strings.Lines(whole) {
		if len(line) < historySize {
			own[Rules{}.drawLine(wholeLine(0, line), 0)] = true
			own[Rules{Mode: Exact}.drawLine(wholeLine(0, line), 0)] = true
		}
	}
	for _, line := range strings.Split(diff, "\n")[2:] {
		if shown, ok := strings.CutPrefix(line, sign); ok && !own[shown] && !strings.Contains(shown, ellipsis) {
			t.Fatalf("the diff shows %q, which is no line of the text:\n%s", line, diff)
		}
	}
}

func verifyFitsScreen(t failer, m *Mismatch) {
	lines := strings.Split(strings.TrimSuffix(m.Diff, "\n"), "\n")
	if len(lines) < 4 || len(lines) > diffHeight || text.Escape(m.Message) != m.Message || columns(m.Message) > 140 {
		t.Fatalf("unfit for a screen: %+v", m)
	}
	for _, line := range lines {
		if text.Escape(line) != line || columns(line) > 104 {
			t.Fatalf("unfit for a screen: %q", line)
		}
	}
}

// similarTexts returns two texts that match under r, apart from the given number of random edits.
func similarTexts(rng *rand.Rand, r Rules, tokens, edits int) (want, got string) {
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	blanks := func() string { return pick("", "", "", "", " ", "\r", "\t ", "\v\f", "           ") }
	var w, g []byte
	for range tokens {
		token := pick("1", "1", "No", "Yes", "0.5", "100", "\xa0\x89", "\x00\x08\x0e!", "@[`{", "abcdefghijklmnopqrstuvwxyz")
		space := pick(" ", " ", "\n", "\n", "\n\n", " \n ")
		if rng.IntN(300) == 0 {
			token = strings.Repeat("x", maxPiece*(1+rng.IntN(2))-1+rng.IntN(3))
		}
		w = append(w, token+space...)
		if r.IgnoreCase && rng.IntN(2) == 0 {
			token = lower(token)
		}
		if r.AbsTolerance != nil && token == "0.5" {
			token = pick("0.5", "0.5", "0.51", "5e-1")
		}
		switch r.Mode {
		case Tokens:
			space = blanks() + pick(" ", "\n")
		case Lines:
			space = blanks() + space + blanks()
		}
		g = append(g, token+space...)
	}
	for ; edits > 0 && len(g) > 0; edits-- {
		i := rng.IntN(len(g))
		edit := pick("", " ", "\n", "1", string([]byte{g[i] ^ 0x20}), string([]byte{g[i] ^ 0x80}))
		g = []byte(string(g[:i]) + edit + string(g[i+rng.IntN(2):]))
	}
	return string(w), string(g)
}

func TestAgainstNaive(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	all := naiveComparers()
	rapid.Check(t, func(t *rapid.T) {
		n := all[rapid.IntRange(0, len(all)-1).Draw(t, "rules")]
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		tokens := rapid.SampledFrom([]int{3, 12, 40, 200, 3000, 15_000}).Draw(t, "tokens")
		want, got := similarTexts(rng, n.Rules, tokens, rapid.IntRange(0, 3).Draw(t, "edits"))
		n.verify(t, want, got, rapid.IntRange(1, 9000).Draw(t, "read size"))
	})
}

// Each kind of edit is made at every byte of a text, so at every position in a word and in the first few blocks.
func TestEveryPlaceAgainstNaive(t *testing.T) {
	checked := 0
	for _, n := range naiveComparers() {
		if n.AbsTolerance != nil || !n.IgnoreCase {
			continue
		}
		want, got := similarTexts(rand.New(rand.NewPCG(1, 1)), n.Rules, 50, 0)
		for i := range len(got) {
			for _, rest := range []string{got[i+1:], " " + got[i:], "\n" + got[i+1:]} {
				n.verify(t, want, got[:i]+rest, 7)
				checked++
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d edits were checked", checked)
	}
}

func TestMarkSpaces(t *testing.T) {
	for b := range 256 {
		want := strings.IndexByte(spaceChars, byte(b)) >= 0
		if isSpace(byte(b)) != want || (markSpaces(uint64(b)*ones) == allMarks) != want {
			t.Errorf("byte %#x: white space should be %t", b, want)
		}
	}
}

func FuzzCompare(f *testing.F) {
	all := naiveComparers()
	for i, n := range all {
		want, got := similarTexts(rand.New(rand.NewPCG(2, uint64(i))), n.Rules, 60, i%2)
		f.Add(want, got, uint8(i), uint8(i))
	}
	f.Fuzz(func(t *testing.T, want, got string, rules, readSize uint8) {
		all[int(rules)%len(all)].verify(t, want, got, int(readSize)+1)
	})
}
