package prose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxFormulaBytes bounds the search for a formula's second copy.
const maxFormulaBytes = 200

// removeEchoes undoes what copying from a browser does to formulas. A page holds each one in several forms, for
// the eye and for a screen reader, and the copy has them all. So 1 ≤ n may arrive as "1≤n1≤n", as "1≤n1 \le n1≤n",
// or as the lines "1", "≤", "n" and "1≤n". It leaves other text as it is.
func removeEchoes(source string) string {
	if regexp.MustCompile("(?m)^[≤<\u200b]$|10 \n\\d+\n ").MatchString(source) {
		// A lowered or raised part is on a line of its own. A lowered one is followed by a space of no width.
		source = NewRewriter([][2]string{{" \n(\\S+)\n\u200b\n ?", "_{$1}"}, {`(\S) \n(\S+)\n `, "$1^{$2}"}}).Apply(source)
		// Each formula starts a new line, after the space that came before it.
		return NewRewriter([][2]string{{` \n([^\n])`, " $1"}}).Apply(removeStackedCopies(source))
	}
	command := regexp.MustCompile(`\\(min|max)|\\[a-zA-Z]+`)
	var out strings.Builder
	foundComparison := false
	for rest := source; rest != ""; {
		formula, size := echoAt(rest, command)
		if size > 0 {
			out.WriteString(formula)
			foundComparison = foundComparison || strings.ContainsAny(rest[:size], "≤<")
		} else {
			_, first := utf8.DecodeRuneInString(rest)
			size = max(first, len(rest)-len(strings.TrimLeftFunc(rest, isAlphanumeric)))
			out.WriteString(rest[:size])
		}
		rest = rest[size:]
	}
	if !foundComparison { // so the likes of 11 and 1010 were honest numbers
		return source
	}
	return out.String()
}

// echoAt returns the best form of the repeated formula that text starts with, and the size of all its copies, or 0.
func echoAt(text string, command *regexp.Regexp) (formula string, size int) {
	line, _, _ := strings.Cut(text[:min(len(text), 4*maxFormulaBytes)], "\n")
	longest := min(strings.IndexAny(line+" ", ` \`), maxFormulaBytes) // the drawn form has no space and no TeX
	firstLetter := strings.IndexFunc(line, isAlphanumeric)
	for n := longest; n > firstLetter && firstLetter >= 0; n-- {
		drawn := line[:n]
		between, after, found := strings.Cut(line[n:], drawn)
		// A short formula is its own TeX, so it may be there three times over.
		if between == "" && strings.HasPrefix(after, drawn) {
			between, after = drawn, after[n:]
		}
		next, _ := utf8.DecodeRuneInString(after)
		switch {
		case !found || isAlphanumeric(next):
		case between == "":
			return drawn, 2 * n
		case skeleton(command.ReplaceAllString(between, "$1")) == skeleton(drawn):
			return "$" + between + "$", len(line) - len(after)
		}
	}
	return "", 0
}

// removeStackedCopies removes each run of short lines that spells the formula which the next line starts with.
func removeStackedCopies(source string) string {
	sign := regexp.MustCompile(`^(?:[\d.,]+|min|max|.{1,2})$`)
	lines := strings.Split(source, "\n")
	var out strings.Builder
	for i := 0; i < len(lines); i++ {
		stacked, copyAt, size := "", i, 0
		for j := i; j+1 < len(lines) && sign.MatchString(lines[j]) && len(stacked) < maxFormulaBytes; j++ {
			stacked += lines[j]
			if n := spelledPrefix(lines[j+1], stacked); n > 0 {
				copyAt, size = j+1, n
			}
		}
		if size == 0 {
			out.WriteString("\n" + lines[i])
			continue
		}
		if !strings.HasSuffix(out.String(), " ") && !strings.HasSuffix(out.String(), "(") {
			out.WriteString("\n")
		}
		out.WriteString("$" + lines[copyAt][:size] + "$" + lines[copyAt][size:])
		i = copyAt
	}
	return out.String()
}

// spelledPrefix returns the size of the start of line that is signs, apart from spaces and the marks of scripts, or 0.
func spelledPrefix(line, signs string) int {
	ignored := func(r rune) bool { return strings.ContainsRune(" _^{}", r) || unicode.Is(unicode.Cf, r) }
	rest := line
	for _, want := range signs {
		if ignored(want) {
			continue
		}
		after, found := strings.CutPrefix(strings.TrimLeftFunc(rest, ignored), string(want))
		if !found {
			return 0
		}
		rest = after
	}
	return len(line) - len(strings.TrimPrefix(rest, "}"))
}

// skeleton returns the letters and digits of a formula, which all its forms share.
func skeleton(formula string) string {
	return strings.Join(strings.FieldsFunc(formula, func(r rune) bool { return !isAlphanumeric(r) }), "")
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
