package guess

import (
	"cmp"
	"slices"
	"strings"
)

// maxList is the most names in one list, and the most signs in one chain.
const maxList = 8

// line is a chain of comparisons, or else one claim of another form.
// 1 <= N, M < 9 has the lists [1], [N M] and [9], and between them the signs "<=" and "<".
type line struct {
	first *claim // of those that it was made from
	owner *name  // the name that it is about, which gives it its place
	lists [][]term
	signs []string
}

// tidy writes claims in the order of the input, with comparisons joined into chains and lists.
func tidy(claims []*claim) []string {
	var lines []*line
	for _, c := range slices.SortedStableFunc(slices.Values(claims), byPlace) {
		l := &line{first: c, owner: c.lastName()}
		if c.sign != "" {
			l.lists, l.signs = [][]term{{c.left}, {c.right}}, []string{c.sign}
		}
		lines = append(lines, l)
	}
	for _, join := range []func(l, later *line) bool{
		func(l, later *line) bool { return l.owner == later.owner && l.chain(later) }, // 1 <= K <= N
		func(l, later *line) bool { return len(l.signs) > 1 && l.list(later) },        // 1 <= K, L <= N
		(*line).chain, // 1 <= K, L <= N <= 9
		(*line).list,  // len(S), len(P) = N
	} {
		lines = joinAll(lines, join)
	}
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.String()
	}
	return texts
}

// byPlace orders claims by their names, and puts the totals last.
func byPlace(a, b *claim) int {
	switch {
	case a.isTotal && !b.isTotal:
		return 1
	case b.isTotal && !a.isTotal:
		return -1
	}
	return cmp.Or(cmp.Compare(a.lastName().Slot, b.lastName().Slot), cmp.Compare(a.order, b.order))
}

// joinAll lets each chain take in later ones for as long as it can.
func joinAll(lines []*line, join func(l, later *line) bool) []*line {
	for i := 0; i < len(lines); i++ {
		for j := i + 1; j < len(lines); j++ {
			if lines[i].signs != nil && lines[j].signs != nil && join(lines[i], lines[j]) {
				lines, j = slices.Delete(lines, j, j+1), i
			}
		}
	}
	return lines
}

// chain adds a later line to either end of l, if they meet in the same names. It reports whether it did.
func (l *line) chain(later *line) bool {
	bothInequalities := l.first.isInequality() && later.first.isInequality()
	if !bothInequalities || l.owner.Scalar() != later.owner.Scalar() || len(l.signs)+len(later.signs) > maxList {
		return false
	}
	for _, pair := range [][2]*line{{l, later}, {later, l}} {
		low, high := pair[0], pair[1]
		if joint := high.lists[0]; joint[0].name != nil && slices.Equal(joint, low.lists[len(low.lists)-1]) {
			l.lists, l.signs = slices.Concat(low.lists, high.lists[1:]), slices.Concat(low.signs, high.signs)
			return true
		}
	}
	return false
}

// list merges a later line into l, if they differ only in one list of similar names. It reports whether it did.
func (l *line) list(later *line) bool {
	if !slices.Equal(l.signs, later.signs) {
		return false
	}
	var differing []int
	for i := range l.lists {
		if !slices.Equal(l.lists[i], later.lists[i]) {
			differing = append(differing, i)
		}
	}
	if len(differing) != 1 {
		return false
	}
	own, added := l.lists[differing[0]], later.lists[differing[0]]
	bothTotals := l.first.isTotal && later.first.isTotal && differing[0] == 0
	if len(own)+len(added) > maxList || !bothTotals && !similar(own[0].name, added[0].name) {
		return false
	}
	l.lists[differing[0]] = slices.Concat(own, added)
	return true
}

// similar reports whether a person would put two names in one list. The T of `T cases` has a line of its own.
func similar(a, b *name) bool {
	return a != nil && b != nil && a.Kind == b.Kind && a.Scalar() == b.Scalar() && !a.countsSubCases && !b.countsSubCases
}

func (l *line) String() string {
	if l.signs == nil {
		return l.first.text
	}
	var parts []string
	for i, list := range l.lists {
		var texts []string
		for _, t := range list {
			texts = append(texts, t.text)
		}
		parts = append(parts, strings.Join(texts, ", "))
		if i < len(l.signs) {
			parts = append(parts, l.signs[i])
		}
	}
	return strings.Join(parts, " ")
}
