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
		wantSize, gotSize := c.rules.equalStarts(want[:size], got[:size])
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
// It compares words, and looks at single bytes only where white space differs.
func (r Rules) equalStarts(want, got []byte) (i, j int) {
	i = commonPrefix(want, got, r.IgnoreCase)
	j = i
	for r.Mode != Exact {
		i, j = skipEqualWords(want, got, i, j, r.IgnoreCase)
		if i+wordSize >= len(want) || j+wordSize >= len(got) {
			break
		}
		nextI, wantNewlines := skipSpace(want, i)
		nextJ, gotNewlines := skipSpace(got, j)
		// White space in only one of them must lengthen a gap, not split a token.
		inBoth, inEither := nextI > i && nextJ > j, nextI > i || nextJ > j
		if !inBoth && (!inEither || !isSpace(want[i-1])) || r.Mode == Lines && wantNewlines != gotNewlines {
			break
		}
		i, j = nextI, nextJ
	}
	return i, j
}

// skipEqualWords advances i and j to a difference, or to the last word of
// either text. It also steps over a space or CR before a newline of got's: the
// commonest difference by far, and one that may come every few bytes.
func skipEqualWords(want, got []byte, i, j int, ignoreCase bool) (int, int) {
	for i+wordSize < len(want) && j+wordSize < len(got) {
		d := differingBits(load(want, i), load(got, j), ignoreCase)
		if d == 0 {
			i, j = i+wordSize, j+wordSize
			continue
		}
		i, j = i+firstByte(d), j+firstByte(d)
		if want[i] != '\n' || got[j+1] != '\n' || got[j] != ' ' && got[j] != '\r' {
			break
		}
		i, j = i+1, j+2
	}
	return i, j
}

func skipSpace(b []byte, i int) (next, newlines int) {
	for ; uint(i) < uint(len(b)) && isSpace(b[i]); i++ {
		if b[i] == '\n' {
			newlines++
		}
	}
	return i, newlines
}

func lastTokenStart(b []byte) int {
	for i := len(b) - 1; i > 0; i-- {
		if isSpace(b[i-1]) && !isSpace(b[i]) {
			return i
		}
	}
	return 0
}
