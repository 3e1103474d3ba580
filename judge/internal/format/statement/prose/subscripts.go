package prose

import (
	"regexp"
	"slices"
	"strings"
)

// restoreSubscripts writes every subscript with an underscore. Copying from a browser turns a_i into ai, so a name
// that ends in i or j, or that is listed as in "a1, ..., an", is taken for an element.
func restoreSubscripts(sentences []Sentence) {
	formula := regexp.MustCompile(`⟦[^⟧\\]*⟧`) // one with a TeX command has lost nothing
	lowered := regexp.MustCompile(`[ᵢⱼₙ₀-₉]+`)
	element := regexp.MustCompile(`\b([a-hk-zA-Z])(?:i|j|ij)\b|\b([a-zA-Z]{1,4})[012],[^⟧]*(?:\.\.|…|⋯)`)
	var arrays []string
	for i, s := range sentences {
		sentences[i].Text = lowered.ReplaceAllStringFunc(s.Text, func(letters string) string { return "_{" + compatibilityForm(letters) + "}" })
		for _, f := range formula.FindAllString(sentences[i].Text, -1) {
			for _, match := range element.FindAllStringSubmatch(f, -1) {
				arrays = append(arrays, match[1]+match[2])
			}
		}
	}
	if arrays == nil {
		return
	}
	slices.Sort(arrays)
	const position = `(?:\d+|[a-zA-Z])`
	// The ai+1 of "ai<ai+1" is the next element, and the an−1 that ends a list is the last.
	name := `\b(` + strings.Join(slices.Compact(arrays), "|") + `)`
	rewrites := NewRewriter([][2]string{
		{name + `(i,?j|i,` + position + `|` + position + `)\b`, "${1}_{$2}"},
		{`(_\{i\}.*_\{i|(?:\.\.|…|⋯)[, ]*\w+_\{\w)\}([-−+]1)\b`, "$1$2}"},
	})
	for i, s := range sentences {
		sentences[i].Text = formula.ReplaceAllStringFunc(s.Text, rewrites.Apply)
	}
}
