package gather

import (
	"iter"
	"regexp"
)

// maxNesting is how many open braces a scan keeps track of.
const maxNesting = 256

// match is a match in masked text, read from the original.
type match struct {
	source []byte
	bounds []int
}

func (m match) group(n int) string {
	if m.bounds[2*n] < 0 {
		return ""
	}
	return string(m.source[m.bounds[2*n]:m.bounds[2*n+1]])
}

// matches finds pattern in masked, one match at a time so that memory does not
// grow with their number. The pattern must not match the empty string.
func matches(pattern *regexp.Regexp, source, masked []byte) iter.Seq[match] {
	return func(yield func(match) bool) {
		for {
			bounds := pattern.FindSubmatchIndex(masked)
			if bounds == nil || !yield(match{source, bounds}) {
				return
			}
			source, masked = source[bounds[1]:], masked[bounds[1]:]
		}
	}
}
