package statement

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/statement/prose"
	"cpjudge/judge/internal/format/syntax"
)

// A formulaReader takes the comparisons of a sentence as constraints.
type formulaReader struct {
	*reader
	conditional, addedList, sumSign, twoPositions *regexp.Regexp
	aliases                                       map[string]string // for the names that the statement defines, and the input does not hold
}

func newFormulaReader(r *reader) *formulaReader {
	f := &formulaReader{
		reader:  r,
		aliases: map[string]string{},
		sumSign: compile(`\\sum(?:_\{[^}]*\}\^(?:\{[^}]*\}|\w))? ?(\pL\w*|\|\w+\||\{[^{}]*\})( ?(?:[<,]|$))`),
		// These comparisons need not hold. They pick out a case, or say what a value means.
		conditional: compile(`\b(?:if|when|whenever|unless|such that|having|possible|can't|cannot|let|let's|otherwise)\b(?:{formula}|[^;)⟦])*` +
			`|{comparison},? or {comparison}|{comparison} (?:denot|mean|indicat|represent|correspond|holds in)\w*`),
		addedList:    compile(`(\pL+)_\{?[01]\}? ?\+[^<>=]*\.\.\. ?\+ ?\pL+_(?:\{[^}]*\}|\w+)`),
		twoPositions: compile(`^(.*_\{?i\b.*) != (.*_\{?j\b.*)$`),
	}
	f.findAliases()
	return f
}

// findAliases notes definitions such as "a string S of length N", where the input has no N.
func (r *formulaReader) findAliases() {
	for _, definition := range [][2]string{
		{`⟦(?P<of>\w+)⟧ (?:of|with) length ⟦(?P<name>\w+)⟧|⟦(?P<name>\w+)⟧ (?:is|be|denotes?) the length of {words}⟦(?P<of>\w+)⟧`, "len"},
		{`⟦(?P<name>\w+)⟧ (?:is|be|denotes?) the sum of {words}(?P<of>{term}) {words}{case}`, "total"},
	} {
		pattern := compile(definition[0])
		for _, s := range r.sentences {
			for _, match := range pattern.FindAllStringSubmatch(s.text, -1) {
				if name, of := group(pattern, match, "name"), group(pattern, match, "of"); r.lookup(name) == nil && r.lookup(of) != nil {
					r.aliases[name] = definition[1] + "(" + of + ")"
				}
			}
		}
	}
}

func (r *formulaReader) read() {
	for _, marked := range r.comparison.FindAllString(r.conditional.ReplaceAllString(r.rest, "…"), -1) {
		understood := true
		for part := range strings.SplitSeq(strings.Trim(marked, "⟦⟧"), ";") {
			understood = r.readComparison(strings.TrimSpace(part)) && understood
		}
		if understood {
			r.markRead(marked)
		}
	}
	// The range of a position, as in "for 1 <= i <= n", says nothing, even within a condition.
	for _, marked := range r.comparison.FindAllString(r.rest, -1) {
		if r.isAboutPositions(marked) {
			r.markRead(marked)
		}
	}
}

// readComparison reports whether all of a formula was accepted.
func (r *formulaReader) readComparison(formula string) bool {
	if formula == "" || r.isAboutPositions(formula) {
		return true
	}
	understood := true
	for _, instance := range r.instances(formula) {
		constraints, err := syntax.ParseConstraints("", r.inLayoutNames(instance))
		understood = understood && err == nil
		for _, c := range constraints {
			understood = r.readChain(c) && understood
		}
	}
	return understood
}

// readChain accepts a chain such as 1 <= v <= size, or else as many of its links as it can.
func (r *formulaReader) readChain(c *syntax.Constraint) bool {
	if r.isAboutPositions(c.Text) {
		return true
	}
	if sides := r.twoPositions.FindStringSubmatch(c.Text); sides != nil && strings.ReplaceAll(sides[1], "_i", "_j") == sides[2] {
		return r.acceptFirst("distinct(" + strings.ReplaceAll(sides[1], "_i", "") + ")")
	}
	err := r.accept(c.Text)
	if err == nil {
		return true
	}
	if errors.Is(err, errBroken) {
		r.broken = append(r.broken, c.Text)
	}
	for i, relation := range c.Relations {
		for _, left := range c.Lists[i] {
			for _, right := range c.Lists[i+1] {
				r.acceptFirst(left.Source + " " + relation + " " + right.Source)
			}
		}
	}
	return false
}

// isAboutPositions reports whether a formula only gives the range of i or j.
func (r *formulaReader) isAboutPositions(formula string) bool {
	mentions := r.names.inFormula(formula)
	return slices.ContainsFunc(mentions, func(m mention) bool { return isPosition(m.base) && r.lookup(m.base) == nil }) &&
		!slices.ContainsFunc(mentions, func(m mention) bool { return m.isElement() && !r.isRowLength(m) })
}

// isRowLength reports whether a mention is the k_i of "1 <= j <= k_i".
func (r *formulaReader) isRowLength(m mention) bool {
	v := r.lookup(m.base)
	return v != nil && v.IsCount
}

// instances returns a formula about x_i once for each of the single values x_1 and x_2, if the layout has such.
func (r *formulaReader) instances(formula string) []string {
	var instances []string
	for n := range len(r.spec.Vars) + 1 {
		applies := false
		instance := r.names.replace(formula, func(m mention, written string) string {
			if numbered := m.base + "_" + strconv.Itoa(n); m.isElement() && r.lookup(m.base) == nil && r.lookup(numbered) != nil {
				applies = true
				return numbered
			}
			return written
		})
		if applies {
			instances = append(instances, instance)
		}
	}
	if instances == nil {
		return []string{formula}
	}
	return instances
}

// inLayoutNames rewrites a formula so that it names values as the layout does.
func (r *formulaReader) inLayoutNames(formula string) string {
	formula = r.addedList.ReplaceAllString(formula, "sum($1)")
	formula = r.names.list.ReplaceAllStringFunc(formula, func(list string) string {
		first, _, _ := r.names.listIn(list)
		return list[:strings.Index(list, first.base+"_")] + first.base + "_i"
	})
	formula = r.sumSign.ReplaceAllStringFunc(formula, func(sum string) string {
		match := r.sumSign.FindStringSubmatch(sum)
		if slices.ContainsFunc(r.varsIn("⟦"+match[1]+"⟧"), func(v *format.Var) bool { return !v.Scalar() }) {
			return sum
		}
		return "total(" + strings.Trim(match[1], "{}") + ")" + match[2]
	})
	var positions []string
	for _, m := range r.names.inFormula(formula) {
		if v := r.lookup(m.base); v != nil && r.standsForAny(m) && !slices.Contains(positions, m.subscript) {
			positions = append(positions, m.subscript)
		}
	}
	return r.names.replace(formula, func(m mention, written string) string {
		v := r.lookup(m.base)
		switch {
		case r.lookup(m.whole()) != nil:
			return m.whole()
		case v == nil:
			return r.undeclared(m, written)
		case v.Matrix() && (m.isElement() || r.standsForAny(m)) && strings.Trim(m.subscript, "ij,") == "":
			return m.base + "_{i,j}"
		case !r.standsForAny(m):
			return written
		case v.Scalar() && v.Kind != format.String: // the statement numbers the sub-cases
			return m.base
		case len(positions) == 1:
			return m.base + "_i"
		}
		return m.whole()
	})
}

// standsForAny reports whether a subscript is one letter that names no value, as in a_v.
func (r *formulaReader) standsForAny(m mention) bool {
	return len(m.subscript) == 1 && (m.subscript[0] < '0' || m.subscript[0] > '9') && r.lookup(m.subscript) == nil
}

// undeclared reads a name that the layout lacks: as one of its names in the other case, as the product nm, or as n2 for n^2.
func (r *formulaReader) undeclared(m mention, written string) string {
	if alias := r.aliases[written]; alias != "" {
		return alias
	}
	for _, other := range []string{strings.ToLower(m.base), strings.ToUpper(m.base)} {
		if r.lookup(other) != nil && !isPosition(m.base) && r.current.Section != prose.Legend {
			return r.inLayoutNames(other + written[len(m.base):])
		}
	}
	first, second := m.base[:1], m.base[1:]
	switch {
	case m.subscript != "" || r.lookup(first) == nil:
		return written
	case r.lookup(second) != nil:
		return first + "*" + second
	case second == "2":
		r.doubt("read %s as %s^2, since a browser loses exponents", written, first)
		return first + "^2"
	}
	return written
}
