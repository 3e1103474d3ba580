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
	patterns []*regexp.Regexp
}

func newPhraseReader(r *reader) *phraseReader {
	p := &phraseReader{reader: r, table: phrases()}
	for _, each := range p.table {
		p.patterns = append(p.patterns, compile(each.pattern))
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
		if r.isStory() && p.use != inStory && p.use != ifUnsized {
			continue
		}
		for _, match := range r.patterns[i].FindAllStringSubmatch(r.rest, -1) {
			switch {
			case p.about != anything && !r.apply(p, r.patterns[i], match):
			case p.about == edges || p.about == treeEdges:
				aboutGraph = append(aboutGraph, match[0])
			default:
				r.markRead(match[0])
			}
		}
	}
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
	named := group(pattern, match, "it")
	if named != "" {
		named = "⟦" + named + "⟧"
	}
	held := false
	for _, subject := range r.subjects(p.about, named, match[0]) {
		items := append(splitList(subject), "", "")
		filler := strings.NewReplacer("{it}", subject, "{1}", items[0], "{2}", items[1], "{3}", items[2], "{x}", x, "{y}", y)
		readings := strings.Split(filler.Replace(p.means), " or ")
		switch v := r.varsInFormula(subject)[0]; {
		case p.use == ifNeeded:
			r.accepted.fallbacks, held = append(r.accepted.fallbacks, fallback{on: v, constraint: readings[0], isLower: true}), true
		case p.use == ifUnsized && (r.accepted.isEquated(v) || slices.Contains(r.varsInFormula(x), v)):
			held = true
		default:
			held = r.accepted.addFirst(readings...) || held
		}
	}
	return held
}
