package prose

import "regexp"

// A Rewriter replaces what some patterns match, one pattern after another.
type Rewriter struct {
	patterns     []*regexp.Regexp
	replacements []string
}

// NewRewriter takes pairs of a pattern and its replacement.
func NewRewriter(pairs [][2]string) Rewriter {
	var r Rewriter
	for _, pair := range pairs {
		r.patterns, r.replacements = append(r.patterns, regexp.MustCompile(pair[0])), append(r.replacements, pair[1])
	}
	return r
}

// Apply rewrites a text.
func (r Rewriter) Apply(text string) string {
	for i, pattern := range r.patterns {
		text = pattern.ReplaceAllString(text, r.replacements[i])
	}
	return text
}
