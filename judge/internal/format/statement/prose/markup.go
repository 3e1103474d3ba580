package prose

import (
	"cmp"
	"html"
	"regexp"
	"strings"
)

// markMarkup marks the formulas and quoted words that Markdown or TeX sets apart, and removes the rest of the markup.
// Headings and lists end up as in Markdown.
func markMarkup(source string) string {
	source = strings.NewReplacer("\u200b", "", `\$`, "＄", "Σ", "∑").Replace(html.UnescapeString(source))
	if regexp.MustCompile(`\\(begin\{(document|problem|itemize)\}|(sub)?section|problemname|InputFile)`).MatchString(source) {
		// Only in a TeX file does % start a comment, and ` a quotation.
		source = NewRewriter([][2]string{{`(?m)^ *%.*\n`, ""}, {`(?m)([^\\])%.*$`, "$1"}, {"``?([^`']+)''?", `"$1"`}}).Apply(source)
	}
	block := regexp.MustCompile("(?ms)^ *```.*?^ *```|\\\\begin\\{verbatim\\}.*?\\\\end\\{verbatim\\}")
	source = markSpans(block.ReplaceAllStringFunc(source, blockAsList))
	return markQuotations(NewRewriter([][2]string{
		// The HTML that Markdown allows.
		{`<!--(?s:.*?)-->|</?(b|i|em|strong|u|p|ul|ol|span|br|var|li)( [^<>]*)?/?>`, ""},
		{`<sup>(.*?)</sup>`, "^{$1}"},
		{`<sub>(.*?)</sub>`, "_{$1}"},
		{`<h\d>(.*?)</h\d>`, "\n\n# $1\n\n"},

		// TeX, with the headings of Kattis and Polygon.
		{`\\(?:sub)*(?:section|paragraph)\*?\{(.*?)\}|\\begin\{(Input|Output)\}`, "\n\n# $1$2\n\n"},
		{`\\(Input|Output)File|\\(Examples?|Notes?|Scoring|Constraints)\b`, "\n\n# $1$2\n\n"},
		{`\\item\b`, "\n- "},
		{`\\(begin|end)\{\w+\*?\}(\{[^{}]*\})*|\\\\`, "\n\n"},
		{`\\(?:emph|textbf|textit|underline|bf|it)\{([^{}]*)\}`, "$1"},
		{`~`, " "},

		// Markdown's links, emphasis and escapes. Between digits, ** is a power.
		{`!?\[([^\[\]]*)\]\([^()\s]*[/.#][^()\s]*\)`, "$1"},
		{`(\d)(?:\*\*| \*\* )(\d)`, "$1^$2"},
		{`\*\*|\b__|__\b`, ""},
		{`(^|[\s(])[*_]([\pL\d⟦][^*_\n]*)[*_]([\s).,:;]|$)`, "$1$2$3"},
		{`\\([_*#%&.|\[\]-])`, "$1"},

		// Every kind of dash, but not the rule of a table.
		{`([^-|:\n])(?: *---? +| *--- *| *[—―] *| – )([^-|:\n])`, "$1 — $2"},
	}).Apply(source))
}

// markQuotations marks the words in quotes, such as 'a' and "YES". A sign in quotes is a word even if it was set as a formula.
func markQuotations(text string) string {
	text = NewRewriter([][2]string{{`["']+(⟪[^⟫]*⟫)["']+`, "$1"}, {`["']⟦(\S)⟧["']`, "⟪$1⟫"}}).Apply(text)
	markedOrQuoted := regexp.MustCompile(`⟦[^⟧]*⟧|⟪[^⟫]*⟫|\B'[^\s⟦⟪][^\s'⟦⟪]*?'\B|"[^\s"⟦⟪]+"`)
	return markedOrQuoted.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] != '"' && match[0] != '\'' {
			return match
		}
		return "⟪" + match[1:len(match)-1] + "⟫"
	})
}

// blockAsList makes each line of a block of code an item of a list, so that the lines stay apart.
func blockAsList(block string) string {
	lines := strings.Split(block, "\n")
	return "\n\n- " + strings.Join(lines[min(1, len(lines)-1):len(lines)-1], "\n- ") + "\n\n"
}

// markSpans marks TeX formulas and spans of code. Both are found in one pass, since either may hold the other's signs.
func markSpans(source string) string {
	const inside = `((?:[^$\n]|\n[^$\n])+?\n?)`
	span := regexp.MustCompile("`([^`\n]+)`" + `|\\(?:texttt|t|tt)\{([^{}]*)\}|\\verb\W(\S+?)[|+!]` +
		`|\${6}` + inside + `\${6}|\${3}` + inside + `\${3}|\$\$\n?` + inside + `\$\$|\$` + inside + `\$|\\\(` + inside + `\\\)|\\\[` + inside + `\\\]`)
	typewritten := regexp.MustCompile(`^(?:\\(?:texttt|mathtt|tt|t)\{([^{}]*)\}|\\verb\W(\S+)\W)$`)
	stressed := regexp.MustCompile(`^\\text(?:bf|it)?\{([a-z ]{3,})\}$`)
	ordinal := regexp.MustCompile(`^(\w)\^\{?(?:\\\w+\{)?th\}*$`)
	// A writer who has no TeX sets formulas as code.
	codeIsFormula := !regexp.MustCompile(`\$[^$\n]+\$|\\\(`).MatchString(source)
	formulaLike := regexp.MustCompile(`^[-(|]*[\pL\d]`)
	quoted := func(word string) string {
		if len(word) > 2 {
			word = strings.Trim(word, `"'`)
		}
		return "⟪" + strings.TrimPrefix(word, `\`) + "⟫"
	}
	return span.ReplaceAllStringFunc(source, func(match string) string {
		groups := span.FindStringSubmatch(match)
		code, formula := cmp.Or(groups[1:4]...), strings.Join(strings.Fields(cmp.Or(groups[4:]...)), " ")
		switch {
		case codeIsFormula && formulaLike.MatchString(code):
			return "⟦" + code + "⟧"
		case code != "":
			return quoted(code)
		case typewritten.MatchString(formula):
			return quoted(typewritten.ReplaceAllString(formula, "$1$2"))
		case stressed.MatchString(formula):
			return stressed.ReplaceAllString(formula, "$1")
		case ordinal.MatchString(formula):
			return ordinal.ReplaceAllString(formula, "⟦$1⟧-th")
		case formula == "-" || formula == "":
			return "—"
		}
		return "⟦" + formula + "⟧"
	})
}
