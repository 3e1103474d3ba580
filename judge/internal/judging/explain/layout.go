package explain

import (
	"context"
	"slices"
	"strconv"
)

// A layout is one way to cut a case into its sub-cases.
type layout struct {
	inputs   *parts
	answers  *parts // nil when the case has no expected output
	inferred bool
	even     bool // cut into equal lengths, because the lines divide by the count
	evident  bool // the text alone shows that the inferred cuts are right
	labelled bool // answers begin "Case #k", so moving one changes it
}

// statedLayout cuts the case as format.txt says, if there is one that the input follows.
func (e *explainer) statedLayout(input []byte) (layout, bool) {
	if e.Format == nil {
		return layout{}, false
	}
	subCases, err := e.Format.Split("", input)
	if err != nil || len(subCases) != e.count {
		return layout{}, false
	}
	// Each sub-case counts as one line here, whatever it holds.
	inputs := &parts{starts: []int{0}, ends: []int{0}}
	var outputLines []int
	blanksTrail := leadingBlanks(e.body) == 0
	for k, subCase := range subCases {
		if blanksTrail {
			inputs.starts[k] += leadingBlanks(subCase.Text)
		}
		inputs.text = append(inputs.text, subCase.Text...)
		inputs.starts, inputs.ends = append(inputs.starts, len(inputs.text)), append(inputs.ends, k+1)
		outputLines = append(outputLines, subCase.OutputLines)
	}
	return e.newLayout(inputs, false, outputLines), true
}

// newLayout adds to the inputs their answers: cut by the first of the candidate
// line counts that fits, and failing that by their shape or by watching a program print.
func (e *explainer) newLayout(inputs *parts, inferred bool, outputLines ...[]int) layout {
	l := layout{inputs: inputs, inferred: inferred}
	if isBlank(e.expected) && !e.Job.NeedsAnswers() {
		return l
	}
	l.labelled = isLabelled(e.expected, e.count)
	outputLines = append(outputLines, slices.Repeat([]int{1}, e.count))
	if e.reference == nil {
		outputLines = append(outputLines, answerLengths(e.expected, e.count)...)
	}
	for _, lengths := range outputLines {
		if answers, ok := cutBy(e.expected, lengths); ok {
			l.answers = answers
			return l
		}
	}
	expected := e.expected
	if e.reference != nil && e.Job.Interactor == nil &&
		(e.Job.Checker != nil || len(lineStarts(e.referenceOutput)) != len(lineStarts(expected))) {
		expected = e.referenceOutput // just as right, and laid out as the probes will be
	}
	l.answers = uncut(expected, e.count)
	l.answers.locate = func(ctx context.Context, k int) (int, error) { return e.locateAnswer(ctx, l, k) }
	return l
}

// input returns a complete input file of the selected sub-cases.
func (l layout) input(ctx context.Context, picks selection) ([]byte, error) {
	return l.inputs.appendTo(ctx, header(picks.count()), picks)
}

// prefix returns an input whose sub-cases are the first k. Where their end is
// not known, it leaves the rest in place for the program to ignore.
func (l layout) prefix(k int) []byte {
	end := l.inputs.ends[k]
	if end == unknown {
		end = l.inputs.lines()
	}
	return append(header(k), l.inputs.between(0, end)...)
}

// answer returns the expected output of the selected sub-cases.
func (l layout) answer(ctx context.Context, picks selection) ([]byte, error) {
	if l.answers == nil {
		return nil, nil
	}
	answer, err := l.answers.appendTo(ctx, nil, picks)
	if l.labelled {
		answer = renumbered(answer)
	}
	return answer, err
}

func header(count int) []byte {
	return append(strconv.AppendInt(nil, int64(count), 10), '\n')
}
