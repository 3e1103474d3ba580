package layout

import (
	"math/bits"
	"slices"

	"cpjudge/judge/internal/format"
)

// InputCut is a way to cut an input into its sub-cases.
type InputCut struct {
	Cut
	Layout            // with arbitrary names and no kinds; it is zero if no format can describe the input
	OutputLines []int // of each sub-case, if a format gives them; they are negative for `output varies`
}

// CutInputs returns the believable cuts of the first case's input, the likeliest first. The other cases serve as evidence,
// unless no layout fits them all. The error is ErrNoCount if the cases show that there are no sub-cases.
func CutInputs(cases []Case) ([]InputCut, error) {
	const maxCuts = 3
	matches, err := findForCutting(cases)
	if matches == nil && len(cases) > 1 {
		matches, err = findForCutting(cases[:1])
	}
	if err != nil {
		return nil, err
	}
	var cuts []InputCut
	var last match
	for _, m := range matches {
		if !m.start.hasT || len(cuts) == maxCuts {
			continue
		}
		cut := InputCut{Cut: Cut{Text: cases[0].Input, Ends: m.ends()}}
		if !slices.ContainsFunc(m.forms, func(f form) bool { return f.ragged }) {
			cut.Lines = m.lines()
		}
		if !slices.ContainsFunc(cuts, func(other InputCut) bool { return slices.Equal(other.Ends, cut.Ends) }) {
			cuts, last = append(cuts, cut), m
		}
	}
	if len(cuts) == 1 && last.isSupported() {
		cuts[0].Certainty = Certain
	}
	return cuts, nil
}

// findForCutting returns the believable layouts, whose lines may be of any length if no others fit.
// With ErrNoCount it returns any layouts without T that fit.
func findForCutting(cases []Case) ([]match, error) {
	starts, err := newStarts(cases)
	if err != nil {
		return nil, err
	}
	matches, _ := findMatches(starts, false)
	withoutT := len(matches) > 0 && !matches[0].start.hasT
	switch {
	case withoutT && (!starts[0].hasT || starts[0].cost > 0 || matches[0].isSupported()):
		return matches, ErrNoCount
	case !starts[0].hasT:
		return nil, ErrNoCount
	case slices.ContainsFunc(matches, func(m match) bool { return m.start.hasT }):
		return matches, nil
	}
	return findMatches(starts[:1], true)
}

// lengths returns the number of lines in each sub-case of an input.
func (m match) lengths(in *input) []int {
	c := cursor{input: in, at: in.first}
	lengths := make([]int, in.subCases)
	for k := range lengths {
		start := c.at
		c.readSubCase(m.blocks, nil)
		lengths[k] = c.at - start
	}
	return lengths
}

// ends returns the offsets at which the sub-cases of the first case start and end.
func (m match) ends() []int {
	in := m.start.first
	body := BodyStart(in.text)
	ends := cutByLines(in.text[body:], m.lengths(in))
	for k := range ends {
		ends[k] += body
	}
	return ends
}

// isSupported reports whether m foretells more about the inputs than it costs. The search was free to fit it to the
// first sub-case, so only the later ones count. Each of them that begins where its counts say is evidence, and so is each
// line that stands out. That T divides the number of lines says little, least of all if each is one number.
func (m match) isSupported() bool {
	const (
		points         = 4  // for each piece of evidence
		mostPerSubCase = 12 // some intricate layout can be fitted to any two sub-cases
		notOneNumber   = 16 // for lines that are not all single numbers, as a list that ends in 0 is
	)
	evidence, subCases, oneLineEach := 0, 0, true
	for _, in := range m.start.inputs {
		lengths := m.lengths(in)
		subCases, oneLineEach = subCases+in.subCases, oneLineEach && slices.Max(lengths) == 1
		if slices.Min(lengths) < slices.Max(lengths) {
			evidence += points * in.subCases
		} else {
			evidence += points / 2 * (bits.Len(uint(in.subCases)) - 1)
		}
		from, plain := in.first+lengths[0], true
		if !m.start.hasT {
			from = 1
		}
		for n := in.first; n < len(in.lines) && (plain || evidence < m.cost); n++ {
			plain = plain && in.width(n) == 1 && in.leading(n)[0].sort() == seenNumber
			if n >= from {
				evidence += points * in.contrast(n)
			}
		}
		switch {
		case !plain:
			evidence += notOneNumber
		case !m.start.hasT:
			return false
		}
	}
	return oneLineEach || evidence >= m.cost && (!m.start.hasT || m.cost <= mostPerSubCase*subCases)
}

// contrast says how much line n stands out from the one above: in width, in sort, or by having the length that it gives.
func (t *table) contrast(n int) int {
	const most = 2
	if length := len(t.firstText(n)); length > 1 && t.count(n-1) == length {
		return min(length-1, most)
	}
	if t.width(n) != t.width(n-1) || t.leading(n)[0].sort() != t.leading(n - 1)[0].sort() {
		return 1
	}
	return 0
}

// CutBy cuts an input as a format with sub-cases says, and reports whether there is one and the input follows it.
func CutBy(spec *format.Spec, input []byte) (InputCut, bool) {
	if spec == nil {
		return InputCut{}, false
	}
	subCases, err := spec.Split("", input)
	if err != nil || len(subCases) == 0 {
		return InputCut{}, false
	}
	var outputLines []int
	for _, each := range subCases {
		outputLines = append(outputLines, each.OutputLines)
	}
	ends := []int{BodyStart(input)}
	blanksGoAbove := leadingBlanks(input[ends[0]:]) == 0 // as in LineStarts
	at := ends[0]
	for k, each := range subCases {
		if blanksGoAbove && k > 0 {
			ends[k] += leadingBlanks(each.Text)
		}
		at += len(each.Text)
		ends = append(ends, at)
	}
	return InputCut{Cut{Text: input, Ends: ends, Certainty: Given}, Of(spec), outputLines}, true
}
