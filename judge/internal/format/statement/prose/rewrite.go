package prose

import "regexp"

// A rewrite replaces what a pattern matches.
type rewrite struct{ pattern, replacement string }

// A rewriter applies a list of rewrites, in order.
type rewriter struct {
	rewrites []rewrite
	patterns []*regexp.Regexp
}

func compileAll(rewrites []rewrite) rewriter {
	r := rewriter{rewrites: rewrites}
	for _, each := range rewrites {
		r.patterns = append(r.patterns, regexp.MustCompile(each.pattern))
	}
	return r
}

func (r rewriter) apply(text string) string {
	for i, pattern := range r.patterns {
		text = pattern.ReplaceAllString(text, r.rewrites[i].replacement)
	}
	return text
}
