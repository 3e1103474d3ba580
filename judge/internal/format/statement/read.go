package statement

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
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

// A reader goes through the sentences of a statement. Once the hedges of a sentence are set aside, four kinds of
// reader each take from it what they understand: sums, comparisons, phrases and alphabets. What is left is reported.
type reader struct {
	*Statement
	accepted *constraints
	doubts   *doubts
	resolver *resolver

	current *sentence
	rest    string        // the text of the current sentence that nothing has read yet
	hedged  string        // the parts of it that were set aside, and so stay unread
	subject []*format.Var // the values that were declared last, which "it" and "the string" stand for

	guarantee, comparison *regexp.Regexp
}

// Read returns the constraints on the names of spec, which must accept every one of inputs.
func (s *Statement) Read(spec *format.Spec, inputs [][]byte) Reading {
	if len(s.sentences) == 0 && s.isWhole {
		return Reading{}
	}
	r := &reader{Statement: s, accepted: &constraints{spec: spec, inputs: inputs}, guarantee: compile(`{guarantee}`), comparison: compile(`{comparison}`)}
	r.doubts, r.resolver = newDoubts(r), newResolver(r)
	hedges := newHedgeReader(r)
	sums, formulas, phrases, alphabets := newSumReader(r), newFormulaReader(r), newPhraseReader(r), newAlphabetReader(r)
	for _, each := range s.inReadingOrder() {
		r.begin(each)
		before := len(r.accepted.lines)
		hedges.read()
		if !r.isStory() {
			sums.read()
			formulas.read()
		}
		phrases.read()
		alphabets.read()
		r.doubts.reportSentence(len(r.accepted.lines) > before)
	}
	phrases.settle()
	alphabets.settle()
	boundedByFallback := r.accepted.addFallbacks()
	formulas.borrowLimits()
	r.doubts.reportEnd(boundedByFallback)
	return Reading{r.accepted.tidy(r.varsInFormula), r.doubts.messages, r.doubts.names}
}

// inReadingOrder puts the legend last, since it only fills in what the other sections leave out.
// It drops the subtasks, and what is said about hacks, which have a format of their own.
func (s *Statement) inReadingOrder() []*sentence {
	var rules, legend []*sentence
	for _, each := range s.sentences {
		switch {
		case each.Section == prose.Subtasks, slices.Contains(strings.Fields(strings.ToLower(each.text)), "hacks"):
		case each.Section == prose.Legend:
			legend = append(legend, each)
		default:
			rules = append(rules, each)
		}
	}
	return append(rules, legend...)
}

func (r *reader) begin(s *sentence) {
	r.current, r.rest, r.hedged = s, s.text, ""
	switch {
	case s.Section != prose.Input:
		r.subject = nil
	case len(s.declares) > 0:
		r.subject = r.varsWhere(func(v *format.Var) bool {
			return slices.ContainsFunc(s.declares, func(f *field) bool { return f.name == v.Name })
		})
	}
}

// isStory reports whether the current sentence is in the legend, and promises nothing about the input.
func (r *reader) isStory() bool {
	return r.current.Section == prose.Legend && !r.guarantee.MatchString(r.current.text)
}

// markRead takes a part of the current sentence out of what is left to read.
func (r *reader) markRead(part string) { r.rest = strings.Replace(r.rest, part, "…", 1) }

// varsWhere lists the values of the layout that fit.
func (r *reader) varsWhere(fits func(*format.Var) bool) []*format.Var {
	return keep(r.accepted.spec.Vars, fits)
}

func keep(vars []*format.Var, fits func(*format.Var) bool) []*format.Var {
	return slices.DeleteFunc(slices.Clone(vars), func(v *format.Var) bool { return !fits(v) })
}

// lookup returns the value of the layout that has this name, or nil.
func (r *reader) lookup(name string) *format.Var {
	return cmp.Or(r.varsWhere(func(v *format.Var) bool { return v.Name == name })...)
}

// countsSubCases reports whether a name is the T of `T cases`.
func (r *reader) countsSubCases(name string) bool {
	return r.accepted.spec.HasSubCases() && r.accepted.spec.Count.Name == name
}

// varsIn lists the values of the layout that the formulas of a text name.
func (r *reader) varsIn(text string) []*format.Var {
	return r.varsInFormula(strings.Join(r.names.formulas(text), " "))
}

func (r *reader) varsInFormula(formula string) []*format.Var {
	var vars []*format.Var
	for _, m := range r.names.inFormula(formula) {
		if v := cmp.Or(r.lookup(m.whole()), r.lookup(m.base)); v != nil && !slices.Contains(vars, v) {
			vars = append(vars, v)
		}
	}
	return vars
}

// about returns the values that fit: those in the first of texts that names one, or else those of the subject, or else any.
func (r *reader) about(fits func(*format.Var) bool, texts ...string) []*format.Var {
	var choices [][]*format.Var
	for _, text := range texts {
		choices = append(choices, r.varsIn(text))
	}
	for _, vars := range append(choices, r.subject) {
		if fitting := keep(vars, fits); len(fitting) > 0 {
			return fitting
		}
	}
	return r.varsWhere(fits)
}

func isString(v *format.Var) bool { return v.Kind == format.String }

func hasElements(v *format.Var) bool { return !v.Scalar() }

func isColumn(v *format.Var) bool { return v.InRows() && !v.Matrix() }
