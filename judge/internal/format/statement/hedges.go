package statement

import (
	"regexp"
	"strings"
)

// A hedgeReader sets aside the parts of a sentence in which a stock phrase or a comparison would not mean what it
// usually does, such as "if k = 2, then n is even". It goes first, so that no other reader sees those.
type hedgeReader struct {
	*reader
	hedge, premise *regexp.Regexp
}

func newHedgeReader(r *reader) *hedgeReader {
	const (
		toClauseEnd = `(?:{formula}|[^;)⟦])*`
		toNextComma = `(?:{term}|[^,;()⟦])*`
		claim       = `(?:{comparison}|{terms} (?:is|are) [\w ]+)`
	)
	hedges := []string{
		// It holds only at times.
		`\b(?:if|when|whenever|unless|otherwise)\b` + toClauseEnd,
		claim + `,? or ` + claim,
		`(?:sorted )?in (?:increasing|ascending) or (?:decreasing|descending)`,
		`(?:{at most}|exactly) (?:{term}|{number}) {case}` + toClauseEnd,
		// It holds only of some values.
		`(?:^|that |for )(?:some|(?:at least|at most|exactly) one(?: of)?(?: the)?|there (?:is|exists) (?:an? |some )?(?:index )?) ?⟦` + toClauseEnd,
		`\bthe (?:first|last) {term} (?:elements|values|numbers|integers) (?:are|is|do|does)\b` + toNextComma,
		// It is about something that is made from the values, or says more than the phrase.
		`\b(?:(?:product|difference|gcd|xor|average|distance) (?:of|between)|number of {distinct}|sum of any) {words}{term}` + toNextComma,
		`\bsorted by\b|strongly connected`,
		// It is denied.
		`(?:\bnot|n't|\bnever) (?:be )?(?:an? )?(?:sorted|permutation|tree|connected|(?:all )?{distinct})`,
	}
	return &hedgeReader{reader: r, hedge: compile(strings.Join(hedges, "|")), premise: compile(`\b(?:if|when) (?:{formula}|[^,⟦])*?(?:,| then\b|$)`)}
}

func (r *hedgeReader) read() {
	r.rest = r.hedge.ReplaceAllStringFunc(r.rest, func(part string) string {
		if strings.HasPrefix(r.rest, part) { // the premise of "If t = 1, the row is an update" restricts nothing
			part = r.premise.ReplaceAllString(part, "")
		}
		r.hedged += part + " "
		return ";"
	})
}
