package layout

import (
	"bytes"
	"slices"
)

// The costs of the parts of an answer. One line for each sub-case costs nothing.
const (
	queriesCost    = 4 // a line for each row of the input
	shapeRowsCost  = 2 // a line for each row of one shape
	countedCost    = 6 // a number of lines that any other value of the input gives
	ownCountCost   = 6 // a number of lines or values that the answer itself gives
	extraLineCost  = 3
	refusalCost    = 2
	separatorCost  = 7 // answers that are told apart only by how they begin or end
	uncheckedCost  = 8 // for a form that nothing in the answers bears out, except that it uses them up
	certaintyGap   = 4 // how much dearer any other cut must be, for the cheapest to be certain
	maxSingleLines = 2 // before the body of an answer, and after it
)

type body uint8

const (
	noBody      body = iota
	countedRows      // as many rows as the input says
	ownRows          // a line with K, and then K rows
	ownList          // a line with K, and then a line of K values or letters, unless K is 0
)

// An answerForm is a guess at what each sub-case prints: some single lines, a body, and some more single lines.
type answerForm struct {
	mayRefuse     bool // or else it prints just one line, such as NO or -1
	mayBeEmpty    bool // as when a sub-case has no query that prints
	before, after int
	body          body
	rows          count // for countedRows
}

// A lineSort has a bit for each sort of line that was seen in some part of the answers.
type lineSort uint8

const (
	oneNumber lineSort = 1 << iota
	severalNumbers
	digitString
	yesOrNo
	otherText
)

// An answer is the expected output of a case, and what the input says about each of its sub-cases.
type answer struct {
	*table
	sorts   []lineSort // by line
	refuses []bool     // by line: it is a whole answer that says there is no solution
	values  [][]word   // by sub-case; see inputCounts
}

func newAnswer(text []byte, values [][]word) *answer {
	a := &answer{table: newTable(text), values: values}
	for n := range a.lines {
		isOneOf := func(words ...string) bool {
			return a.width(n) == 1 && slices.ContainsFunc(words, func(w string) bool { return bytes.EqualFold(a.firstText(n), []byte(w)) })
		}
		sort, refuses := severalNumbers, isOneOf("-1")
		switch {
		case a.leading(n)[0] == paddedDigits:
			sort = digitString
		case !slices.Contains(a.leading(n), letters) && a.width(n) == 1:
			sort = oneNumber
		case !slices.Contains(a.leading(n), letters):
		case isOneOf("no", "impossible"):
			sort, refuses = yesOrNo, true
		case isOneOf("yes", "possible"):
			sort = yesOrNo
		default:
			sort = otherText
		}
		a.sorts, a.refuses = append(a.sorts, sort), append(a.refuses, refuses)
	}
	return a
}

// A formReading is what a form has met in the answers so far.
type formReading struct {
	answerForm
	parts         [2*maxSingleLines + 2]lineSort // the single lines before, K, the rows or list, and the single lines after
	ragged        bool                           // the rows of some answer differ in width
	refusals      int
	refusalInside bool // some longer answer has a line that looks like a refusal
	widthChanges  int  // how many answers begin with a line of another width than the one before it
}

// length returns how many lines sub-case k prints, if its answer starts at this line, or -1 if the form does not fit.
func (r *formReading) length(a *answer, k, start int) int {
	if r.mayRefuse && start < len(a.lines) && a.refuses[start] {
		r.refusals++
		return 1
	}
	at, part := start, 0
	take := func(lines int) bool {
		if lines < 0 || lines > len(a.lines)-at {
			return false
		}
		for n := at; n < at+lines; n++ {
			r.parts[part] |= a.sorts[n]
			r.refusalInside = r.refusalInside || a.refuses[n]
			r.ragged = r.ragged || a.width(n) != a.width(at)
		}
		at, part = at+lines, part+1
		return true
	}
	fits := true
	for range r.before {
		fits = fits && take(1)
	}
	switch own := a.count(at); r.body {
	case countedRows:
		fits = fits && take(r.rows.of(a.values[k]))
	case ownRows:
		fits = fits && take(1) && take(own)
	case ownList:
		fits = fits && take(1) && take(min(own, 1)) && (own == 0 || a.width(at-1) == own || a.sorts[at-1] == otherText && len(a.line(at-1)) == own)
	}
	for range r.after {
		fits = fits && take(1)
	}
	if !fits {
		return -1
	}
	if 0 < start && start < at && a.width(start) != a.width(start-1) {
		r.widthChanges++
	}
	return at - start
}

// cut returns the number of lines in each sub-case's answer, or nil if the form does not use the answer up.
func (r *formReading) cut(a *answer) []int {
	var lengths []int
	at := 0
	for k := range a.values {
		n := r.length(a, k, at)
		if n < 0 || n == 0 && !r.mayBeEmpty {
			return nil
		}
		lengths, at = append(lengths, n), at+n
	}
	if at != len(a.lines) {
		return nil
	}
	return lengths
}

// hasContrast reports whether the answers show where they begin: their first lines are all of one sort, and some
// later lines of another. A column of 0s and 1s can be read as "K, then K lines", but it has no contrast.
// There is also contrast if many lines say -1, and a form that reads its own K puts each at the start of an answer.
func (r *formReading) hasContrast() bool {
	const enoughRefusals = 12
	if r.body == ownRows && r.refusals >= enoughRefusals && !r.refusalInside {
		return true
	}
	first, later := r.parts[0], lineSort(0)
	for _, part := range r.parts[1:] {
		if part&yesOrNo != 0 && part != yesOrNo {
			return false
		}
		later |= part
	}
	return first&(first-1) == 0 && later&^first != 0 && later&first&yesOrNo == 0
}

// cutAtWords cuts answers that each begin with a line of words, and go on with numbers. It also cuts those that each
// begin with YES or NO. It returns nil unless that gives one part for each sub-case.
func (a *answer) cutAtWords() []int {
	if len(a.lines) == 0 || a.sorts[0] != yesOrNo && a.sorts[0] != otherText {
		return nil
	}
	return a.cutBefore(func(n int) bool { return a.sorts[n] == a.sorts[0] })
}

// cutAtBlankLines cuts answers that have blank lines between them. A blank line after a 0 is an empty list instead.
func (a *answer) cutAtBlankLines() []int {
	return a.cutBefore(func(n int) bool {
		return n == 0 || bytes.Count(a.text[a.lines[n-1].offset:a.lines[n].offset], []byte("\n")) > 1 && a.count(n-1) != 0
	})
}

func (a *answer) cutBefore(begins func(line int) bool) []int {
	var lengths []int
	for n := range a.lines {
		if begins(n) {
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	if len(lengths) != len(a.values) {
		return nil
	}
	return lengths
}

// cutWithEmptyLines cuts answers of one line each, some of which are empty.
func (a *answer) cutWithEmptyLines() []int {
	if len(a.lines) >= len(a.values) || countAllLines(a.text) != len(a.values) {
		return nil
	}
	return slices.Repeat([]int{1}, len(a.values))
}
