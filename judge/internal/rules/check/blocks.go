package check

// Blocks start small and double in size, so that little work is wasted if a difference is near.
const (
	minBlock = 64
	maxBlock = 8 << 10
)

// skipEqualBlocks quickly skips text that is the same, apart from the white space and letter case that the rules
// ignore. It stops before anything else, which nextDifference then decides. Before and after the call, both texts are
// at the start of a token, unless one has ended.
func (c *comparer) skipEqualBlocks() {
	for size := minBlock; ; size = min(2*size, maxBlock) {
		want, got := c.want.peek(size), c.got.peek(size)
		size = min(len(want), len(got))
		wantSize, gotSize := c.rules.matchingPrefixes(want[:size], got[:size])
		// The last token may go on beyond the equal part.
		wantSize, gotSize = lastTokenStart(want[:wantSize]), lastTokenStart(got[:gotSize])
		c.want.skip(wantSize)
		c.got.skip(gotSize)
		if max(wantSize, gotSize) <= size/2 {
			return
		}
	}
}

// matchingPrefixes returns lengths i and j for which want[:i] matches got[:j]. It compares eight bytes at a time (see
// words.go), and looks at single bytes only where white space differs.
func (r Rules) matchingPrefixes(want, got []byte) (i, j int) {
	i = commonPrefix(want, got, r.IgnoreCase)
	j = i
	for r.Mode != Exact {
		i, j = skipEqualWords(want, got, i, j, r.IgnoreCase)
		if i+wordSize >= len(want) || j+wordSize >= len(got) {
			break
		}
		nextI, wantNewlines := scanSpace(want, i)
		nextJ, gotNewlines := scanSpace(got, j)
		// White space in only one text may widen a gap ("1 2" and "1  2"), but not split a token ("12" and "1 2").
		inBoth, inEither := nextI > i && nextJ > j, nextI > i || nextJ > j
		sameTokens := inBoth || inEither && isSpace(want[i-1])
		if !sameTokens || r.Mode == Lines && wantNewlines != gotNewlines {
			break
		}
		i, j = nextI, nextJ
	}
	return i, j
}

// skipEqualWords advances i and j to a difference, or to the last eight bytes of either text. It also skips a space or
// a CR that got has before a newline, because that difference is very common and may occur on every line.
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

// scanSpace returns the end of the white space that starts at b[i], and the number of newlines in it.
func scanSpace(b []byte, i int) (next, newlines int) {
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
