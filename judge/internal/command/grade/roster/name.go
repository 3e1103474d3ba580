package roster

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cpjudge/judge/internal/build/language"
)

// A fileName is the name of a file or folder, taken apart. For "Double (2).PY.txt", written is "Double (2)",
// stem is "Double", and extension is ".py".
type fileName struct {
	written, stem, extension string
	version
	problem string // the one that it is named for, or ""
}

// A version has the numbers in a name's upload suffixes.
type version struct{ dashed, bracketed int }

func (v version) isAfter(w version) bool {
	return v != w && v.dashed >= w.dashed && v.bracketed >= w.bracketed
}

// usable returns the name under which the file's language is recognised.
func (n fileName) usable() string { return n.written + n.extension }

// plain returns the name by which other files refer to the file.
func (n fileName) plain() string { return n.stem + n.extension }

func (n fileName) isMain() bool { return strings.EqualFold(strings.Trim(n.stem, "_"), "main") }

// A namer takes names apart.
type namer struct {
	languages *language.Table
	problems  map[string][]string // by the key of their names
}

func newNamer(options Options) *namer {
	n := &namer{languages: options.Languages, problems: map[string][]string{}}
	for _, problem := range slices.Concat(options.Problems, options.OtherProblems) {
		if key := keyOf(path.Base(problem)); !slices.Contains(n.problems[key], problem) {
			n.problems[key] = append(n.problems[key], problem)
		}
	}
	return n
}

// fold undoes letter case, and the way in which macOS spells an accent.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// keyOf is the same for two-sum, two_sum and TwoSum. A separator before a digit stays, since p1-1 is not p11.
func keyOf(stem string) string {
	var key []rune
	for _, r := range strings.TrimSpace(fold(stem)) {
		if last := len(key) - 1; last > 0 && unicode.IsLetter(r) && strings.ContainsRune("-_ ", key[last]) {
			key = key[:last]
		}
		key = append(key, r)
	}
	return string(key)
}

// problemNamed returns "" unless stem is the name of exactly one problem.
func (n *namer) problemNamed(stem string) string {
	switch fits := n.problems[keyOf(stem)]; {
	case slices.Contains(fits, stem):
		return stem
	case len(fits) == 1:
		return fits[0]
	}
	return ""
}

// problemsIn returns the problems whose names begin or end stem, as in double_old, test_double and DoubleTest.
func (n *namer) problemsIn(stem string) []string {
	var problems []string
	var previous rune
	for i, r := range stem {
		isInWord := unicode.IsLower(r) && unicode.IsLetter(previous) || unicode.IsUpper(r) && unicode.IsUpper(previous) ||
			unicode.IsDigit(r) && unicode.IsDigit(previous)
		if !isInWord {
			problems = slices.Concat(problems, n.problems[keyOf(stem[:i])], n.problems[keyOf(stem[i:])])
		}
		previous = r
	}
	return problems
}

func (n *namer) parse(name string, isFolder bool) fileName {
	parsed := fileName{written: name}
	if !isFolder {
		parsed = n.cutExtensions(name)
	}
	// The longest name of a problem wins, so double-1.py is for the problem double-1 if there is one.
	for stem, more := parsed.written, true; more && parsed.problem == ""; {
		parsed.stem, parsed.problem = stem, n.problemNamed(stem)
		if parsed.problem == "" {
			stem, more = parsed.cutSuffix(stem)
		}
	}
	return parsed
}

// cutExtensions undoes what a system that hides extensions makes of a name, as in square.py.txt or square.py.py.
// Canvas puts its suffix before the last extension, as in square.py-1.txt.
func (n *namer) cutExtensions(name string) fileName {
	parsed := fileName{written: strings.TrimSuffix(name, path.Ext(name)), extension: n.extensionOf(name)}
	for {
		inner := fileName{version: parsed.version}
		rest := parsed.written
		for more := true; more; {
			rest, more = inner.cutSuffix(rest)
		}
		inner.written, inner.extension = strings.TrimSuffix(rest, path.Ext(rest)), n.extensionOf(rest)
		switch {
		case inner.extension == "":
			return parsed
		case parsed.extension == ".txt" && (n.languages.LooksLikeSource(inner.extension) || isHeader(inner.extension)):
		case inner.extension == parsed.extension || inner.extension == ".txt" || inner.extension == ".tar":
			inner.extension = parsed.extension
		default:
			return parsed
		}
		parsed = inner
	}
}

// extensionOf keeps capitals only where they mean a language, as in .C.
func (n *namer) extensionOf(name string) string {
	if n.languages.Knows(name) {
		return path.Ext(name)
	}
	return strings.ToLower(path.Ext(name))
}

// cutSuffix takes one upload suffix off stem, and adds its number to v. Canvas adds "-1" to a name that it has seen, and
// a browser adds " (1)".
func (v *version) cutSuffix(stem string) (rest string, found bool) {
	const maxDigits = 3 // a longer number is more likely a student's id
	body, isBracketed := strings.CutSuffix(stem, ")")
	rest = strings.TrimRight(body, "0123456789")
	digits := body[len(rest):]
	number, err := strconv.Atoi(digits)
	if isBracketed {
		rest, found = strings.CutSuffix(rest, "(")
		rest = strings.TrimRight(rest, " _+")
	} else {
		rest, found = strings.CutSuffix(rest, "-")
	}
	switch {
	case !found || rest == "" || err != nil || len(digits) > maxDigits:
		return stem, false
	case isBracketed:
		v.bracketed += number
	default:
		v.dashed += number
	}
	return rest, true
}

func isHeader(extension string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, extension)
}

// isNoCode reports whether a file with this extension is a document, data or a header, even if it is plain text.
func isNoCode(extension string) bool {
	const extensions = ".ans .csproj .csv .htm .html .iml .in .json .log .md .out .pdf .rtf .sln .svg .tex .xml"
	return isHeader(extension) || slices.Contains(strings.Fields(extensions), extension)
}
