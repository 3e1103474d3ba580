package statement

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
)

// A characterClass is a way to name some characters in words.
type characterClass struct {
	words      *regexp.Regexp
	characters string
}

// characterClasses lists the classes. Of those that overlap, the narrower comes first and hides the words of the wider.
func characterClasses() []characterClass {
	var classes []characterClass
	for _, class := range [][2]string{
		{`(?:lower|upper)(?:[ -]?case)? (?:and|or|and/or) (?:lower|upper)[ -]?case(?: \w+)? (?:letters?|characters?)`, "a-zA-Z"},
		{`(?:lower[ -]?case|small){words} (?:letters?|characters?|alphabets?)|lower[ -]?case`, "a-z"},
		{`(?:upper[ -]?case|capital){words} (?:letters?|characters?|alphabets?)|upper[ -]?case`, "A-Z"},
		{`(?:english|latin) (?:letters|alphabet)`, "a-zA-Z"},
		{`binary(?: digits)?|\bbits\b|bit ?string|zeroe?s (?:and|or) ones|ones (?:and|or) zeroe?s`, "01"},
		{`non-?zero digits`, "1-9"},
		{`\bdigits\b`, "0-9"},
		{`question marks?`, "?"},
		{`asterisks?`, "*"},
		{`bracket (?:sequence|string)|parenthes[ei]s`, "()"},
	} {
		classes = append(classes, characterClass{compile(strings.ReplaceAll(class[0], "{words} ", " {words}")), class[1]})
	}
	return classes
}

// An alphabetReader finds the characters of each string. They may be spread over several sentences, as in a list
// with an item for each kind of cell. So it collects them until they cover what the cases hold.
type alphabetReader struct {
	*reader
	classes                                 []characterClass
	span, listed, notListing, said, covered *regexp.Regexp

	collected map[string]string // by name
	settled   map[string]bool
}

func newAlphabetReader(r *reader) *alphabetReader {
	return &alphabetReader{
		reader:     r,
		classes:    characterClasses(),
		span:       compile(`(?:digits |letters )?(?:from |between )?[⟦⟪(](?P<from>\w)(?:[⟧⟫] ?(?:to|through|-|–|—|\.\.\.) ?[⟦⟪]| ?- ?)(?P<to>\w)[⟧⟫)]`),
		listed:     compile(`⟪(\S+?)⟫|⟦((?:\S, ?)*\S)⟧|⟦\S+ \\in \{([^⟧]*)\}⟧`),
		notListing: compile(`\b(?:at least|at most|exactly) (?:one|two)\b`),
		said:       compile(`\b(?:consist|contain|compos|made|character|letter|symbol|digit|only|either|each|string|is|are)`),
		covered:    compile(`\bonly\b|⟦[^⟧]*(?:\\in\b|=)[^⟧]*⟧`),
		collected:  map[string]string{},
		settled:    map[string]bool{},
	}
}

func isString(v *format.Var) bool { return v.Kind == format.String }

func (r *alphabetReader) read() {
	text := r.current.text
	targets := r.about(isString, text)
	if len(targets) == 0 || r.notListing.MatchString(text) {
		return
	}
	named, listed := r.charactersIn(text)
	if named+listed == "" || r.isStory() && !r.said.MatchString(text) {
		return
	}
	for _, v := range targets {
		if !r.settled[v.Name] {
			r.collected[v.Name] += named + listed
			r.settled[v.Name] = r.acceptAlphabet(v, r.collected[v.Name])
		} else if named == "" && !r.isStory() && !strings.Contains(r.collected[v.Name], "-") {
			r.widen(v, listed)
		} else if !r.isStory() && !r.current.describesLines && named+listed != r.collected[v.Name] {
			r.narrow(v, named+listed)
		}
	}
	r.rest = r.covered.ReplaceAllString(r.rest, "") + "…"
}

func (r *alphabetReader) acceptAlphabet(v *format.Var, characters string) bool {
	return r.acceptFirst(charsOf(v, characters))
}

// widen adds characters to an alphabet that covered the cases before its list had ended.
func (r *alphabetReader) widen(v *format.Var, more string) {
	if i := slices.Index(r.result.Constraints, charsOf(v, r.collected[v.Name])); i >= 0 {
		r.collected[v.Name] += more
		r.result.Constraints[i] = charsOf(v, r.collected[v.Name])
	}
}

// narrow replaces an alphabet by one that a later sentence states, if that covers the cases too.
func (r *alphabetReader) narrow(v *format.Var, characters string) {
	earlier := charsOf(v, r.collected[v.Name])
	if charsOf(v, characters) != earlier && r.acceptAlphabet(v, characters) {
		r.collected[v.Name] = characters
		r.result.Constraints = slices.DeleteFunc(r.result.Constraints, func(c string) bool { return c == earlier })
	}
}

// charactersIn returns the characters that a text names by class or by range, and those that it lists one by one.
// A hyphen that stands for itself is written as a space, which no string can hold.
func (r *alphabetReader) charactersIn(text string) (named, listed string) {
	for _, match := range r.span.FindAllStringSubmatch(text, -1) {
		if from, to := match[1], match[2]; from < to && !strings.Contains(text, "length "+match[0]) && r.lookup(to) == nil {
			named += from + "-" + to
			text = strings.Replace(text, match[0], "", 1)
		}
	}
	for _, match := range r.listed.FindAllStringSubmatch(text, -1) {
		for _, item := range strings.FieldsFunc(match[2]+match[3], func(r rune) bool { return strings.ContainsRune(`, "'`, r) }) {
			// A formula such as n is a name, unless the sentence lists it as a character.
			if len(item) == 1 && r.lookup(item) == nil && !isPosition(item) && (match[3] != "" || r.listsAfter(text, match[0])) {
				listed += item
			}
		}
		if len(match[1]) == 1 {
			listed += strings.Replace(match[1], "-", " ", 1)
		}
	}
	for _, class := range r.classes {
		isCoveredByList := named != "" && class.characters != "?" && class.characters != "*" && strings.Contains(class.characters, named[:1]) || len(listed) > 1 && len(class.characters) > 1
		if class.words.MatchString(text) && !isCoveredByList {
			named += class.characters
		}
		text = class.words.ReplaceAllString(text, "")
	}
	return named, listed
}

// listsAfter reports whether a formula follows words that begin a list of characters.
func (r *alphabetReader) listsAfter(text, formula string) bool {
	before, _, _ := strings.Cut(text, formula)
	before = r.names.formula.ReplaceAllString(before, "")
	words := slices.DeleteFunc(strings.FieldsFunc(strings.ToLower(before), func(r rune) bool { return r < 'a' || r > 'z' }), func(word string) bool {
		return word == "and" || word == "or" || word == "s"
	})
	leads := strings.Fields("characters character letters digits symbols only either of is are")
	return len(words) > 0 && slices.Contains(leads, words[len(words)-1]) && !strings.Contains(text, formula+" characters")
}

// charsOf writes the constraint for an alphabet, with each character once and a plain hyphen last.
func charsOf(v *format.Var, characters string) string {
	var parts []string
	for rest := characters; rest != ""; {
		size := 1
		if len(rest) >= 3 && rest[1] == '-' {
			size = 3
		}
		covers := func(part string) bool { return part[0] <= rest[0] && rest[size-1] <= part[len(part)-1] }
		if !slices.ContainsFunc(parts, covers) && rest[0] != ' ' {
			parts = append(parts, rest[:size])
		}
		rest = rest[size:]
	}
	if strings.Contains(characters, " ") {
		parts = append(parts, "-")
	}
	return fmt.Sprintf(`chars(%s, "%s")`, v.Name, strings.Join(parts, ""))
}
