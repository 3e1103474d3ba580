package statement

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
)

// A topic is the sort of thing that a phrase is about.
type topic uint8

// The topics. Where a subject has several items, they are separated by commas.
const (
	anything  topic = iota // it needs no subject
	term                   // an expression
	termPair               // two of the expressions
	unlimited              // a number that has no upper bound so far, and that no comparison of the statement names
	sequence               // an array or a column
	chain                  // a string, or else a sequence
	point                  // two sequences that give a point together
	pointPair              // two points whose coordinates are single values
	matrix                 // a matrix
	word                   // a string
	wordPair               // two of the strings
	decimal                // a decimal
	edges                  // the number of vertices, and the two ends of an edge
	treeEdges              // the same, if the number of edges depends only on that of the vertices
	queryType              // a column that only one shape of row has
)

// subjects lists the things that a phrase is about. formulas are those that its pattern took
// for them, and matched is all that it matched. Each subject names a value of the layout.
func (r *reader) subjects(about topic, formulas, matched string) []string {
	namesOf := func(fits func(*format.Var) bool) []string {
		return names(r.about(fits, formulas, matched, r.current.text))
	}
	switch about {
	case term:
		return r.operands(formulas)
	case termPair:
		return pairs(r.operands(formulas))
	case unlimited:
		return r.unlimited()
	case pointPair:
		return pairs(r.singlePoints())
	case sequence:
		if formulas != "" && !slices.ContainsFunc(r.varsIn(formulas), hasElements) {
			return nil
		}
		sequences := namesOf(func(v *format.Var) bool { return hasElements(v) && !v.IsCount }) // the k of "k distinct numbers" is not meant
		if len(sequences) > 1 && len(r.subject) > 0 && len(r.varsIn(r.current.text)) == 0 {
			return sequences[:1] // "the names are distinct" is not about the rest of their rows
		}
		return sequences
	case chain:
		if words := namesOf(isString); words != nil {
			return words
		}
		return namesOf(hasElements)
	case point:
		return r.points()
	case matrix:
		return namesOf((*format.Var).Matrix)
	case word:
		return namesOf(isString)
	case wordPair:
		return pairs(namesOf(isString))
	case decimal:
		isDecimal := func(v *format.Var) bool { return v.Kind == format.Real }
		if !r.current.describesLines && len(r.varsIn(r.current.text)) == 0 { // as in "all real numbers"
			return names(r.varsWhere(isDecimal))
		}
		return namesOf(isDecimal)
	case queryType:
		return r.columnOfType(matched)
	default:
		return r.graph(about)
	}
}

func names(vars []*format.Var) []string {
	var names []string
	for _, v := range vars {
		names = append(names, v.Name)
	}
	return names
}

func pairs(items []string) []string {
	var pairs []string
	for i, a := range items {
		for _, b := range items[i+1:] {
			pairs = append(pairs, a+", "+b)
		}
	}
	return pairs
}

// termsIn lists the expressions in the formulas of a text that name a value of the layout.
func (r *reader) termsIn(text string) []string {
	var terms []string
	for _, formula := range r.names.formulas(text) {
		terms = append(terms, splitList(r.resolver.resolve(formula))...)
	}
	return slices.DeleteFunc(terms, func(term string) bool { return len(r.varsInFormula(term)) == 0 })
}

// operands is termsIn, with each sum in brackets so that an operator may follow it.
// With no formula, it lists the values on the line that the sentence declares last.
func (r *reader) operands(formulas string) []string {
	if formulas == "" && r.current.describesLines && len(r.subject) > 0 {
		last := r.subject[len(r.subject)-1]
		var onLine []string
		for _, v := range keep(r.subject, func(v *format.Var) bool { return v.Block.Text == last.Block.Text }) {
			if hasElements(v) || !hasElements(last) { // "n, and n numbers up to 9" does not bound n
				onLine = append(onLine, termFor(v))
			}
		}
		return onLine
	}
	terms := r.termsIn(formulas)
	for i, term := range terms {
		if strings.ContainsAny(term, "+-") && !strings.HasPrefix(term, "(") {
			terms[i] = "(" + term + ")"
		}
	}
	return terms
}

// unlimited returns, as one subject, the numbers that a bound which names no value can be meant for.
func (r *reader) unlimited() []string {
	var compared []*format.Var
	for _, s := range r.sentences {
		compared = append(compared, r.varsIn(strings.Join(r.comparison.FindAllString(s.text, -1), " "))...)
	}
	_, open := r.accepted.unbounded()
	meant := r.about(func(v *format.Var) bool {
		return !isString(v) && slices.Contains(names(open), v.Name) && !slices.Contains(names(compared), v.Name)
	})
	var terms []string
	for _, v := range meant {
		if !v.IsCount || !slices.ContainsFunc(meant, hasElements) { // a bound on elements is not one on their count
			terms = append(terms, termFor(v))
		}
	}
	if terms == nil {
		return nil
	}
	return []string{strings.Join(terms, ", ")}
}

// termFor writes a single value, or any element of one that has elements.
func termFor(v *format.Var) string {
	switch {
	case v.Matrix():
		return v.Name + "_{i,j}"
	case hasElements(v):
		return v.Name + "_i"
	}
	return v.Name
}

// singlePoints lists the neighbouring single values that are named like the coordinates of a point, as in "(x_1, y_1)".
func (r *reader) singlePoints() []string {
	var points []string
	singles := names(r.varsWhere((*format.Var).Scalar))
	for i := 1; i < len(singles); i++ {
		if initials := strings.ToLower(singles[i-1][:1] + singles[i][:1]); initials == "xy" || initials == "rc" {
			points = append(points, "("+singles[i-1]+", "+singles[i]+")")
		}
	}
	return points
}

// graph returns the first rows that may be edges. The first value of a sub-case counts their vertices.
func (r *reader) graph(about topic) []string {
	spec := r.accepted.spec
	for _, b := range spec.Blocks {
		if b.Count == nil || len(b.Shapes) > 1 || len(b.Vars) < 2 {
			continue
		}
		vertices := r.varsWhere(func(v *format.Var) bool { return v != spec.Count })[0]
		if about == edges || slices.Equal(b.Count.Slots(), []int{vertices.Slot}) {
			return []string{vertices.Name + ", " + b.Vars[0].Name + ", " + b.Vars[1].Name}
		}
	}
	return nil
}

// points returns two sequences that give a point together. Columns are likelier to than arrays.
func (r *reader) points() []string {
	isArray := func(v *format.Var) bool { return hasElements(v) && !v.InRows() }
	for _, vars := range [][]*format.Var{r.varsIn(r.current.text), r.subject, r.accepted.spec.Vars} {
		for _, sequences := range [][]*format.Var{keep(vars, isColumn), keep(vars, isArray)} {
			if len(sequences) >= 2 {
				return pairs(names(sequences[:2]))
			}
		}
	}
	return nil
}

// columnOfType returns a column that only the rows of one shape have: the shape whose number or rank is in the words.
func (r *reader) columnOfType(words string) []string {
	ranks := []string{"first", "second", "third", "fourth"}
	for _, b := range r.accepted.spec.Blocks {
		for i, shape := range b.Shapes {
			isMeant := strings.Contains(words, "⟦"+shape.Literal+"⟧") || i < len(ranks) && strings.Contains(words, ranks[i])
			others := slices.Delete(slices.Clone(b.Shapes), i, i+1)
			own := keep(shape.Vars, func(v *format.Var) bool { return !slices.ContainsFunc(others, format.Domain{v}.Within) })
			if isMeant && len(others) > 0 && len(own) > 0 {
				return names(own[:1])
			}
		}
	}
	return nil
}
