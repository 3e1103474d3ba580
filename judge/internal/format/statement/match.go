package statement

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A phraseReader looks for the stock phrases in a sentence.
type phraseReader struct {
	*reader
	table    []phrase
	compiled []*regexp.Regexp
	hints    []hint
}

// A hint is a constraint that a sentence only suggests.
type hint struct {
	constraint string
	from       *sentence
}

func newPhraseReader(r *reader) *phraseReader {
	p := &phraseReader{reader: r, table: phrases()}
	for _, each := range p.table {
		p.compiled = append(p.compiled, compile(strings.Join(each.patterns, "|")))
	}
	return p
}

func (r *phraseReader) read() {
	for _, f := range r.current.declares {
		if v := r.lookup(f.name); v != nil && f.letters != "" && !r.accepted.isEquated(v) {
			r.accepted.addFirst("len("+f.name+") = "+f.letters, "len("+f.name+") = 1")
		}
	}
	var aboutGraph []string // hidden only at the end, since "a simple connected graph" is two phrases
	for i, p := range r.table {
		if r.isStory() && (p.use == inRules || p.use == asGuess || p.use == ifNeeded) {
			continue
		}
		for _, match := range r.compiled[i].FindAllStringSubmatch(r.rest, -1) {
			switch {
			case p.about != anything && !r.apply(p, r.compiled[i], match):
			case p.about == edges || p.about == treeEdges:
				aboutGraph = append(aboutGraph, match[0])
			default:
				r.markRead(match[0])
			}
		}
	}
	slices.SortStableFunc(aboutGraph, func(a, b string) int { return len(b) - len(a) })
	for _, words := range aboutGraph {
		r.markRead(words)
	}
}

// apply accepts what a phrase means for each thing that it is about, and reports whether any of that held.
func (r *phraseReader) apply(p phrase, pattern *regexp.Regexp, match []string) bool {
	x, y := r.resolver.resolve(group(pattern, match, "x")), r.resolver.resolve(group(pattern, match, "y"))
	if word := group(pattern, match, "word"); word != "" {
		x = strconv.Itoa(valueOf(word))
	}
	formulas := group(pattern, match, "it")
	if formulas != "" {
		formulas = "⟦" + formulas + "⟧"
	}
	held := false
	for _, subject := range r.subjects(p.about, formulas, match[0]) {
		items := append(splitList(subject), "", "")
		filler := strings.NewReplacer("{it}", subject, "{1}", items[0], "{2}", items[1], "{3}", items[2], "{x}", x, "{y}", y)
		readings := strings.Split(filler.Replace(p.means), " or ")
		switch v := r.varsInFormula(subject)[0]; {
		case p.use == ifNeeded:
			r.accepted.fallbacks, held = append(r.accepted.fallbacks, fallback{on: v, constraint: readings[0], isLower: true}), true
		case p.use == asHint && hasElements(v) && (v.Len == nil || r.accepted.hasConstantLimit(v)): // a permutation is on one line, and has no bound such as 1e9
		case p.use == asHint:
			r.hints = append(r.hints, hint{readings[0], r.current})
		case p.use == ifUnsized && (r.accepted.isEquated(v) || slices.Contains(r.varsInFormula(x), v)):
			held = true
		case r.accepted.addFirst(readings...):
			held = true
			if p.use == asGuess {
				r.doubts.sayGuessed(readings[0], r.current)
			}
		case p.about == treeEdges && p.use != asHint && r.isNumberedFromZero(items[0], items[1], items[2]):
			r.doubts.broken = append(r.doubts.broken, readings[0])
		}
	}
	return held
}

// isNumberedFromZero reports whether the cases have vertices from 0 to n-1, which no property of a format allows.
func (r *phraseReader) isNumberedFromZero(n, u, v string) bool {
	ends := u + ", " + v
	return !r.accepted.allows("1 <= "+ends) && r.accepted.allows("0 <= "+ends+" < "+n)
}

// settle takes the hints that the cases bear out, and reports those that no sentence has stated outright.
func (r *phraseReader) settle() {
	for _, h := range r.hints {
		if !slices.Contains(r.accepted.lines, h.constraint) && r.accepted.addFirst(h.constraint) {
			r.doubts.sayGuessed(h.constraint, h.from)
		}
	}
}
