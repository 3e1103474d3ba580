package explain

import (
	"context"
	"slices"
	"strconv"
)

// A layout is one way to cut a case into its sub-cases. A search builds smaller cases from them.
type layout struct {
	inputs       *cutText
	answers      *cutText // nil when the case has no expected output
	inferred     bool     // the cut does not come from format.txt
	equalLengths bool     // the only evidence for it is that T divides the number of lines
	certain      bool     // it is inferred, but the counts in the input fit too well for that to be chance
	labelled     bool     // the answers begin like "Case #7", so they must be renumbered in a smaller case
}

// formatLayout cuts the case as format.txt says. It reports false if there is none, or the input does not follow it.
func (e *explainer) formatLayout(input []byte) (layout, bool) {
	if e.Format == nil {
		return layout{}, false
	}
	subCases, err := e.Format.Split("", input)
	if err != nil || len(subCases) != e.count {
		return layout{}, false
	}
	// Nothing will look inside a sub-case, so each is stored as if it were a single line.
	inputs := &cutText{starts: []int{0}, ends: []int{0}}
	var outputLines []int
	blanksGoAbove := leadingBlanks(e.body) == 0 // as in lineStarts
	for k, subCase := range subCases {
		if blanksGoAbove {
			inputs.starts[k] += leadingBlanks(subCase.Text)
		}
		inputs.text = append(inputs.text, subCase.Text...)
		inputs.starts, inputs.ends = append(inputs.starts, len(inputs.text)), append(inputs.ends, k+1)
		outputLines = append(outputLines, subCase.OutputLines)
	}
	return e.newLayout(inputs, false, outputLines), true
}

// newLayout completes a cut of the input with a cut of the expected output. Each of guesses gives a number of
// lines for every answer. It takes the first of these that fits: the guesses, one line for each answer, and, if
// there is no reference, the common forms of answer. If none fits, it counts what the probed program prints.
func (e *explainer) newLayout(inputs *cutText, inferred bool, guesses ...[]int) layout {
	l := layout{inputs: inputs, inferred: inferred}
	if isBlank(e.expected) && !e.Job.NeedsAnswers() {
		return l
	}
	l.labelled = isLabelled(e.expected, e.count)
	guesses = append(guesses, slices.Repeat([]int{1}, e.count))
	if e.reference == nil {
		guesses = append(guesses, answerLengths(e.expected, e.count)...)
	}
	for _, lengths := range guesses {
		if answers, ok := cutBy(e.expected, lengths); ok {
			l.answers = answers
			return l
		}
	}
	// The reference's lines are counted, so where its output may differ from the expected one, cut its own instead.
	expected := e.expected
	mayDiffer := e.Job.Checker != nil || len(lineStarts(e.referenceOutput)) != len(lineStarts(expected))
	if e.reference != nil && e.Job.Interactor == nil && mayDiffer {
		expected = e.referenceOutput
	}
	l.answers = uncut(expected, e.count)
	l.answers.findEnd = func(ctx context.Context, k int) int {
		result, ok := e.probe(ctx, l.prefix(k))
		e.require(ok && e.Job.Interactor == nil, errAnswerCut)
		return min(len(lineStarts(result.Output)), l.answers.lines())
	}
	return l
}

// input returns a complete input file of the selected sub-cases.
func (s *search) input(ctx context.Context, selected selection) []byte {
	return s.appendParts(ctx, countLine(selected.count()), s.inputs, selected)
}

// prefix returns an input file of the first k sub-cases. Unlike input, it never needs to probe: if their end is
// not known, it leaves all the later lines in place, since a program that is told T = k ignores them.
func (l layout) prefix(k int) []byte {
	end := l.inputs.ends[k]
	if end == unknown {
		end = l.inputs.lines()
	}
	return append(countLine(k), l.inputs.between(0, end)...)
}

// answer returns the expected output of the selected sub-cases.
func (s *search) answer(ctx context.Context, selected selection) []byte {
	if s.answers == nil {
		return nil
	}
	return s.relabel(s.appendParts(ctx, nil, s.answers, selected))
}

// appendParts appends the selected parts of text to file.
func (s *search) appendParts(ctx context.Context, file []byte, text *cutText, selected selection) []byte {
	for _, each := range selected {
		if each.last < each.first || s.err != nil {
			continue
		}
		from, to := text.end(ctx, each.first-1), text.end(ctx, each.last)
		if to < from || to == from && text.isProbed() { // probing has given ends that contradict each other
			s.giveUp(errInputCut)
			return nil
		}
		if len(file) > 0 && file[len(file)-1] != '\n' {
			file = append(file, '\n')
		}
		file = append(file, text.between(from, to)...)
	}
	return file
}

// relabel makes the labels in an output count from 1, if this case's answers have labels.
func (l layout) relabel(output []byte) []byte {
	if l.labelled {
		return renumbered(output)
	}
	return output
}

// countLine returns the first line of an input file that has count sub-cases.
func countLine(count int) []byte { return []byte(strconv.Itoa(count) + "\n") }
