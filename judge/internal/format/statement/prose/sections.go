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
	Subtasks
	Other // the output, examples and notes
)

type paragraph struct {
	section Section
	text    string
}

// A heading is a line that starts a section.
type heading struct {
	section Section
	line    *regexp.Regexp // its group is any text that follows the title on the same line
}

func headings() []heading {
	const kind = `(?: (?:format|specifications?|description|data))?`
	title := func(section Section, words string) heading {
		return heading{section, regexp.MustCompile(`(?i)^ *(?:#+ *)?(?:` + words + `) *(?:[:.] *(.*))?$`)}
	}
	return []heading{
		title(Input, `(?:the )?input`+kind+`|format of (?:the )?input`),
		title(Constraints, `(?:input )?(?:constraints?|limits|restrictions|bounds|guarantees|assumptions)(?: and \w+)?`),
		title(Legend, `(?:problem )?(?:statement|description)|problem|task|legend`),
		title(Subtasks, `(?:sub-?tasks?|test set)\b[^:]{0,30}|scoring|grading`),
		title(Other, `(?:the )?output`+kind+
			`|(?:samples?|examples?)(?: (?:input|output|test|case)s?)* ?#?\d*|explanations?|interaction|inputcopy|notes?$`),
	}
}

// A splitter cuts Markdown into paragraphs, line by line. Each item of a list and row of a table is a paragraph.
type splitter struct {
	headings                              []heading
	bullet, dashAside, rule, subtaskTable *regexp.Regexp

	paragraphs []paragraph
	section    Section
	seen       []Section // those that have had a heading
	depth      int       // how many # the section's heading has
	previous   string    // the line before, or "" if a paragraph ended with it
}

func splitParagraphs(markdown string) []paragraph {
	s := &splitter{
		headings:     headings(),
		bullet:       regexp.MustCompile(`^ *(?:[-*+•]|\d+[.)]) +|^\| `),
		dashAside:    regexp.MustCompile(`^ - [a-z]`),
		rule:         regexp.MustCompile(`^[-=|: ]*$`),
		subtaskTable: regexp.MustCompile(`(?i)^\| .*\b(?:points|score|subtask|group)\b`),
	}
	// A judge's page names its streams above the legend, in words that look like headings.
	stream := regexp.MustCompile(`(?im)^[# ]*(input|output)[:\s]*(standard (input|output)|stdin|stdout|\w+\.(txt|in|out)) *$`)
	for line := range strings.Lines(stream.ReplaceAllString(markdown, "")) {
		s.add(strings.TrimRight(line, " \n"))
	}
	for i, p := range s.paragraphs {
		if p.section == Legend && !slices.Contains(s.seen, Input) {
			s.paragraphs[i].section = Input
		}
	}
	return s.paragraphs
}

func (s *splitter) add(line string) {
	if s.rule.MatchString(line) {
		if strings.Contains(line, "|") && s.previous != "" { // the line above was the head of a table
			s.paragraphs = s.paragraphs[:len(s.paragraphs)-1]
		}
		s.previous = ""
		return
	}
	if s.subtaskTable.MatchString(line) {
		s.section = Subtasks
	}
	if s.bullet.MatchString(line) && (s.previous == "" || !s.dashAside.MatchString(line)) {
		if strings.HasPrefix(line, "| ") {
			line = strings.ReplaceAll(strings.TrimRight(line, "| "), " | ", "; ")
		}
		line, s.previous = s.bullet.ReplaceAllString(line, ""), ""
	}
	switch line = s.afterHeading(line); {
	case line == "":
	case s.goesOn(line):
		s.paragraphs[len(s.paragraphs)-1].text += " " + line
	default:
		s.paragraphs = append(s.paragraphs, paragraph{s.section, line})
	}
	s.previous = line
}

// afterHeading enters the section that a line starts, if it starts one, and returns the rest of the line.
func (s *splitter) afterHeading(line string) string {
	i := slices.IndexFunc(s.headings, func(h heading) bool { return h.line.MatchString(line) })
	depth := len(line) - len(strings.TrimLeft(line, "#"))
	switch {
	case i < 0 && 0 < s.depth && s.depth < depth: // it heads a part of the section
		s.previous = ""
		return ""
	case i < 0 && depth > 0 && s.section != Legend:
		s.section = Other
		return line
	case i < 0, line == strings.ToLower(line) && s.goesOn(line): // a wrapped sentence may end in "input."
		return line
	}
	s.section, s.depth, s.previous = s.headings[i].section, depth, ""
	if (s.section == Legend || s.section == Input) && slices.Contains(s.seen, s.section) { // such as the Input of an example
		s.section = Other
	}
	s.seen = append(s.seen, s.section)
	return s.headings[i].line.FindStringSubmatch(line)[1]
}

// goesOn reports whether a line goes on with the sentence on the previous one. Text from a browser has no
// blank lines between its paragraphs, and breaks a line after each formula, so the break alone does not tell.
func (s *splitter) goesOn(line string) bool {
	const wrappedLength = 60
	words := strings.Fields(s.previous)
	if len(words) == 0 {
		return false
	}
	first, _ := utf8.DecodeRuneInString(line)
	last, _ := utf8.DecodeLastRuneInString(s.previous)
	lastWord := words[len(words)-1]
	endsInWord := len(lastWord) > 2 && !strings.ContainsFunc(lastWord[1:], func(r rune) bool { return !unicode.IsLower(r) })
	switch {
	case strings.HasPrefix(s.previous, "#"), strings.ContainsRune(".!?", last) && first != ' ', last == ';' && unicode.IsDigit(first):
		return false
	case strings.ContainsRune(" ),.;:-—", first), strings.ContainsRune("(,≤<=", last), endsInWord && unicode.IsLower(first):
		return true
	}
	isListed := s.section == Constraints || strings.ContainsAny(line, "≤<") && !endsInWord && !strings.Contains(line, "(")
	return !isListed && len(s.previous) >= wrappedLength
}
