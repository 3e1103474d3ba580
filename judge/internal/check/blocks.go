package check

// Blocks start small and double, so that one wasted on a nearby difference
// costs little.
const (
	minBlock = 64
	maxBlock = 8 << 10
)

// passEqualBlocks skips text that is the same but for the white space and the
// letter case that the rules ignore. It leaves every doubt to find. Both texts
// are at the start of a token before and after, unless one has ended.
func (c *comparer) passEqualBlocks() {
	for size := minBlock; ; size = min(2*size, maxBlock) {
		want, got := c.want.peek(size), c.got.peek(size)
		if len(want) < size || len(got) < size {
			size = min(len(want), len(got))
		}
		wantSize, gotSize := c.equalStarts(want[:size], got[:size])
		// The last token may go on beyond the equal part.
		wantSize, gotSize = lastTokenStart(want[:wantSize]), lastTokenStart(got[:gotSize])
		c.tokens += countTokens(want[:wantSize])
		c.want.pass(wantSize)
		c.got.pass(gotSize)
		if max(wantSize, gotSize) <= size/2 {
			return
		}
	}
}

// equalStarts returns the lengths of a start of want and one of got that match.
func (c *comparer) equalStarts(want, got []byte) (wantSize, gotSize int) {
	n := commonPrefix(want, got, c.rules.IgnoreCase)
	if n > len(want)/2 || c.rules.Mode == Exact {
		return n, n
	}
	keepLines := c.rules.Mode == Lines
	a, b := c.squeezedWant[:], c.squeezedGot[:]
	// An output tends to have more spare white space than the expected one,
	// so it goes first and sets the length.
	gotN, gotSize := squeeze(b[:len(got)], got, keepLines)
	wantN, wantSize := squeeze(a[:gotN], want, keepLines)
	n = commonPrefix(a[:wantN], b[:wantN], c.rules.IgnoreCase)
	if n < wantN {
		_, wantSize = squeeze(a[:n], want, keepLines)
	}
	if n < gotN {
		_, gotSize = squeeze(b[:n], got, keepLines)
	}
	return wantSize, gotSize
}

func lastTokenStart(b []byte) int {
	for i := len(b) - 1; i > 0; i-- {
		if isSpace(b[i-1]) && !isSpace(b[i]) {
			return i
		}
	}
	return 0
}
