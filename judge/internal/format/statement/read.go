package statement

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/format/statement/prose"
)

// Reading is what a statement says about the values of a layout.
type Reading struct {
	// Constraints are lines for a format.txt, in the order of the input. Every case meets them.
	Constraints []string
	// Doubts has a sentence for each thing that was not understood, was guessed, or was broken by a case.
	Doubts []string
	// Doubted names the values that may have a guarantee which Constraints lack.
	Doubted []string
}

// A fallback is a bound that counts only if the statement gives the value no other on that side.
type fallback struct {
	on         *format.Var
	constraint string
	isLower    bool
}

// A reader collects the constraints of a statement.
type reader struct {
	*Statement
	spec     *format.Spec // the layout, with the constraints that have been accepted
	inputs   [][]byte
	result   Reading
	defaults []fallback

	formulas  *formulaReader
	phrases   *phraseReader
	alphabets *alphabetReader
	sums      *sumReader

	current *sentence
	rest    string        // the text of the current sentence that nothing has read yet
	subject []*format.Var // the values that were declared last, which "it" and "the string" stand for
	broken  []string      // the readings of the current sentence that a case breaks

	guarantee, aboutAnswer, remark, binding, comparison *regexp.Regexp
}

// Read returns the constraints on the names of spec, which must accept every one of inputs.
func (s *Statement) Read(spec *format.Spec, inputs [][]byte) Reading {
	r := &reader{
		Statement: s, spec: spec, inputs: inputs,
		guarantee:   compile(`{guarantee}`),
		aboutAnswer: compile(`\b(?:exists?|possible|answer|solution)\b`),
		remark: compile(`^(?:if|otherwise|here|where|let|note|in hacks|see|for example)\b|{case}\b.*\b(?:follow|describ|description|given|lines?\b|consists? of|is as)` +
			`|(?:follow|describ|description|multiple|several|more|lines?\b|independent).*{case}\b|\b(?:time|memory) limit|^[^a-z]*$|\bnumbered\b|direction(?:al)?\b|\bdenoted by\b|^it is the|{number} lines|^input is given|\bformat\b`),
		binding:    compile(`\b(?:at (?:least|most)|exactly|exceed|distinct|different|unique|only|no|never|cannot|prime|must)\b`),
		comparison: compile(`{comparison}`),
	}
	r.formulas, r.phrases, r.alphabets, r.sums = newFormulaReader(r), newPhraseReader(r), newAlphabetReader(r), newSumReader(r)
	// The legend comes last, since it only fills in what the other sections leave out.
	for _, inLegend := range []bool{false, true} {
		for _, each := range s.sentences {
			if inLegend == (each.Section == prose.Legend) {
				r.read(each)
			}
		}
	}
	r.alphabets.settle()
	r.addDefaults()
	for _, v := range r.spec.Vars {
		if bounds := r.rangeOf(v); bounds.Lo == math.MinInt64 || bounds.Hi == math.MaxInt64 && v != r.spec.Count {
			r.markDoubted(v)
		}
	}
	r.dropWhatTreesImply()
	slices.SortStableFunc(r.result.Constraints, func(a, b string) int { return cmp.Compare(r.rank(a), r.rank(b)) })
	return r.result
}

func (r *reader) read(s *sentence) {
	r.current, r.rest, r.broken = s, s.text, nil
	if s.Section != prose.Input {
		r.subject = nil
	} else if len(s.declares) > 0 {
		r.subject = slices.DeleteFunc(slices.Clone(r.spec.Vars), func(v *format.Var) bool {
			return !slices.ContainsFunc(s.declares, func(f *field) bool { return f.name == v.Name })
		})
	}
	accepted := len(r.result.Constraints)
	if strings.Contains(strings.ToLower(s.text), "hack") { // about another format than that of the tests
		return
	}
	if !r.isStory() {
		r.sums.read()
		r.formulas.read()
	}
	r.phrases.read()
	r.alphabets.read()
	if len(r.result.Constraints) > accepted {
		for _, power := range s.Powers {
			r.doubt("read %s as %s, since a browser loses exponents", power.Written, power.Read)
		}
	}
	if !r.isStory() {
		r.reportRest()
	}
}

// isStory reports whether the current sentence is in the legend, and promises nothing about the input.
func (r *reader) isStory() bool {
	return r.current.Section == prose.Legend && !r.guarantee.MatchString(r.current.text)
}

// reportRest reports the current sentence if a part of it that may matter was not read.
func (r *reader) reportRest() {
	s := r.current
	isUnread := r.rest == s.text && !s.describesLines
	isRemark := r.remark.MatchString(s.text) && !r.guarantee.MatchString(s.text)
	isRule := s.Section != prose.Input || r.guarantee.MatchString(s.text)
	saysMore := r.comparison.MatchString(r.rest) || !s.describesLines && r.binding.MatchString(r.rest)
	switch {
	case len(r.broken) > 0:
		r.doubt("left out `%s`, since a case breaks it; it was read from: %s", strings.Join(r.broken, "`, `"), s)
	case isRemark && (!isRule || isUnread && !saysMore), isUnread && strings.HasSuffix(s.text, ":"):
		return
	case saysMore || isUnread:
		r.doubt("not understood: %s", s)
		if !saysMore && !isRule || r.aboutAnswer.MatchString(r.rest) { // no property of the values would make up for it
			return
		}
	default:
		return
	}
	doubted := r.varsIn(r.rest)
	if len(doubted) == 0 && s.Section != prose.Legend {
		doubted = r.subjectOrAll()
	}
	for _, v := range doubted {
		r.markDoubted(v)
	}
}

func (r *reader) markDoubted(v *format.Var) {
	if !slices.Contains(r.result.Doubted, v.Name) {
		r.result.Doubted = append(r.result.Doubted, v.Name)
	}
}

// rangeOf returns the bounds that the accepted constraints put on a value.
func (r *reader) rangeOf(v *format.Var) solve.Range {
	solver := solve.New(r.spec.Slots())
	solver.ApplyAll(format.Constraints(r.spec.AllRules()))
	return solver.Slot(v.Slot)
}

func (r *reader) doubt(message string, args ...any) {
	if doubt := fmt.Sprintf(message, args...); !slices.Contains(r.result.Doubts, doubt) {
		r.result.Doubts = append(r.result.Doubts, doubt)
	}
}

// markRead takes a part of the current sentence out of what is left to read.
func (r *reader) markRead(part string) { r.rest = strings.Replace(r.rest, part, "…", 1) }

// errBroken is the error for a constraint that a case breaks.
var errBroken = errors.New("a case breaks it")

// accept adds a constraint, unless it does not compile or a case breaks it. One that adds nothing is dropped.
func (r *reader) accept(constraint string) error {
	narrowed, err := r.spec.Where(constraint)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(r.inputs, func(input []byte) bool { return narrowed.Validate("", input) != nil }) {
		return errBroken
	}
	if !slices.Contains(r.result.Constraints, constraint) && !repeatsRules(r.spec, narrowed) {
		r.spec, r.result.Constraints = narrowed, append(r.result.Constraints, constraint)
	}
	return nil
}

// acceptFirst accepts the first of several readings that it can, and reports whether there was one.
func (r *reader) acceptFirst(readings ...string) bool {
	return slices.ContainsFunc(readings, func(constraint string) bool { return r.accept(constraint) == nil })
}

// repeatsRules reports whether narrowed has more comparisons than spec, but none that spec lacks.
func repeatsRules(spec, narrowed *format.Spec) bool {
	key := func(rule *format.Rule) string { return fmt.Sprint(rule.Left.Key(), rule.Relation, rule.Right.Key()) }
	added := narrowed.Rules[len(spec.Rules):]
	return len(added) > 0 && !slices.ContainsFunc(added, func(rule *format.Rule) bool {
		return !slices.ContainsFunc(spec.Rules, func(known *format.Rule) bool { return key(known) == key(rule) })
	})
}

func (r *reader) addDefaults() {
	for _, d := range r.defaults {
		isBound := func(rule *format.Rule) bool {
			side := rule.Left
			if d.isLower {
				side = rule.Right
			}
			return slices.Contains(side.Slots(), d.on.Slot) || rule.Relation == expr.Equal && slices.Contains(rule.Slots(), d.on.Slot)
		}
		if !slices.ContainsFunc(r.spec.Rules, func(rule *format.Rule) bool { return rule.Relation != expr.Unequal && isBound(rule) }) {
			r.acceptFirst(d.constraint)
			if isString(d.on) { // the cases may show that an earlier value gives its length
				r.markDoubted(d.on)
			}
		}
	}
}

// dropWhatTreesImply removes the constraints that a tree makes needless.
func (r *reader) dropWhatTreesImply() {
	stated := slices.Clone(r.result.Constraints)
	r.result.Constraints = slices.DeleteFunc(r.result.Constraints, func(constraint string) bool {
		property, arguments, _ := strings.Cut(constraint, "(")
		return (property == format.Simple || property == format.Connected) && slices.Contains(stated, format.Tree+"("+arguments)
	})
}

// rank orders the constraints: by the last value that each names, a type before the rest, and the totals last.
func (r *reader) rank(constraint string) int {
	rank := 0
	for _, v := range r.varsIn("⟦" + constraint + "⟧") {
		rank = max(rank, 2*v.Slot)
	}
	switch {
	case strings.Contains(constraint, "total("):
		return 2 * len(r.spec.Vars)
	case strings.HasPrefix(constraint, "chars("), strings.HasPrefix(constraint, "real("):
		return rank - 1
	}
	return rank
}

// lookup returns the value of the layout that has this name, or nil.
func (r *reader) lookup(name string) *format.Var {
	if i := slices.IndexFunc(r.spec.Vars, func(v *format.Var) bool { return v.Name == name }); i >= 0 {
		return r.spec.Vars[i]
	}
	return nil
}

// varsIn lists the values of the layout that the formulas of a text name.
func (r *reader) varsIn(text string) []*format.Var {
	var vars []*format.Var
	for _, m := range r.names.inText(text) {
		v := cmp.Or(r.lookup(m.whole()), r.lookup(m.base))
		if v != nil && !slices.ContainsFunc(vars, func(known *format.Var) bool { return known.Name == v.Name }) {
			vars = append(vars, v)
		}
	}
	return vars
}

// subjectOrAll returns the values that a sentence without names is about.
func (r *reader) subjectOrAll() []*format.Var {
	if len(r.subject) > 0 {
		return r.subject
	}
	return r.spec.Vars
}

// about returns the values for which fits is true: those in the first of texts that names one, or else those
// of the subject, or else any.
func (r *reader) about(fits func(*format.Var) bool, texts ...string) []*format.Var {
	var choices [][]*format.Var
	for _, text := range texts {
		choices = append(choices, r.varsIn(text))
	}
	for _, vars := range append(choices, r.subject, r.spec.Vars) {
		if fitting := slices.DeleteFunc(slices.Clone(vars), func(v *format.Var) bool { return !fits(v) }); len(fitting) > 0 {
			return fitting
		}
	}
	return nil
}
