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
	conditional, meaning, addedList, sumSign, twiceOrPower, twoPositions *regexp.Regexp
	aliases                                                              map[string]string // for the names that the statement defines, and the input does not hold
}

func newFormulaReader(r *reader) *formulaReader {
	f := &formulaReader{
		reader:  r,
		aliases: map[string]string{},
		sumSign: compile(`\\sum(?:_\{[^}]*\}\^(?:\{[^}]*\}|\w))? ?(\pL\w*|\|\w+\||\{[^{}]*\})( ?(?:[<,]|$))`),
		// These comparisons need not hold: the first pick out a case, and the second say what a value means.
		conditional: compile(`\b(?:if|when|whenever|unless|such that|having|possible|can't|cannot|let|let's|otherwise)\b(?:{formula}|[^;)⟦])*` +
			`|{comparison},? or {comparison}|{comparison} holds in`),
		meaning:      compile(`{comparison} (?:denot|mean|indicat|represent|correspond)\w*|\b(?:have|where|while) ⟦\w+ = [^⟧]*⟧`),
		addedList:    compile(`(\|?)(\pL+)_[01]\|? ?\+[^<>=]*\.\.\. ?\+ ?\|?\pL+_(?:\{[^}]*\}|\w+)\|?`),
		twiceOrPower: compile(`\b2(\pL)\b`),
		twoPositions: compile(`^(.*_\{?i\b.*) != (.*_\{?j\b.*)$`),
	}
	f.findAliases()
	return f
}

// findAliases notes definitions such as "a string S of length N", where the input has no N.
func (r *formulaReader) findAliases() {
	for _, definition := range [][2]string{
		{`⟦(?P<of>\w+)⟧ (?:of|with) length ⟦(?P<name>\w+)⟧|⟦(?P<name>\w+)⟧ (?:is|be|denotes?) the length of {words}⟦(?P<of>\w+)⟧`, "len"},
		{`⟦(?P<name>\pL+) = (?P<of>[\de+*^-]{4,})⟧`, ""},
		{`⟦(?P<name>\w+)⟧ (?:is|be|denotes?) the sum of {words}(?P<of>{term}) {words}{case}`, "total"},
	} {
		pattern := compile(definition[0])
		for _, s := range r.sentences {
			for _, match := range pattern.FindAllStringSubmatch(s.text, -1) {
				if name, of := group(pattern, match, "name"), group(pattern, match, "of"); r.lookup(name) == nil && (r.lookup(of) != nil || definition[1] == "") {
					r.aliases[name] = definition[1] + "(" + of + ")"
				}
			}
		}
	}
}

func (r *formulaReader) read() {
	r.rest = r.meaning.ReplaceAllString(r.rest, "…")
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
	constraints, err := syntax.ParseConstraints("", r.inLayoutNames(r.forEachNumbered(formula)))
	understood := err == nil
	for _, c := range constraints {
		understood = r.readChain(c) && understood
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
	if count, most, _ := strings.Cut(c.Text, " = "); count == r.count { // the tests have that many sub-cases, and the samples fewer
		return r.acceptFirst("1 <= " + count + " <= " + most)
	}
	if errors.Is(err, errBroken) {
		if raised := r.twiceOrPower.ReplaceAllString(c.Text, "2^$1"); raised != c.Text && r.acceptFirst(raised) {
			r.doubt("read `%s` as `%s`, since a browser loses exponents", c.Text, raised)
			return true
		}
		r.broken = append(r.broken, c.Text)
	}
	r.acceptFirst(r.withoutUnknownItems(c))
	for link := range c.Comparisons() {
		r.acceptFirst(link.Left.Source + " " + link.Relation + " " + link.Right.Source)
	}
	return false
}

// withoutUnknownItems writes 1 <= x, v <= n as 1 <= x <= n if the layout has no v.
func (r *formulaReader) withoutUnknownItems(c *syntax.Constraint) string {
	var chain []string
	for i, list := range c.Lists {
		var known []string
		for _, item := range list {
			if item.IsConstant() || len(r.varsIn("⟦"+item.Source+"⟧")) > 0 {
				known = append(known, item.Source)
			}
		}
		chain = append(append(chain, strings.Join(known, ", ")), c.Relations[i:min(i+1, len(c.Relations))]...)
	}
	return strings.Join(chain, " ")
}

// isAboutPositions reports whether a formula only gives the range of i or j.
func (r *formulaReader) isAboutPositions(formula string) bool {
	mentions := r.names.inFormula(formula)
	return !strings.Contains(formula, `\sum`) && slices.ContainsFunc(mentions, func(m mention) bool { return isPosition(m.base) && r.lookup(m.base) == nil }) &&
		!slices.ContainsFunc(mentions, func(m mention) bool { return m.isElement() && !r.isRowLength(m) })
}

// isRowLength reports whether a mention is the k_i of "1 <= j <= k_i".
func (r *formulaReader) isRowLength(m mention) bool {
	v := r.lookup(m.base)
	return v != nil && v.IsCount
}

// forEachNumbered repeats a formula about x_i once for each of the single values x_1 and x_2, if the layout has such.
func (r *formulaReader) forEachNumbered(formula string) string {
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
		return formula
	}
	return joinInstances(instances)
}

// joinInstances writes 0 <= x_1 <= 9 and 0 <= x_2 <= 9 as 0 <= x_1, x_2 <= 9, and other formulas one after another.
func joinInstances(instances []string) string {
	first := strings.Split(instances[0], " <= ")
	var middles []string
	for _, instance := range instances {
		parts := strings.Split(instance, " <= ")
		if len(parts) != 3 || parts[0] != first[0] || parts[2] != first[2] || strings.ContainsAny(instance, ">!") || strings.Contains(parts[1], "<") {
			return strings.Join(instances, "; ")
		}
		middles = append(middles, parts[1])
	}
	return first[0] + " <= " + strings.Join(middles, ", ") + " <= " + first[2]
}

// inLayoutNames rewrites a formula so that it names values as the layout does.
func (r *formulaReader) inLayoutNames(formula string) string {
	formula = r.addedList.ReplaceAllString(formula, "sum(${1}${2}_i${1})")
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
		case isString(v) && written == v.Name && strings.Contains(formula, "<= "+written+" <="): // only a length can be meant
			return "len(" + written + ")"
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
	strs := slices.DeleteFunc(slices.Clone(r.spec.Vars), func(v *format.Var) bool { return !isString(v) })
	switch {
	case strings.EqualFold(written, "n") && len(strs) == 1 && r.current.Section == prose.Constraints:
		r.doubt("read %s, which the input does not hold, as the length of %s", written, strs[0].Name)
		return "len(" + strs[0].Name + ")"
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
