package statement

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cpjudge/judge/internal/format/statement/prose"
)

// Leeway is how far a statement lets an output differ from a sample's.
type Leeway struct {
	// Known means that the text describes an output in English, and so is more than a note or a link.
	Known          bool
	SeveralAnswers bool
	OneAnswer      bool // the text says which of the possible answers is meant
	AnyLetterCase  bool
	// AbsError and RelError are 0 if they are not stated, and are the same if both are.
	AbsError, RelError float64
}

// A freedom is a kind of Leeway.
type freedom uint8

const (
	noFreedom freedom = iota // the words only look like one
	severalAnswers
	oneAnswer // the words rule out several
	anyLetterCase
	anError
)

// A leewayPhrase is a stock way to say which outputs are right.
type leewayPhrase struct {
	example string // words that it matches
	grants  freedom
	pattern string // for a sentence without its marks
}

// leewayPhrases lists the phrases in the order in which they are tried. Each hides the words that it matches from the later ones.
func leewayPhrases() []leewayPhrase {
	const (
		gives   = `\b(?:print|output|find|construct|return|give|report|display|restore|produce|provide)(?:s|ing)?(?: out)?`
		several = `\b(?:multiple|several|many|more than one|different|various) {words}`
		answers = `(?:answers?|solutions?|outputs?)\b`
		taken   = `(?:accepted|acceptable|(?:considered|judged|counted) (?:as )?(?:correct|valid|right))`
	)
	return []leewayPhrase{
		{"do not print any spaces", noFreedom, `(?:\bnot|n't|never|without) (?:\w+ ){0,2}` + gives + ` any\b`},
		{"if he finds any coin, he stops", noFreedom, `\b(?:if|when|whether|once) (?:\w+ ){1,2}` + gives + ` any \w+`},
		{"you may print any letter as a capital", noFreedom, gives + ` any (?:letter|character)s?\b`},
		{"print each letter in any case", anyLetterCase, `\b(?:in|with|using) (?:any|either|arbitrary) (?:letter[ -])?(?:case|register|capitali[sz]ation)\b(?:[^,]|$)`},
		{"the output is case-insensitive", anyLetterCase, `case[ -]?insensitive|not case[ -]?sensitive|case (?:of [\w ]+ )?(?:does not|doesn't) matter`},
		{"you may print it in either uppercase or lowercase", anyLetterCase,
			`(?:may|can) (?:be )?(?:print|output).*\b(?:upper(?:[ -]?case)? or (?:in )?lower|lower(?:[ -]?case)? or (?:in )?upper)`},
		{"its absolute or relative error", anError, `\b(?:absolute|relative) (?:\w+ ){0,2}(?:error|precision|difference|tolerance|accuracy)`},
		{"with an error of at most", anError, `\b(?:answer|output|print|result).*\b(?:error|precision|accuracy|tolerance)\b`},
		{"it is accepted if it differs by at most", anError, taken + ` (?:if|when|as long as)|\b(?:answers?|outputs?) {words}within`},
		{"print any of them", severalAnswers, gives + ` (?:any|an arbitrary|arbitrary|whichever)(?:one)?\b`},
		{"if there are several solutions, choose any", severalAnswers, `\b(?:if|in case).*` + several + `(?:` + answers + `|ways?|such|possible|optimal|valid).*\bany(?: one| of\b|\W*$)`},
		{"any valid answer will be accepted", severalAnswers, `\bany (?:[\w-]+ ){0,6}(?:will be|is|would be|are) ` + taken + `|\bany (?:of them |one )?will do`},
		{"print the vertices in any order", severalAnswers, `\b(?:print|output)(?:ed)?\b.{0,90}\bin (?:any|(?:an )?arbitrary) order`},
		{"you do not have to minimize the number of moves", severalAnswers, `(?:\bnot|n't|\bno) (?:have|need|required|necessary) to (?:be )?minimi[sz]e`},
		{"other answers are also possible", severalAnswers, `\b(?:other|another) (?:\w+ )?` + answers + ` (?:are|is) (?:also )?(?:possible|correct|valid|accepted)`},
		{"print the lexicographically smallest", oneAnswer, `lexicographical(?:ly)? (?:the )?(?:small|larg|great|least|min|max|first)`},
		{"print them in increasing order", oneAnswer, `\b(?:print|output)\b.{0,90}\bin (?:\w+ )?(?:(?:non-?)?(?:in|de)creasing|(?:a|de)scending|sorted) order`},
		{"the solution is unique", oneAnswer, `\b(?:it|answer|solution) is unique|\bonly one (?:possible|` + answers + `)`},
	}
}

// ReadLeeway finds what a statement says about the outputs that are right.
func ReadLeeway(source []byte) Leeway {
	var leeway Leeway
	if len(source) == 0 {
		return leeway
	}
	phrases := leewayPhrases()
	patterns := make([]*regexp.Regexp, len(phrases))
	for i, phrase := range phrases {
		patterns[i] = compile(phrase.pattern)
	}
	aboutOutput := compile(`\b(?:print|output)\b.{8}`)
	for _, sentence := range prose.AllSentences(source) {
		whole := sentence.String()
		leeway.Known = leeway.Known || aboutOutput.MatchString(whole)
		rest := whole
		for i, pattern := range patterns {
			if !pattern.MatchString(rest) {
				continue
			}
			leeway.grant(phrases[i].grants, whole)
			if phrases[i].grants != anError { // those phrases are too loose to hide anything
				rest = pattern.ReplaceAllString(rest, ";")
			}
		}
	}
	return leeway
}

func (l *Leeway) grant(granted freedom, sentence string) {
	switch granted {
	case severalAnswers:
		l.SeveralAnswers = true
	case oneAnswer:
		l.OneAnswer = true
	case anyLetterCase:
		l.AnyLetterCase = true
	case anError:
		if l.AbsError == 0 && l.RelError == 0 { // a later sentence only puts it more formally
			l.AbsError, l.RelError = statedError(strings.ToLower(sentence))
		}
	}
}

// statedError reads the error that a sentence allows. One that is not called relative is taken to be absolute.
func statedError(sentence string) (abs, rel float64) {
	// A page copied from a browser has lost the ^ of 10^{-6}.
	number := regexp.MustCompile(`(?:(\d(?:\.\d+)?) ?(?:\\cdot|\\times|[·⋅×*]) ?)?\b10 ?\^? ?[{(]? ?[-−–—] ?(\d\d?)\b|\b(\d(?:\.\d+)?e-\d\d?|0\.0+\d+)\b`)
	groups := number.FindStringSubmatch(norm.NFKC.String(sentence))
	if groups == nil {
		return 0, 0
	}
	written := groups[3]
	if written == "" && groups[1] == "" {
		written = "1e-" + groups[2]
	} else if written == "" {
		written = groups[1] + "e-" + groups[2]
	}
	allowed, _ := strconv.ParseFloat(written, 64)
	switch isRelative := strings.Contains(sentence, "relative"); {
	case allowed >= 1:
		return 0, 0
	case isRelative && strings.Contains(sentence, "absolute"), strings.Contains(sentence, "max"):
		return allowed, allowed
	case isRelative:
		return 0, allowed
	}
	return allowed, 0
}
