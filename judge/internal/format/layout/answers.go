package layout

import (
	"cmp"
	"fmt"
	"slices"
)

// AnswerCut is a way to cut an expected output into the answers of its sub-cases.
type AnswerCut struct {
	// Lines has the number of lines in each answer. Blank lines count only if there are too few others to add up.
	Lines []int
	// Certain is set if the answers bear the cut out, and every other cut is clearly less likely.
	Certain bool
}

// A candidate is a form that fits the answers of all the cases.
type candidate struct {
	lengths [][]int // by case, then by sub-case
	cost    int
	checked bool   // the answers bear it out
	output  string // how a format.txt says it
}

const outputVaries = "output varies"

// Output returns the line of a format.txt that describes the answers. That is "" if each is one line,
// or if there are no sub-cases or no answers. It is "output varies" unless their number of lines is certain.
func (l Layout) Output(cases []Case) string {
	cases = slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return countLines(c.Answer) == 0 })
	if spec, err := l.Spec(); err != nil || !spec.HasSubCases() || len(cases) == 0 {
		return ""
	}
	found := l.candidates(cases)
	if !isCertain(found) {
		return outputVaries
	}
	// With one sub-case in each case, many forms cut alike. Then a count must also be clearly the simplest.
	for _, other := range found[1:] {
		if other.checked && other.output == outputVaries && other.cost <= found[0].cost {
			return outputVaries
		}
	}
	return found[0].output
}

// CutAnswers returns the believable cuts of the first case's answer, the likeliest first.
// Only that one can be certain. The other cases serve as evidence.
func (l Layout) CutAnswers(cases []Case) []AnswerCut {
	found := l.candidates(cases)
	var cuts []AnswerCut
	for _, c := range found {
		if !slices.ContainsFunc(cuts, func(cut AnswerCut) bool { return slices.Equal(cut.Lines, c.lengths[0]) }) {
			cuts = append(cuts, AnswerCut{Lines: c.lengths[0], Certain: len(cuts) == 0 && isCertain(found)})
		}
	}
	return cuts
}

func isCertain(found []candidate) bool {
	return len(found) > 0 && found[0].checked && !slices.ContainsFunc(found, func(c candidate) bool {
		return c.cost < found[0].cost+certaintyGap && !slices.EqualFunc(c.lengths, found[0].lengths, slices.Equal)
	})
}

// candidates returns the forms that fit the answers of all the cases, the cheapest first.
func (l Layout) candidates(cases []Case) []candidate {
	r, err := newReader(l.Lines)
	if err != nil || len(cases) == 0 {
		return nil
	}
	counts := newInputCounts(r.spec)
	var answers []*answer
	for _, c := range cases {
		values, err := counts.read(r, c.Input)
		if err != nil || len(values) == 0 {
			return nil
		}
		answers = append(answers, newAnswer(c.Answer, values))
	}
	var found []candidate
	add := func(c candidate, cut func(*answer) []int) {
		for _, a := range answers {
			lengths := cut(a)
			if lengths == nil {
				return
			}
			c.lengths = append(c.lengths, lengths)
		}
		found = append(found, c)
	}
	for _, form := range answerForms(counts, answers[0]) {
		reading, known := &formReading{answerForm: form}, len(found)
		add(candidate{}, reading.cut)
		if len(found) > known {
			found[known].rate(reading, counts)
		}
	}
	add(candidate{cost: separatorCost, checked: true, output: outputVaries}, (*answer).cutAtWords)
	add(candidate{cost: separatorCost, checked: true, output: outputVaries}, (*answer).cutAtBlankLines)
	add(candidate{cost: separatorCost, checked: true}, (*answer).cutWithEmptyLines)
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	return found
}

// answerForms lists the forms to try on answers like a.
func answerForms(counts *inputCounts, a *answer) []answerForm {
	forms := []answerForm{{body: countedRows, rows: count{constant: len(a.lines) / len(a.values)}}}
	bodies := []answerForm{{}, {body: ownRows}, {body: ownList}}
	for _, n := range countsOver(len(counts.scalars) + counts.shapes()) {
		switch form := (answerForm{body: countedRows, rows: n}); {
		case n.v >= len(counts.scalars) && !n.isPlain():
		case n.isUsual() && n.v < len(counts.scalars):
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

// rate sets c's cost, and what else follows from the reading that found it.
func (c *candidate) rate(r *formReading, counts *inputCounts) {
	singles := r.before + r.after
	onlyRows := r.body == countedRows && singles == 0 && !r.mayRefuse
	c.cost, c.output, c.checked = extraLineCost*singles, outputVaries, r.hasContrast()
	switch r.body {
	case countedRows:
		c.cost += counts.cost(r.rows)
	case ownRows, ownList:
		c.cost += ownCountCost
	}
	if r.mayRefuse {
		c.cost += refusalCost
	}
	names := counts.names()
	switch {
	case r.mayRefuse || r.body == ownRows || r.body == ownList:
	case onlyRows && r.rows == count{constant: 1}:
		c.cost, c.output, c.checked = 0, "", true
	case r.body == noBody:
		c.output = fmt.Sprintf("output %d lines", singles)
	case r.rows.formula != nil && names[r.rows.u] == "":
	case singles > 0:
		c.output = fmt.Sprintf("output %s+%d lines", r.rows.write(names), singles)
	default:
		c.output = fmt.Sprintf("output %s lines", r.rows.write(names))
	}
	// If a value gives the lines, then answers to queries may be of any sort. Any other rows must be alike.
	if onlyRows && r.rows.isUsual() {
		isQueries := r.rows.isPlain() && c.cost <= queriesCost
		c.checked = isQueries || !r.ragged && r.parts[0]&yesOrNo == 0 || r.parts[0] == yesOrNo
	}
	if !c.checked {
		c.cost += uncheckedCost
	}
}
