package syntax

import (
	"slices"
	"strings"
)

// run is the elements that a statement writes as a_1, a_2, ..., a_n.
type run struct {
	each, next  *Expr // a_i and a_{i+1}
	final       *Expr // a_n, written so that a_k cannot be taken for every element
	letter      *Expr
	first, last *Expr // the subscripts of its ends
	start, end  int   // it stands for the items from start up to end
}

func isDots(e *Expr) bool { return e.Kind == Dots }

// within returns the conditions under which r.each is in the run. With the relation "<", it is not the last.
func (r run) within(toLast string) []Comparison {
	return []Comparison{{r.first, "<=", r.letter}, {r.letter, toLast, r.last}}
}

// findRun finds the run around the first dots among items. It is not ok if there are none, or after an error.
func (p *parser) findRun(items []*Expr) (r run, ok bool) {
	dots := slices.IndexFunc(items, isDots)
	if dots < 0 || p.err != nil {
		return r, false
	}
	if dots == 0 || dots == len(items)-1 {
		p.failRun()
		return r, false
	}
	base, last := p.element(items[dots+1])
	r.start, r.end = dots, dots+2
	var first []*Expr
	varying := -1
	for r.start > 0 {
		otherBase, subscripts := p.element(items[r.start-1])
		at := onlyDifference(subscripts, last)
		if otherBase != base || at < 0 || first != nil && (at != varying || !precedes(subscripts[at], first[at])) {
			break
		}
		r.start, first, varying = r.start-1, subscripts, at
	}
	if first == nil {
		p.failRun()
		return r, false
	}
	r.first, r.last = first[varying], last[varying]
	texts := make([]string, len(last))
	for i, subscript := range last {
		texts[i] = subscript.Source
	}
	texts[varying] = ""
	letter := unusedLetter(texts, varying)
	with := func(subscript string) *Expr {
		texts[varying] = subscript
		name := base + "_{" + strings.Join(texts, ",") + "}"
		return &Expr{Kind: Name, Text: name, Source: strings.Replace(name, "{"+letter+"}", letter, 1)}
	}
	r.each, r.next, r.letter = with(letter), with(letter+"+1"), &Expr{Kind: Name, Text: letter, Source: letter}
	r.final = with("(" + r.last.Source + ")")
	return r, true
}

// unusedLetter chooses a letter for the subscript at an index: i for a row and j for a column, unless the others use it.
func unusedLetter(subscripts []string, index int) string {
	used := strings.Join(subscripts, "")
	for _, letter := range strings.Split(letters[min(index, 1):], "") {
		if !strings.Contains(used, letter) {
			return letter
		}
	}
	return letters[len(letters)-1:]
}

func (p *parser) failRun() {
	p.fail("cannot tell what the dots in `%s` stand for; put them between elements of one array, as in a_1, a_2, ..., a_n", p.Text)
}

// element splits a name such as a_{i,1}. Anything else has no subscripts.
func (p *parser) element(e *Expr) (base string, subscripts []*Expr) {
	base, subscript := CutSubscript(e.Text)
	if e.Kind != Name || subscript == "" {
		return "", nil
	}
	subscripts, err := (&File{}).ParseSubscript(p.Origin, subscript)
	if err != nil {
		return "", nil
	}
	return base, subscripts
}

// onlyDifference returns the one index at which two lists of subscripts differ, or else -1.
func onlyDifference(a, b []*Expr) int {
	at := -1
	for i := range min(len(a), len(b)) {
		switch {
		case a[i].Source == b[i].Source:
		case at >= 0 || len(a) != len(b):
			return -1
		default:
			at = i
		}
	}
	return at
}

// precedes reports whether two subscripts are consecutive digits, as in a_1, a_2. If they are not, the
// dots stand for something else than each element in turn, and what is left of the run causes an error.
func precedes(a, b *Expr) bool {
	return a.Kind == Number && b.Kind == Number && len(a.Text) == 1 && b.Text == string(a.Text[0]+1)
}

// wholeRun is findRun for items that hold no other element of the run's array in front of it.
func (p *parser) wholeRun(items []*Expr) (run, bool) {
	r, ok := p.findRun(items)
	if ok && r.start > 0 {
		before, _ := p.element(items[r.start-1])
		if base, _ := p.element(r.each); before == base {
			p.failRun()
		}
	}
	return r, ok && p.err == nil
}

// foldRun rewrites the operands of a sum, min or max: a run among them becomes one Aggregate.
func (p *parser) foldRun(function string, items []*Expr) []*Expr {
	for {
		r, ok := p.wholeRun(items)
		if !ok {
			return items
		}
		source := function + "(" + r.each.Source + ")"
		folded := &Expr{Kind: Aggregate, Text: function, Args: []*Expr{r.each}, Conditions: r.within("<="), Source: source}
		items = slices.Replace(items, r.start, r.end, folded)
	}
}

// foldSum rewrites a_1 + a_2 + ... + a_n, where e is the whole of a sum.
func (p *parser) foldSum(e *Expr) *Expr {
	var terms []*Expr
	first := e
	for ; first.Kind == Binary && first.Text == "+"; first = first.Args[0] {
		terms = append(terms, first.Args[1])
	}
	terms = append(terms, first)
	if len(terms) == 1 || !slices.ContainsFunc(terms, isDots) {
		return e
	}
	slices.Reverse(terms)
	terms = p.foldRun("sum", terms)
	sum := terms[0]
	for _, term := range terms[1:] {
		sum = &Expr{Kind: Binary, Text: "+", Args: []*Expr{sum, term}}
	}
	sum.Source = e.Source
	return sum
}
