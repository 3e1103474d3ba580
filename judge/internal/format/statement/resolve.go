package statement

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format/statement/prose"
)

// A resolver rewrites the statement's formulas so that they name values as the layout does.
type resolver struct {
	*reader
	addedList, sumSign *regexp.Regexp
	definitions        map[string]string // of the names that the statement defines, and the input does not hold
}

func newResolver(r *reader) *resolver {
	resolver := &resolver{
		reader:      r,
		addedList:   compile(`(\|?)(\pL+)_[01]\|? ?\+[^<>=]*\.\.\. ?\+ ?\|?\pL+_(?:\{[^}]*\}|\w+)\|?`),
		sumSign:     compile(`\\sum(?:_\{[^}]*\}\^(?:\{[^}]*\}|\w))? ?(\pL\w*|\|\w+\||\{[^{}]*\})( ?(?:[<,]|$))`),
		definitions: map[string]string{},
	}
	resolver.define("len", `⟦(?P<of>\w+)⟧ (?:of|with) length ⟦(?P<name>\w+)⟧|⟦(?P<name>\w+)⟧ (?:is|be|denotes?) the length of {words}⟦(?P<of>\w+)⟧`)
	resolver.define("total", `⟦(?P<name>\w+)⟧ (?:is|be|denotes?) the sum of {words}(?P<of>{term}) {words}{case}`)
	resolver.define("", `⟦(?P<name>\pL+) = (?P<of>[\de+*^-]{4,})⟧`) // a modulus
	return resolver
}

// define notes each definition that a pattern matches, such as "a string S of length N" where the input has no N.
// The name then stands for function applied to a value, or for a constant if function is "".
func (r *resolver) define(function, definition string) {
	pattern := compile(definition)
	for _, s := range r.sentences {
		for _, match := range pattern.FindAllStringSubmatch(s.text, -1) {
			name, of := group(pattern, match, "name"), group(pattern, match, "of")
			if r.lookup(name) == nil && (function == "" || r.lookup(of) != nil) {
				r.definitions[name] = function + "(" + of + ")"
			}
		}
	}
}

func (r *resolver) resolve(formula string) string {
	formula = r.shortenRuns(r.repeatForNumbered(formula))
	var positions []string
	for _, m := range r.names.inFormula(formula) {
		if r.lookup(m.base) != nil && r.standsForAny(m) && !slices.Contains(positions, m.subscript) {
			positions = append(positions, m.subscript)
		}
	}
	return r.names.replace(formula, func(m mention, written string) string {
		v := r.lookup(m.base)
		switch {
		case v != nil && isString(v) && m.subscript == "" && strings.Contains(formula, "<= "+written+" <="): // only its length can be meant
			return "len(" + written + ")"
		case r.lookup(m.whole()) != nil:
			return m.whole()
		case v == nil:
			return r.resolveUndeclared(m, written)
		case v.Matrix() && len(m.subscript) == 1 && r.standsForAny(m): // the statement speaks of one row at a time
			return m.base + "_{i,j}"
		case isPosition(m.subscript) && len(m.subscript) == 2:
			return m.base + "_{" + m.subscript[:1] + "," + m.subscript[1:] + "}"
		case !r.standsForAny(m):
			return written
		case v.Scalar() && !isString(v): // the subscript numbers the sub-cases
			return m.base
		case len(positions) == 1:
			return m.base + "_i"
		}
		return m.whole()
	})
}

// standsForAny reports whether a subscript is one letter that names no value, as in a_v.
// Where a is declared, that letter may be the name of a column too.
func (r *resolver) standsForAny(m mention) bool {
	if len(m.subscript) != 1 || '0' <= m.subscript[0] && m.subscript[0] <= '9' {
		return false
	}
	v := r.lookup(m.subscript)
	return v == nil || v.InRows() && !v.IsCount && slices.ContainsFunc(r.current.declares, func(f *field) bool { return f.name == m.base })
}

// shortenRuns writes a_1, ..., a_n as a_i, their sum as sum(a_i), and \sum n as total(n).
func (r *resolver) shortenRuns(formula string) string {
	formula = r.addedList.ReplaceAllString(formula, "sum(${1}${2}_i${1})")
	formula = r.names.list.ReplaceAllStringFunc(formula, func(list string) string {
		first, _, _ := r.names.listIn(list)
		before, _, _ := strings.Cut(list, first.base+"_")
		return before + first.base + "_i"
	})
	return r.sumSign.ReplaceAllStringFunc(formula, func(sum string) string {
		match := r.sumSign.FindStringSubmatch(sum)
		if slices.ContainsFunc(r.varsInFormula(match[1]), hasElements) {
			return sum
		}
		return "total(" + strings.Trim(match[1], "{}") + ")" + match[2]
	})
}

// repeatForNumbered repeats a formula about x_i for each of the single values x_1 and x_2, if the layout has such.
func (r *resolver) repeatForNumbered(formula string) string {
	var instances []string
	for n := range len(r.accepted.spec.Vars) + 1 {
		instance := r.names.replace(formula, func(m mention, written string) string {
			if numbered := m.base + "_" + strconv.Itoa(n); m.isElement() && r.lookup(m.base) == nil && r.lookup(numbered) != nil {
				return numbered
			}
			return written
		})
		if instance != formula {
			instances = append(instances, instance)
		}
	}
	if instances == nil {
		return formula
	}
	return joinRanges(instances)
}

// joinRanges writes 0 <= x_1 <= 9 and 0 <= x_2 <= 9 as 0 <= x_1, x_2 <= 9, and other formulas one after another.
func joinRanges(formulas []string) string {
	first := strings.Split(formulas[0], " <= ")
	var middles []string
	for _, formula := range formulas {
		parts := strings.Split(formula, " <= ")
		if len(parts) != 3 || parts[0] != first[0] || parts[2] != first[2] || strings.ContainsAny(strings.Join(parts, ""), "<>=") {
			return strings.Join(formulas, "; ")
		}
		middles = append(middles, parts[1])
	}
	return first[0] + " <= " + strings.Join(middles, ", ") + " <= " + first[2]
}

// resolveUndeclared reads a name that the layout lacks. It returns the name as written if it finds no reading.
func (r *resolver) resolveUndeclared(m mention, written string) string {
	if defined := r.definitions[written]; defined != "" {
		return defined
	}
	for _, other := range []string{strings.ToLower(m.base), strings.ToUpper(m.base)} {
		if other != m.base && r.lookup(other) != nil && !isPosition(m.base) && r.current.Section != prose.Legend {
			return r.resolve(other + written[len(m.base):])
		}
	}
	first, second := m.base[:1], m.base[1:]
	switch words := r.varsWhere(isString); {
	case strings.EqualFold(written, "n") && len(words) == 1 && !r.isStory():
		r.doubts.say(fmt.Sprintf("read %s, which the input does not hold, as the length of %s", written, words[0].Name))
		return "len(" + words[0].Name + ")"
	case m.subscript != "" || r.lookup(first) == nil:
	case r.lookup(second) != nil:
		return first + "*" + second
	case second == "2":
		r.doubts.sayRaised(written, first+"^2")
		return first + "^2"
	}
	return written
}
