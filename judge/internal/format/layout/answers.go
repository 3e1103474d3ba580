package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A candidate is a form that fits the answers of all the cases.
type candidate struct {
	lengths [][]int // by case, then by sub-case
	cost    int
	checked bool // the answers bear it out
	marked  bool
	byCount bool   // a value of the input gives the number of lines, and it is no count of queries
	output  string // how a format.txt says it
}

const outputVaries = "output varies"

// Output returns the line of a format.txt that describes the answers. That is "" if each is one line,
// or if there are no sub-cases or no answers. It is "output varies" unless their number of lines is certain.
func (l Layout) Output(cases []Case) string {
	cases = withAnswers(cases)
	if spec, err := l.Spec(); err != nil || !spec.HasSubCases() || len(cases) == 0 {
		return ""
	}
	found := l.candidates(cases)
	if !isCertain(found) {
		return outputVaries
	}
	// Answers that are all YES and a list have two lines each, but the next may be NO.
	for _, other := range found {
		if other.checked && other.output == outputVaries && other.cost < found[0].cost+certaintyGap && (other.cost < separatorCost || queriesCost < found[0].cost) {
			return outputVaries
		}
	}
	return found[0].output
}

// CutAnswers returns the believable cuts of the first case's answer, the likeliest first. If there are several, each is only
// possible. The other cases serve as evidence, unless no form fits them all. With no layout it knows only each input's T.
func (in InputCut) CutAnswers(cases []Case) []Cut {
	const maxCuts = 3
	answer, count, l := cases[0].Answer, SubCases(cases[0].Input), in.Layout
	if count == 1 {
		return []Cut{{Text: answer, Ends: []int{0, len(answer)}, Certainty: Given}}
	}
	if ends := cutByLines(answer, in.OutputLines); len(ends) == 1+count {
		return []Cut{{Text: answer, Ends: ends, Certainty: Given}}
	}
	// With T lines of answers, only rows of queries that print nothing could give another cut.
	endsInRows := len(l.Lines) > 0 && strings.Contains(l.Lines[len(l.Lines)-1], ":")
	if !endsInRows && LineCount(answer) == count {
		return []Cut{{Text: answer, Ends: cutByLines(answer, slices.Repeat([]int{1}, count)), Certainty: Certain}}
	}
	found := l.candidates(append(cases[:1:1], withAnswers(cases[1:])...))
	if len(found) == 0 && len(cases) > 1 {
		found = l.candidates(cases[:1])
	}
	var cuts []Cut
	for i, c := range found {
		ends := cutByLines(answer, c.lengths[0])
		switch {
		case ends == nil:
		case i == 0 && isCertain(found) && c.marked:
			return []Cut{{Text: answer, Ends: ends, Certainty: Marked}}
		case i == 0 && isCertain(found) && !c.mayBeChance():
			return []Cut{{Text: answer, Ends: ends, Certainty: Certain}}
		case len(cuts) < maxCuts && !slices.ContainsFunc(cuts, func(cut Cut) bool { return slices.Equal(cut.Ends, ends) }):
			cuts = append(cuts, Cut{Text: answer, Ends: ends, Certainty: Possible})
		}
	}
	return cuts
}

// mayBeChance reports whether all that speaks for c is that a count adds up to the number of lines in one short answer.
// Some count of the input often does, so that is enough only for a line for each query.
func (c candidate) mayBeChance() bool {
	const enoughLines = 100
	lines := 0
	for _, length := range c.lengths[0] {
		lines += length
	}
	return c.byCount && len(c.lengths) == 1 && lines < enoughLines
}

func withAnswers(cases []Case) []Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return countAllLines(c.Answer) == 0 })
}

func isCertain(found []candidate) bool {
	return len(found) > 0 && found[0].checked && !slices.ContainsFunc(found, func(c candidate) bool {
		return c.cost < found[0].cost+certaintyGap && !slices.EqualFunc(c.lengths, found[0].lengths, slices.Equal)
	})
}

// candidates returns the forms that fit the answers of all the cases, the cheapest first.
func (l Layout) candidates(cases []Case) []candidate {
	counts, values, err := readCounts(l, cases)
	if err != nil {
		return nil
	}
	var answers []*answer
	for i, c := range cases {
		answers = append(answers, newAnswer(c.Answer, values[i]))
	}
	var found []candidate
	for _, form := range answerForms(counts, answers[0]) {
		reading := &formReading{answerForm: form}
		if lengths := cutAll(answers, reading.cut); lengths != nil && (reading.refusals > 0) == form.mayRefuse {
			found = append(found, reading.candidate(lengths, counts))
		}
	}
	for _, cut := range []func(*answer) []int{(*answer).cutAtWords, (*answer).cutAtBlankLines} {
		if lengths := cutAll(answers, cut); lengths != nil {
			found = append(found, candidate{lengths: lengths, cost: separatorCost, checked: true, marked: true, output: outputVaries})
		}
	}
	if lengths := cutAll(answers, (*answer).cutWithEmptyLines); lengths != nil {
		found = append(found, candidate{lengths: lengths, cost: separatorCost, checked: true})
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	return found
}

// cutAll returns the lengths that cut gives for each answer, or nil if it fails on one.
func cutAll(answers []*answer, cut func(*answer) []int) (all [][]int) {
	for _, a := range answers {
		lengths := cut(a)
		if lengths == nil {
			return nil
		}
		all = append(all, lengths)
	}
	return all
}

// answerForms lists the forms to try on answers like a.
func answerForms(counts *inputCounts, a *answer) []answerForm {
	forms := []answerForm{{body: countedRows, rows: count{constant: len(a.lines) / len(a.values)}}}
	bodies := []answerForm{{}, {body: ownRows}, {body: ownList}}
	for _, n := range countsOver(len(counts.scalars) + counts.shapes()) {
		switch form := (answerForm{body: countedRows, rows: n}); {
		case n.v >= len(counts.scalars) && !n.is("u"):
		case n.v >= len(counts.scalars):
			form.mayBeEmpty = true
			forms = append(forms, form)
		case n.isUsual():
			form.mayBeEmpty = n.is("u") && counts.cost(n) == queriesCost
			bodies = append(bodies, form)
		default:
			forms = append(forms, form)
		}
	}
	for _, form := range bodies {
		for form.before = range maxSingleLines + 1 {
			for form.after = range maxSingleLines + 1 {
				refusing := form
				refusing.mayRefuse = true
				if form.body != noBody || form.before > 0 {
					forms = append(forms, form, refusing)
				}
			}
		}
	}
	return forms
}

// candidate rates a form that has cut all the answers into these lengths.
func (r *formReading) candidate(lengths [][]int, counts *inputCounts) candidate {
	singles := r.before + r.after
	onlyRows := r.body == countedRows && singles == 0 && !r.mayRefuse
	if onlyRows && r.rows == (count{constant: 1}) {
		return candidate{lengths: lengths, checked: true}
	}
	c := candidate{lengths: lengths, cost: extraLineCost * singles, marked: r.hasContrast(), output: r.output(counts.names())}
	switch r.body {
	case countedRows:
		c.cost += counts.cost(r.rows)
		c.byCount = r.rows.formula != nil && !counts.isOfQueries(r.rows)
	case ownRows, ownList:
		c.cost += ownCountCost
	}
	if r.mayRefuse {
		c.cost += refusalCost
	}
	alike := !r.ragged && (r.parts[0] == yesOrNo || r.parts[0]&yesOrNo == 0)
	switch {
	case !onlyRows:
		c.checked = c.marked
	case r.rows.formula == nil:
		c.checked = alike && r.widthChanges >= 2 // the rows are equally wide within each answer, but not between answers
	case r.rows.is("u"):
		c.checked = alike || c.cost <= queriesCost // answers to queries may be of any sort
	default:
		c.checked = alike && r.rows.isUsual() && r.parts[0] == severalNumbers
	}
	if !c.checked {
		c.cost += uncheckedCost
	}
	return c
}

// output returns the line of a format.txt that says how many lines f has, given the names of the input's counts.
func (f answerForm) output(names []string) string {
	singles := f.before + f.after
	switch {
	case f.mayRefuse || f.body == ownRows || f.body == ownList || f.rows.formula != nil && names[f.rows.u] == "":
		return outputVaries
	case f.body == noBody && singles == 1:
		return ""
	case f.body == noBody:
		return fmt.Sprintf("output %d lines", singles)
	case singles > 0:
		return fmt.Sprintf("output %s+%d lines", f.rows.write(names), singles)
	}
	return fmt.Sprintf("output %s lines", f.rows.write(names))
}
