package statement

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/statement/prose"
	"cpjudge/judge/internal/format/syntax"
)

// A characterClass is a way to name some characters in words.
type characterClass struct {
	words      *regexp.Regexp
	characters string
}

// characterClasses lists the classes. Of those that overlap, the narrower comes first and hides the words of the wider.
func characterClasses() []characterClass {
	const letters = ` {words}(?:letters?|characters?|alphabets?)`
	lower, upper := charactersFrom('a', 'z'), charactersFrom('A', 'Z')
	return []characterClass{
		{compile(`(?:lower|upper)(?:[ -]?case)? (?:and|or|and/or) (?:lower|upper)[ -]?case` + letters), lower + upper},
		{compile(`(?:lower[ -]?case|small)` + letters + `|lower[ -]?case`), lower},
		{compile(`(?:upper[ -]?case|capital)` + letters + `|upper[ -]?case`), upper},
		{compile(`(?:english|latin) (?:letters|alphabet)`), lower + upper},
		{compile(`binary(?: digits)?|\bbits\b|bit ?string|zeroe?s (?:and|or) ones|ones (?:and|or) zeroe?s`), "01"},
		{compile(`non-?zero digits`), charactersFrom('1', '9')},
		{compile(`\bdigits\b`), charactersFrom('0', '9')},
		{compile(`bracket (?:sequence|string)|parenthes[ei]s`), "()"},
		{compile(`question marks?`), "?"},
		{compile(`asterisks?`), "*"},
		{compile(`underscores?`), "_"},
		{compile(`\b(?:dots|periods)\b`), "."},
	}
}

func charactersFrom(first, last byte) string {
	var characters []byte
	for c := first; c <= last; c++ {
		characters = append(characters, c)
	}
	return string(characters)
}

// An alphabet is the characters that a part of the statement gives to a string.
type alphabet struct {
	section    prose.Section
	characters string
	isOpen     bool // its last sentence named one character, so the next may name another, as in a list of kinds of cell
}

// An alphabetReader collects what the sentences say of each string's characters, and then picks one alphabet.
type alphabetReader struct {
	*reader
	classes                                           []characterClass
	span, quoted, listed, counting, denial, accounted *regexp.Regexp
	found                                             map[string][]alphabet // by name
}

func newAlphabetReader(r *reader) *alphabetReader {
	const item = `[⟦⟪](?:\S, )*\S[⟧⟫](?:'?s)?`
	return &alphabetReader{
		reader:  r,
		classes: characterClasses(),
		span:    compile(`(?:(?:digits|letters|characters) (?:from |between )?\(?⟦|⟪)(\w)(?:[⟧⟫] ?(?:to|through|-+|–|—|\.\.\.) ?[⟦⟪]|-)(\w)[⟧⟫]`),
		quoted:  compile(`⟪(\S)⟫`),
		// A formula such as 0 or R is a character only in a list that is introduced as one.
		listed: compile(`\b(?:characters?|letters|digits|symbols|only|either|of|is|are):? (` + item + `(?:(?:,|,? and|,? or| and/or) ` + item + `)+|⟦(?:\S, )+\S⟧)` +
			`|\\in \{([^⟧]*)\}`),
		counting:  compile(`\b(?:at least|at most|exactly) (?:one|two)\b|\bfirst (?:{term}|{number}) {words}letters`),
		denial:    compile(`\b(?:no|not contain|except)\b(?:⟪[^⟫]*⟫|[^,;.⟪])*`),
		accounted: compile(`\bonly\b|{comparison}`),
		found:     map[string][]alphabet{},
	}
}

func (r *alphabetReader) read() {
	s := r.current
	targets, text := r.about(isString, s.text), r.denial.ReplaceAllString(s.text, "")
	if s.shape != "" { // what it quotes is the type of a query
		targets, text = keep(keep(r.varsIn(s.text), isColumn), isString), r.quoted.ReplaceAllString(text, "")
	}
	characters := r.charactersIn(text)
	if len(targets) == 0 || characters == "" || r.counting.MatchString(s.text) {
		return
	}
	for _, v := range targets {
		found := r.found[v.Name]
		if last := len(found) - 1; last >= 0 && found[last].isOpen && found[last].section == s.Section {
			found[last].characters += characters
			found[last].isOpen = len(characters) == 1
		} else {
			r.found[v.Name] = append(found, alphabet{s.Section, characters, len(characters) == 1})
		}
	}
	r.rest = r.accounted.ReplaceAllString(r.rest, "") + "…"
}

// settle gives each string the first alphabet that covers the cases, looking in the Constraints, the Input and
// the legend in turn. Where none does alone, it takes those so far together.
func (r *alphabetReader) settle() {
	for _, v := range r.accepted.spec.Vars {
		found := r.found[v.Name]
		slices.SortStableFunc(found, func(a, b alphabet) int { return cmp.Compare(b.section, a.section) })
		var alone, together []string
		sofar := ""
		for _, each := range found {
			sofar += each.characters
			alone, together = append(alone, charsOf(v, each.characters)), append(together, charsOf(v, sofar))
		}
		if len(found) > 0 && !r.accepted.addFirst(slices.Concat(alone, together)...) {
			r.doubts.say("the cases have characters in " + v.Name + " that were not found in the statement")
		}
	}
}

// charactersIn returns the characters that a text names.
func (r *alphabetReader) charactersIn(text string) string {
	characters := ""
	for _, match := range r.span.FindAllStringSubmatch(text, -1) {
		if from, to := match[1][0], match[2][0]; from < to && to-from < 'z'-'a'+1 {
			characters += charactersFrom(from, to)
			text = strings.Replace(text, match[0], "", 1)
		}
	}
	for _, match := range r.quoted.FindAllStringSubmatch(text, -1) {
		characters += match[1]
	}
	for _, match := range r.listed.FindAllStringSubmatch(text, -1) {
		items := strings.FieldsFunc(strings.Join(append(r.names.formulas(match[1]), match[2]), ","), func(c rune) bool { return strings.ContainsRune(`, "`, c) })
		if slices.ContainsFunc(items, func(item string) bool { return len(item) == 1 && r.lookup(item) == nil && !r.arrays[item] }) {
			characters += strings.Join(items, "")
		}
	}
	// In "the lowercase letters a, b and c", the class only describes the list.
	for _, class := range r.classes {
		isSpelledOut := strings.ContainsAny(characters, class.characters) && len(characters) > 1
		if class.words.MatchString(text) && !isSpelledOut {
			characters += class.characters
		}
		text = class.words.ReplaceAllString(text, "")
	}
	return characters
}

func charsOf(v *format.Var, characters string) string {
	sorted := []byte(characters)
	slices.Sort(sorted)
	return "chars(" + v.Name + ", " + syntax.QuoteChars(slices.Compact(sorted)) + ")"
}
