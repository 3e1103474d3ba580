package verdict

import "strings"

// Dialogue is the end of what a program and its interactor said to each other. The zero Dialogue was not recorded.
type Dialogue struct {
	// Lines are escaped and short, and each begins with its speaker or is a remark in brackets. Each ends with a newline.
	Lines   string
	Earlier int // how many lines came before them
}

// Last returns d with at most n lines.
func (d Dialogue) Last(n int) Dialogue {
	for strings.Count(d.Lines, "\n") > max(n, 0) {
		_, d.Lines, _ = strings.Cut(d.Lines, "\n")
		d.Earlier++
	}
	return d
}
