package explain

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
)

const (
	maxLayouts      = 3
	maxHeaderFields = 4
	beyondChance    = 8 // headers in a row that no wrong shape fits
)

// A shape is a guess at how long a sub-case is: some lines, a header, and as
// many more lines as the header's fields add up to.
type shape struct {
	lead    int   // lines before the header
	fields  []int // positions in the header
	extra   int   // added to their sum
	queries bool  // then comes a line with a count, and that many lines
}

func allShapes() iter.Seq[shape] {
	var sums [][]int
	for i := range maxHeaderFields {
		sums = append(sums, []int{i})
		for j := range i + 1 {
			sums = append(sums, []int{j, i})
		}
	}
	return func(yield func(shape) bool) {
		for _, queries := range []bool{false, true} {
			for lead := range 4 {
				for _, fields := range sums {
					for extra := -1; extra <= 4; extra++ {
						if !yield(shape{lead, fields, extra, queries}) {
							return
						}
					}
				}
			}
		}
	}
}

// A fit is a shape's reading of the whole input.
type fit struct {
	lengths []int   // of each sub-case, in lines
	counts  [][]int // for each count that a sub-case states, its value in every sub-case
}

// shapedLayouts returns the distinct ways in which some shape cuts the input into exactly its count
// of sub-cases. Equal lengths come last: lines divide evenly by chance far more often than a header fits.
func (e *explainer) shapedLayouts() []layout {
	lines := uncut(e.body, e.count)
	var fits []fit
	add := func(f fit) {
		if len(fits) < maxLayouts && !slices.ContainsFunc(fits, func(g fit) bool { return slices.Equal(f.lengths, g.lengths) }) {
			fits = append(fits, f)
		}
	}
	for s := range allShapes() {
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
		headed := f.counts != nil && e.count >= beyondChance && slices.Min(f.lengths) < slices.Max(f.lengths)
		l := e.newLayout(inputs, true, e.unambiguous(f.counts)...)
		l.even, l.evident = f.counts == nil, headed || endInCountedLists(inputs)
		layouts = append(layouts, l)
	}
	return layouts
}

// endInCountedLists reports whether the first line of every part says how many values or letters are on its last.
func endInCountedLists(inputs *parts) bool {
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

// unambiguous keeps the stated counts that could be the numbers of output lines, if they all agree.
func (e *explainer) unambiguous(counts [][]int) [][]int {
	total := len(lineStarts(e.expected))
	counts = slices.DeleteFunc(counts, func(values []int) bool {
		sum := 0
		for _, value := range values {
			sum += value
		}
		return sum != total || total == e.count
	})
	if len(slices.CompactFunc(slices.Clone(counts), slices.Equal)) > 1 {
		return nil
	}
	return counts
}

func (s shape) fit(lines *parts, count int) (fit, bool) {
	var f fit
	at := 0
	for range count {
		header := numbersOn(lines, at+s.lead)
		if len(header) <= slices.Max(s.fields) {
			return fit{}, false
		}
		length := s.extra
		for _, field := range s.fields {
			if header[field] < 0 {
				return fit{}, false
			}
			length += header[field]
		}
		if length < 0 {
			return fit{}, false
		}
		length += s.lead + 1
		if s.queries {
			queries := numbersOn(lines, at+length)
			if len(queries) != 1 || queries[0] < 0 {
				return fit{}, false
			}
			length, header = length+1+queries[0], append(header, queries[0])
		}
		if f.counts == nil {
			f.counts = make([][]int, len(header))
		}
		if at += length; len(header) != len(f.counts) || at > lines.lines() {
			return fit{}, false
		}
		f.lengths = append(f.lengths, length)
		for i, value := range header {
			f.counts[i] = append(f.counts[i], value)
		}
	}
	return f, at == lines.lines()
}

// numbersOn reads a line that is short enough to be a header. A field that can be no count of lines is -1.
func numbersOn(lines *parts, line int) []int {
	const maxHeader = 200
	if line >= lines.lines() || len(lines.line(line)) > maxHeader {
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
