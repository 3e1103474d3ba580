// Package prose turns a problem's statement, in whatever markup, into plain sentences.
//
// The statement may be Markdown, TeX, a saved web page, or text copied from a browser. Each of these
//
//	The first line holds $n$ ($1 \le n \le 10^5$), and a `#` or a `.`.
//	<p>The first line holds <i>n</i> (1 ≤ <i>n</i> ≤ 10<sup>5</sup>), and a <tt>#</tt> or a <tt>.</tt>.
//	The first line holds nn (1≤n≤1051≤n≤105), and a '#' or a '.'.
//
// becomes a [Sentence] in which formulas and quoted words are marked, so that a pattern can tell them from English:
//
//	The first line holds ⟦n⟧ (⟦1≤n≤10^5⟧), and a ⟪#⟫ or a ⟪.⟫.
//
// The signs within a formula keep their spelling. Package syntax knows what they mean.
package prose

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cpjudge/judge/internal/base/text"
)

// Sentence is a sentence of a statement, or an item of a list.
type Sentence struct {
	Section Section
	Text    string // with ⟦formulas⟧ and ⟪quoted words⟫
	// Powers lists the numbers in it that were taken for powers whose exponents a browser had lowered.
	Powers []Power
}

// String returns the sentence without its marks.
func (s Sentence) String() string {
	return strings.NewReplacer("⟦", "", "⟧", "", "⟪", `"`, "⟫", `"`).Replace(s.Text)
}

// These bound the work. The longest real statements are a quarter as long.
const (
	MaxBytes         = 32 << 10 // of a statement, without its HTML and embedded pictures
	maxSentences     = 500
	maxSentenceBytes = 2000
)

// Sentences returns the sentences that may be about the input, and reports whether the limits let it read them all.
func Sentences(statement []byte) (sentences []Sentence, isWhole bool) {
	return readSentences(statement, hasGuarantee)
}

// AllSentences is Sentences with those about the output too. They count as part of the legend.
func AllSentences(statement []byte) []Sentence {
	sentences, _ := readSentences(statement, func(string) bool { return true })
	return sentences
}

// readSentences takes from the section Other only the text for which keepsOther is true.
func readSentences(statement []byte, keepsOther func(text string) bool) (sentences []Sentence, isWhole bool) {
	source := strings.Map(plainRune, string(text.CleanBytes(statement)))
	if isHTML(source) {
		source = regexp.MustCompile(`\n\s*\n`).ReplaceAllString(htmlToMarkdown(source), "\n\n")
	}
	source = regexp.MustCompile(`\(data:[^()\s]*\)`).ReplaceAllString(source, "")
	isWhole = len(source) <= MaxBytes
	paragraphs := splitParagraphs(markMarkup(removeEchoes(shorten(source, MaxBytes))))
	finder, powers := newFormulaFinder(paragraphs), newPowerRestorer(paragraphs)
	end := regexp.MustCompile(`⟦[^⟧]*⟧|⟪[^⟫]*⟫|(?i:\b(?:i\.e|e\.g|etc)\.)|[.!?]+\s`)
	someTests := regexp.MustCompile(`(?i)\bsub-?task|\b\d\d?⟧? ?\\?%⟧? of|\b(?:for|worth|gets?|earns?) ⟦\d\d?⟧ points|\btests ⟦\d+[-–]\d`)
	for _, p := range paragraphs {
		if p.section == Other && !keepsOther(p.text) {
			continue
		}
		for _, marked := range splitSentences(finder.mark(p.text), end) {
			section := p.section
			switch {
			case section == Other && !keepsOther(marked):
				continue
			case someTests.MatchString(marked):
				section = Subtasks
			case section == Other: // it counts as a guarantee in the legend does
				section = Legend
			}
			if len(marked) > maxSentenceBytes || len(sentences) == maxSentences {
				isWhole = false
				continue
			}
			sentences = append(sentences, powers.restore(Sentence{Section: section, Text: marked}))
		}
	}
	restoreSubscripts(sentences)
	return sentences, isWhole
}

// hasGuarantee reports whether a text may promise something about the input, as it can even in the output or a note.
func hasGuarantee(text string) bool { return strings.Contains(text, "guaranteed") }

// shorten drops the lines of a text that do not fit in size bytes.
func shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return text[:strings.LastIndexByte(text[:size], '\n')+1]
}

// plainRune replaces the characters that only look different, and drops those that this package uses as marks.
func plainRune(r rune) rune {
	const planckConstant = 'ℎ' // stands in for the italic h, which the block of mathematical letters lacks
	switch {
	case strings.ContainsRune("⟦⟧⟪⟫", r):
		return -1
	case r == '’' || r == '‘':
		return '\''
	case r == '“' || r == '”':
		return '"'
	case r != '\n' && unicode.IsSpace(r):
		return ' '
	case r == planckConstant || '𝐀' <= r && r <= '𝟿':
		return []rune(compatibilityForm(string(r)))[0]
	}
	return r
}

// compatibilityForm turns lowered and italic letters into ordinary ones.
func compatibilityForm(letters string) string { return norm.NFKC.String(letters) }

// splitSentences cuts a paragraph where end matches a full stop. Its other matches are the places that hide one.
func splitSentences(paragraph string, end *regexp.Regexp) []string {
	var sentences []string
	start := 0
	cut := func(at int) {
		if words := strings.Fields(paragraph[start:at]); len(words) > 0 {
			sentences = append(sentences, strings.Join(words, " "))
		}
		start = at
	}
	for _, match := range end.FindAllStringIndex(paragraph, -1) {
		if strings.ContainsRune(".!?", rune(paragraph[match[0]])) {
			cut(match[1])
		}
	}
	cut(len(paragraph))
	return sentences
}
