package explain

import (
	"bytes"
	"slices"
	"strconv"
)

// The limits on the shapes that are tried.
const (
	maxLead         = 3
	maxHeaderFields = 4
	maxExtra        = 4
	maxLayouts      = 3 // of those that fit, only so many are searched
)

// A shape is a guess at how a sub-case states its own length. It has some leading lines, then a header line of
// numbers, and then as many lines as one or two of those numbers add up to, plus a constant. For example:
//
//	"N", then an array on one line, then N-1 edges     fields [0], extra 0
//	"N M", then M edges, then "Q", then Q queries      fields [1], extra 0, queries
type shape struct {
	lead    int   // the number of lines before the header
	fields  []int // the positions in the header of the numbers to add up
	extra   int   // the constant
	queries bool  // at the end comes a line with a count, and then that many lines
}

// allShapes lists the shapes to try, the simpler ones first.
func allShapes() []shape {
	var sums [][]int
	for i := range maxHeaderFields {
		sums = append(sums, []int{i})
		for j := range i + 1 {
			sums = append(sums, []int{j, i})
		}
	}
	var shapes []shape
	for _, queries := range []bool{false, true} {
		for lead := range maxLead + 1 {
			for _, fields := range sums {
				for extra := -1; extra <= maxExtra; extra++ {
					shapes = append(shapes, shape{lead, fields, extra, queries})
				}
			}
		}
	}
	return shapes
}

// A fit is the result of cutting the whole input by a shape.
type fit struct {
	lengths []int   // of each sub-case, in lines
	counts  [][]int // counts[i][k] is number i in the header of sub-case k; a count of queries comes last
}

// shapedLayouts returns the distinct ways in which some shape cuts the input into exactly T sub-cases.
// The cut into equal lengths comes last, since T divides the lines by chance far more often than a shape fits.
func (e *explainer) shapedLayouts() []layout {
	const enoughHeaders = 8 // a wrong shape does not fit this many sub-cases of differing lengths
	lines := uncut(e.body, e.count)
	var fits []fit
	add := func(f fit) {
		if len(fits) < maxLayouts && !slices.ContainsFunc(fits, func(g fit) bool { return slices.Equal(f.lengths, g.lengths) }) {
			fits = append(fits, f)
		}
	}
	for _, s := range allShapes() {
		if f, ok := s.fit(lines, e.count); ok {
			add(f)
		}
	}
	if lines.lines()%e.count == 0 {
		add(fit{lengths: slices.Repeat([]int{lines.lines() / e.count}, e.count)})
	}

	var layouts []layout
	for _, f := range fits {
		inputs, _ := cutBy(e.body, f.lengths)
		l := e.newLayout(inputs, true, e.answerLengthsAmong(f.counts)...)
		l.equalLengths = f.counts == nil
		l.certain = e.count >= enoughHeaders && slices.Min(f.lengths) < slices.Max(f.lengths) || endInCountedLists(inputs)
		layouts = append(layouts, l)
	}
	return layouts
}

// endInCountedLists reports whether the first line of every part says how many values or letters are on its last,
// as in "3\n7 8 9" or "3\nabc". Some list must be longer than 2, since short ones match by chance.
func endInCountedLists(inputs *cutText) bool {
	longest := 0
	for k := range len(inputs.ends) - 1 {
		first, last := inputs.ends[k], inputs.ends[k+1]-1
		values := bytes.Fields(inputs.line(last))
		length, header := len(values), numbersOn(inputs, first)
		if length == 1 && !slices.Contains(header, 1) {
			length = len(values[0])
		}
		if first == last || !slices.Contains(header, length) {
			return false
		}
		longest = max(longest, length)
	}
	return longest > 2
}

// answerLengthsAmong picks from a fit's counts those that may give the number of lines in each answer, as Q does
// when each query prints a line. Such a count adds up to the lines of the expected output. If two do, and they
// differ, it returns none.
func (e *explainer) answerLengthsAmong(counts [][]int) [][]int {
	total := len(lineStarts(e.expected))
	counts = slices.DeleteFunc(counts, func(values []int) bool {
		sum := 0
		for _, value := range values {
			sum += value
		}
		return sum != total || total == e.count // with T lines, one for each answer is likelier
	})
	return ifAllEqual(counts)
}

// fit cuts lines by the shape, and reports whether that uses them up in exactly count sub-cases.
func (s shape) fit(lines *cutText, count int) (fit, bool) {
	var f fit
	at := 0
	for range count {
		length, header := s.measure(lines, at)
		if f.counts == nil {
			f.counts = make([][]int, len(header))
		}
		at += length
		if length == 0 || len(header) != len(f.counts) || at > lines.lines() {
			return fit{}, false
		}
		f.lengths = append(f.lengths, length)
		for i, value := range header {
			f.counts[i] = append(f.counts[i], value)
		}
	}
	return f, at == lines.lines()
}

// measure returns the length of the sub-case that begins at a line, or 0 if that does not have this shape.
// It also returns the numbers in its header, followed by any count of queries.
func (s shape) measure(lines *cutText, at int) (length int, header []int) {
	header = numbersOn(lines, at+s.lead)
	following := s.extra
	for _, field := range s.fields {
		if field >= len(header) || header[field] < 0 {
			return 0, nil
		}
		following += header[field]
	}
	if following < 0 {
		return 0, nil
	}
	length = s.lead + 1 + following
	if !s.queries {
		return length, header
	}
	queries := numbersOn(lines, at+length)
	if len(queries) != 1 || queries[0] < 0 {
		return 0, nil
	}
	return length + 1 + queries[0], append(header, queries[0])
}

// numbersOn returns the numbers on a line, with -1 for any word that cannot be a count of lines.
// It returns nil for a line that is too long to be a header.
func numbersOn(lines *cutText, line int) []int {
	const maxHeaderBytes = 200
	if line >= lines.lines() || len(lines.line(line)) > maxHeaderBytes {
		return nil
	}
	var numbers []int
	for field := range bytes.FieldsSeq(lines.line(line)) {
		number, err := strconv.Atoi(string(field))
		if err != nil || number < 0 || number > maxCaseSize {
			number = -1
		}
		numbers = append(numbers, number)
	}
	return numbers
}
