package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Section is a part of a statement.
type Section uint8

// The sections. A statement with no heading for its input counts as Input up to its first other heading.
const (
	Legend Section = iota
	Input
	Constraints
	Other // the output, subtasks, examples and notes
)

type paragraph struct {
	section Section
	text    string
}

// A heading is a title that starts a section, and what kind of line it may stand on.
type heading struct {
	section Section
	line    *regexp.Regexp // its last group is any text that follows the title on the same line
}

func headings() []heading {
	title := func(section Section, words string) heading {
		return heading{section, regexp.MustCompile(`(?i)^(?:#+ *)?(?:` + words + `) *(?:[:.] *(.*))?$`)}
	}
	return []heading{
		title(Input, `(?:the )?input(?: (?:format|specifications?|description|data))?|format of (?:the )?input`),
		title(Constraints, `(?:input )?(?:constraints?|limits|restrictions|bounds)`),
		title(Legend, `(?:problem )?(?:statement|description)|problem|task|legend`),
		title(Other, `(?:the )?output(?: (?:format|specifications?|description|data))?|(?:sub-?tasks?|test set)\b[^:]{0,30}|scoring|grading`+
			`|(?:samples?|examples?)(?: (?:input|output|test|case)s?)* ?#?\d*|notes?|explanations?|interaction|inputcopy`),
	}
}

// splitParagraphs cuts Markdown into paragraphs and items of lists, and tells the section of each.
func splitParagraphs(markdown string) []paragraph {
	// A judge's page names its streams above the legend, in words that look like headings.
	markdown = regexp.MustCompile(`(?im)^[# ]*(input|output)[:\s]*(standard (input|output)|stdin|stdout|\w+\.(txt|in|out)) *$`).ReplaceAllString(markdown, "")
	bullet := regexp.MustCompile(`^ *(?:[-*+•]|\d+[.)]) +`)
	dashAfterFormula := regexp.MustCompile(`^ - [a-z]`)
	rule := regexp.MustCompile(`^[-=|:; ]*$`)
	subtaskTable := regexp.MustCompile(`(?i)[|&].*\b(points|score|subtask|group)\b|\b(points|score|subtask|group)\b.*[|&]`)
	titles := headings()

	var paragraphs []paragraph
	var seen []Section
	section, previous := Legend, "" // previous is the line before, or "" if a paragraph ended with it
	for line := range strings.Lines(markdown) {
		line = strings.TrimRight(line, " \n")
		isItem := (bullet.MatchString(line) || strings.HasPrefix(line, "| ")) && (previous == "" || !dashAfterFormula.MatchString(line))
		if isItem {
			line = bullet.ReplaceAllString(line, "")
		}
		title := slices.IndexFunc(titles, func(h heading) bool { return h.line.MatchString(strings.TrimSpace(line)) })
		isRemark := strings.HasPrefix(strings.ToLower(line), "note: ")
		switch {
		case title >= 0 && !isRemark && (previous == "" || line != strings.ToLower(line) || !isWrapped(previous, line, section)):
			section = titles[title].section
			if section != Constraints && slices.Contains(seen, section) { // such as the Input of an example
				section = Other
			}
			seen = append(seen, section)
			line, previous = titles[title].line.FindStringSubmatch(strings.TrimSpace(line))[1], ""
		case strings.HasPrefix(line, "#") && section != Legend, isItem && subtaskTable.MatchString(line) && strings.Count(line, " | ") > 0:
			section = Other
		}
		if strings.HasPrefix(line, "| ") {
			line = strings.ReplaceAll(strings.Trim(line, "| "), " | ", "; ")
		}
		switch {
		case rule.MatchString(line):
			if strings.Contains(line, ";") && previous != "" { // the line above was the head of a table
				paragraphs = paragraphs[:len(paragraphs)-1]
			}
			line = ""
		case previous != "" && !isItem && isWrapped(previous, line, section):
			paragraphs[len(paragraphs)-1].text += " " + line
		default:
			paragraphs = append(paragraphs, paragraph{section, line})
		}
		previous = line
	}
	for i, p := range paragraphs {
		if p.section == Legend && !slices.Contains(seen, Input) {
			paragraphs[i].section = Input
		}
	}
	return paragraphs
}

// isWrapped reports whether next goes on with the sentence on line. Text from a browser has no blank
// lines between its paragraphs, and breaks a line after each formula, so the break alone does not tell.
func isWrapped(line, next string, section Section) bool {
	const wrappedLength = 60
	first, _ := utf8.DecodeRuneInString(next)
	last, _ := utf8.DecodeLastRuneInString(line)
	words := strings.Fields(line)
	lastWord := words[len(words)-1]
	endsInWord := len(lastWord) > 2 && !strings.ContainsFunc(lastWord[1:], func(r rune) bool { return !unicode.IsLower(r) })
	switch {
	case strings.HasPrefix(line, "#"), strings.ContainsRune(".!?", last) && first != ' ':
		return false
	case strings.ContainsRune(" ),.;:-—", first), strings.ContainsRune("(,≤<=", last):
		return true
	case strings.ContainsAny(next, "≤<") && !endsInWord && !strings.Contains(next, "("):
		return false // a list of constraints, one on each line
	}
	return len(line) >= wrappedLength && (section != Constraints || endsInWord && unicode.IsLower(first)) || unicode.IsLower(first) && endsInWord
}
