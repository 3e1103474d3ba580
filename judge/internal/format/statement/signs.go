package statement

import "regexp"

// signs tell whether the words that nothing has read may matter.
type signs struct {
	remark      *regexp.Regexp // a sentence that explains the input or announces its parts
	restriction *regexp.Regexp // a word that restricts the input, unless its sentence describes a line
	property    *regexp.Regexp // one that does so in any sentence
	sequel      *regexp.Regexp // an unread "and ..." after a part that was read
	meaning     *regexp.Regexp // the part of a declaration that says what the values stand for
	lineCount   *regexp.Regexp // the "exactly two lines" that only looks like a restriction
	aboutAnswer *regexp.Regexp
}

func newSigns() signs {
	return signs{
		remark: compile(`^(?:if|otherwise|here|where|let|note|see|for example|it is the|input is given|print|output|find|use|read|be careful)\b|^[^a-z]*$` +
			`|^(?:the )?{term}(?:-?th [\w ]+?)? (?:is the|denotes|represents|describes)\b|\bseparated\b|\bnewline|⟦1⟧-(?:indexed|based)|counted from ⟦1⟧` +
			`|{case}\b.*\b(?:follow|describ|description|given|lines?\b|consists? of|is as)` +
			`|(?:follow|describ|description|multiple|several|more|lines?\b|independent).*{case}\b` +
			`|\b(?:time|memory) limit|\bnumbered\b|direction(?:al)?\b|\bdenoted by\b|{number} lines|\bformat\b`),
		restriction: compile(`\b(?:at (?:least|most)|exactly|exceed|distinct|different|unique|only|no|not contain|never|cannot|prime|must|is always)\b`),
		property: compile(`\b(?:(?:co-?)?primes?|divides|divisible|multiples? of|powers? of|perfect square|palindrom\w+|bipartite|acyclic|except` +
			`|(?:balanced|regular|correct|valid) (?:bracket|parenthes)\w*|(?:is|are|both) (?:not )?(?:an? )?(?:even|odd|sorted|permutation|distinct|unique)` +
			`|(?:no \w+|(?:exactly|at least|at most) \w+) of (?:which|them)|first (?:{term}|\w+) {words}letters|(?:starts|begins|ends) with ⟪\w)\b`),
		sequel:      compile(`…(?:,? and|; but) (?:[^…⟦]|{formula})*\b[a-z]{4}(?:[^…⟦]|{formula})*$`),
		meaning:     compile(`(?: — | - |\b(?:denot|represent|describ|indicat)\w+ )(?:{term}|[^(⟦])*`),
		lineCount:   compile(`(?:exactly|only) {number} lines?\b`),
		aboutAnswer: compile(`\b(?:exists?|possible|answer|solution)\b`),
	}
}

// restricts reports whether the unread words of a sentence seem to restrict the input.
func (g signs) restricts(s *sentence, unread string) bool {
	if s.describesLines || g.lineCount.MatchString(unread) {
		return g.property.MatchString(g.meaning.ReplaceAllString(unread, ""))
	}
	return g.property.MatchString(unread) || g.restriction.MatchString(unread) || g.sequel.MatchString(unread)
}
