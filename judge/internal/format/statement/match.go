package statement

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format"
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
		if v := r.lookup(f.name); v != nil && f.letters != "" && !r.hasLength(f.name) {
			r.acceptFirst("len("+f.name+") = "+f.letters, "len("+f.name+") = 1")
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
	value := func(name string) string {
		written := group(pattern, match, name)
		if n := slices.Index(numberWords(), strings.ToLower(written)); n >= 0 {
			return strconv.Itoa(n)
		}
		return r.formulas.inLayoutNames(written)
	}
	named := group(pattern, match, "it")
	if named != "" {
		named = "⟦" + named + "⟧"
	}
	subjects := r.subjects(p, named, match[0])
	var pairs []string
	for i, a := range subjects {
		for _, b := range subjects[i+1:] {
			pairs = append(pairs, a[0]+" != "+b[0])
		}
	}
	switch p.means {
	case "{each pair}":
		return len(pairs) > 0 && r.acceptFirst(strings.Join(pairs, "; "))
	case "{equal lengths}":
		return len(subjects) > 1 && r.acceptFirst("len("+strings.Join(slices.Concat(subjects...), ") = len(")+")")
	}
	held := false
	for _, spellings := range subjects {
		var readings []string
		for _, subject := range spellings {
			parts := append(splitList(subject), "", "")
			filler := strings.NewReplacer("{it}", subject, "{u}", parts[1], "{v}", parts[2], "{x}", value("x"), "{y}", value("y"))
			readings = append(readings, strings.Split(filler.Replace(p.means), " or ")...)
		}
		switch {
		case p.use == ifNeeded:
			r.defaults, held = append(r.defaults, fallback{r.varsIn("⟦" + readings[0] + "⟧")[0], readings[0], true}), true
		case p.use == ifUnsized && (r.hasLength(spellings[0]) || value("x") == "len("+spellings[0]+")"):
			held = true
		default:
			held = r.acceptFirst(readings...) || held
		}
	}
	return held
}

// subjects lists the things that a phrase is about, each in one or more spellings that are tried in turn.
// named holds the formulas that the pattern took for them, and matched is all that it matched.
func (r *phraseReader) subjects(p phrase, named, matched string) [][]string {
	switch p.about {
	case terms:
		return r.termsIn(named)
	case edges, treeEdges:
		return r.graphs(p.about)
	case tuple:
		return r.tuples()
	case queryType:
		return r.columnOfType(matched)
	}
	fits := map[topic]func(*format.Var) bool{
		sequence: func(v *format.Var) bool { return !v.Scalar() },
		matrix:   (*format.Var).Matrix,
		word:     isString,
		decimal:  func(v *format.Var) bool { return v.Kind == format.Real },
	}[p.about]
	vars := r.about(fits, named, matched, r.current.text)
	if p.about == decimal && len(r.current.declares) == 0 && len(r.varsIn(r.current.text)) == 0 { // "all real numbers"
		vars = slices.DeleteFunc(slices.Clone(r.spec.Vars), func(v *format.Var) bool { return !fits(v) })
	}
	if p.about == sequence && !strings.HasPrefix(p.means, "perm") && named != "" && !slices.ContainsFunc(r.varsIn(named), fits) {
		return nil
	}
	var subjects [][]string
	for _, v := range vars {
		subjects = append(subjects, []string{v.Name})
	}
	return subjects
}

// termsIn lists the expressions in some formulas. With no formula, it lists the values that were declared last.
func (r *phraseReader) termsIn(named string) [][]string {
	var subjects [][]string
	for _, formula := range r.names.formulas(named) {
		for _, term := range splitList(r.formulas.inLayoutNames(formula)) {
			if len(r.varsIn("⟦"+term+"⟧")) > 0 {
				subjects = append(subjects, []string{bracketed(term)})
			}
		}
	}
	if named == "" && len(r.current.declares) > 0 {
		for _, v := range r.subject {
			subjects = append(subjects, []string{v.Name})
		}
	}
	return subjects
}

// bracketed puts a sum in brackets, so that an operator may follow it.
func bracketed(term string) string {
	if strings.ContainsAny(term, "+-") && !strings.HasPrefix(term, "(") {
		return "(" + term + ")"
	}
	return term
}

// graphs lists the blocks whose rows may be edges, as "N, U, V". The first value of a sub-case counts the vertices.
func (r *phraseReader) graphs(about topic) [][]string {
	first := slices.IndexFunc(r.spec.Vars, func(v *format.Var) bool { return v != r.spec.Count })
	for _, b := range r.spec.Blocks {
		if b.Count != nil && len(b.Shapes) == 1 && len(b.Vars) >= 2 && (about == edges || slices.Equal(b.Count.Slots(), []int{first})) {
			return [][]string{{r.spec.Vars[first].Name + ", " + b.Vars[0].Name + ", " + b.Vars[1].Name}}
		}
	}
	return nil
}

// tuples lists the sequences that give a point together: two that the sentence names, or the first two columns of a block.
func (r *phraseReader) tuples() [][]string {
	isSequence := func(v *format.Var) bool { return !v.Scalar() && !v.Matrix() }
	var names []string
	for _, vars := range [][]*format.Var{r.varsIn(r.current.text), r.subject, r.spec.Vars} {
		if vars = slices.DeleteFunc(slices.Clone(vars), func(v *format.Var) bool { return !isSequence(v) }); len(vars) >= 2 {
			if columns := slices.IndexFunc(vars, (*format.Var).InRows); columns >= 0 {
				vars = vars[columns:]
			}
			for _, v := range vars[:min(len(vars), 3)] {
				names = append(names, v.Name)
			}
			return [][]string{{"(" + strings.Join(names[:min(len(names), 2)], ", ") + ")", "(" + strings.Join(names, ", ") + ")"}}
		}
	}
	return nil
}

// columnOfType returns a column that only the rows of one shape have: the shape whose number or rank is in the words.
func (r *phraseReader) columnOfType(words string) [][]string {
	ranks := []string{"first", "second", "third", "fourth"}
	for _, b := range r.spec.Blocks {
		for i, shape := range b.Shapes {
			isMeant := strings.Contains(words, "⟦"+shape.Literal+"⟧") || i < len(ranks) && strings.Contains(words, ranks[i])
			others := slices.Delete(slices.Clone(b.Shapes), i, i+1)
			for _, v := range shape.Vars {
				if isMeant && len(others) > 0 && !slices.ContainsFunc(others, format.Domain{v}.Within) {
					return [][]string{{v.Name}}
				}
			}
		}
	}
	return nil
}

// hasLength reports whether a constraint already equates the length of a string with something.
func (r *phraseReader) hasLength(name string) bool {
	return slices.ContainsFunc(r.result.Constraints, func(c string) bool {
		return strings.Contains(c, " = ") && (strings.Contains(c, "len("+name+")") || strings.Contains(c, "|"+name+"|"))
	})
}
