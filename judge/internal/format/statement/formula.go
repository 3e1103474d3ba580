package statement

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format/statement/prose"
	"cpjudge/judge/internal/format/syntax"
)

// A formulaReader takes the comparisons of a sentence as constraints.
type formulaReader struct {
	*reader
	condition, meaning, twoPositions, twice *regexp.Regexp
}

func newFormulaReader(r *reader) *formulaReader {
	return &formulaReader{
		reader: r,
		// These comparisons need not hold: the first pick out a case, and the second say what a value means.
		condition:    compile(`\b(?:such that|having|possible|can't|cannot|let|let's)\b(?:{formula}|[^;)⟦])*|{comparison} holds in`),
		meaning:      compile(`{comparison} (?:denot|mean|indicat|represent|correspond)\w*|\b(?:have|where|while) ⟦\w+_[a-z] = [^⟧]*⟧`),
		twoPositions: compile(`^(.*_i\b.*) != (.*_j\b.*)$`),
		twice:        compile(`\b2(\pL)\b`),
	}
}

func (r *formulaReader) read() {
	r.hedged = r.comparison.ReplaceAllStringFunc(r.hedged, func(marked string) string {
		if r.isAboutPositions(marked) { // as in "if i != j"
			return ""
		}
		return marked
	})
	r.rest = r.meaning.ReplaceAllString(r.rest, "…")
	unconditional := r.comparison.FindAllString(r.condition.ReplaceAllString(r.rest, "…"), -1)
	for _, marked := range r.comparison.FindAllString(r.rest, -1) {
		formula := strings.Trim(marked, "⟦⟧")
		if r.isAboutPositions(formula) || slices.Contains(unconditional, marked) && !r.isAlphabet(formula) && r.readFormula(formula) {
			r.markRead(marked)
		}
	}
}

// isAlphabet reports whether a formula lists the characters of a string, which is for the alphabetReader to say.
func (r *formulaReader) isAlphabet(formula string) bool {
	name, _, isListed := strings.Cut(formula, `_i \in {`)
	return isListed && r.lookup(name) != nil && isString(r.lookup(name)) && !r.lookup(name).InRows()
}

// borrowLimits looks in the subtasks and the legend for the upper bounds that the other sections have not given.
// It goes backwards, since the last subtask is usually the whole problem.
func (r *formulaReader) borrowLimits() {
	for _, s := range slices.Backward(r.sentences) {
		if s.Section != prose.Subtasks && s.Section != prose.Legend {
			continue
		}
		r.begin(s)
		for _, marked := range r.comparison.FindAllString(s.text, -1) {
			if !strings.Contains(marked, "<") || len(r.varsIn(marked)) == 0 {
				continue
			}
			chains, _ := syntax.ParseConstraints("", r.resolver.resolve(strings.Trim(marked, "⟦⟧"))) // none if it does not parse
			for _, chain := range chains {
				if r.accepted.addIfLimiting(chain.Text) {
					r.doubts.sayGuessed(chain.Text, s)
				}
			}
		}
	}
}

// readFormula accepts what it can of a formula, and reports whether that was all of it.
func (r *formulaReader) readFormula(formula string) bool {
	understood := true
	for part := range strings.SplitSeq(formula, ";") {
		chains, err := syntax.ParseConstraints("", r.resolver.resolve(part))
		understood = understood && err == nil
		for _, chain := range chains {
			understood = (r.isAboutPositions(chain.Text) || r.readChain(chain)) && understood
		}
	}
	return understood
}

// readChain accepts a chain such as 1 <= v <= size, or else as much of it as it can. It reports whether that was all.
func (r *formulaReader) readChain(c *syntax.Constraint) bool {
	if sides := r.twoPositions.FindStringSubmatch(c.Text); sides != nil && strings.ReplaceAll(sides[1], "_i", "_j") == sides[2] {
		return r.accepted.addFirst("distinct(" + strings.ReplaceAll(sides[1], "_i", "") + ")")
	}
	err := r.accepted.add(c.Text + quantifierFor(c.Text))
	switch {
	case err == nil, errors.Is(err, errBroken) && r.readOtherwise(c.Text):
		return true
	case errors.Is(err, errBroken):
		r.doubts.broken = append(r.doubts.broken, c.Text)
	}
	r.accepted.addFirst(r.withoutUnknownItems(c))
	for link := range c.Comparisons() {
		r.accepted.addFirst(link.Left.Source + " " + link.Relation + " " + link.Right.Source)
	}
	return false
}

// quantifierFor returns the words that make a format tell a_{j,i} or a_{i,i} from a_{i,j}, if a chain needs them.
func quantifierFor(chain string) string {
	switch {
	case strings.Contains(chain, "_{j,i}"):
		return " for all i, j"
	case strings.Contains(chain, "_{i,i}"):
		return " for all i"
	}
	return ""
}

// readOtherwise accepts another reading of a chain that a case breaks, and reports whether it found one.
func (r *formulaReader) readOtherwise(chain string) bool {
	if count, most, _ := strings.Cut(chain, " = "); r.countsSubCases(count) { // the tests have that many sub-cases, and the samples fewer
		return r.accepted.addFirst("1 <= " + count + " <= " + most)
	}
	raised := r.twice.ReplaceAllString(chain, "2^$1")
	if raised == chain || !r.accepted.addFirst(raised) {
		return false
	}
	r.doubts.sayRaised("`"+chain+"`", "`"+raised+"`")
	return true
}

// withoutUnknownItems writes 1 <= x, v <= n as 1 <= x <= n if the layout has no v.
func (r *formulaReader) withoutUnknownItems(c *syntax.Constraint) string {
	var chain []string
	for i, list := range c.Lists {
		var known []string
		for _, item := range list {
			if item.IsConstant() || len(r.varsInFormula(item.Source)) > 0 {
				known = append(known, item.Source)
			}
		}
		chain = append(chain, strings.Join(known, ", "))
		if i < len(c.Relations) {
			chain = append(chain, c.Relations[i])
		}
	}
	return strings.Join(chain, " ")
}

// isAboutPositions reports whether a formula only gives the range of i or j, as "1 <= j <= k_i" does.
func (r *formulaReader) isAboutPositions(formula string) bool {
	mentions := r.names.inFormula(formula)
	isBarePosition := func(m mention) bool { return isPosition(m.base) && r.lookup(m.base) == nil }
	isValue := func(m mention) bool { return m.isElement() && (r.lookup(m.base) == nil || !r.lookup(m.base).IsCount) }
	return slices.ContainsFunc(mentions, isBarePosition) && !slices.ContainsFunc(mentions, isValue) && !strings.Contains(formula, `\sum`)
}
