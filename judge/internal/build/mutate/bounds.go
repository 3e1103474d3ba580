package mutate

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// addend splits off the small number with which a sum like n + 5 ends. Its span is empty if there is none.
func (f *file) addend(sum span) (digits span, value int64) {
	found := regexp.MustCompile(`[\w)\]]\s*\+\s*(\d{1,3})\)?$`).FindSubmatchIndex(f.data[sum.start:sum.end])
	if found == nil || f.data[sum.end-1] == ')' && f.data[sum.start] != '(' {
		return span{}, 0
	}
	digits = span{sum.start + found[2], sum.start + found[3]}
	value, _ = strconv.ParseInt(f.text(digits), 10, 64)
	return digits, value
}

// loopEnd notes the mistake of stopping a loop one short of end.
func (f *file) loopEnd(end span) {
	_, isLiteral := parseLiteral(f.text(end))
	if _, added := f.addend(end); !isLiteral && added == 0 { // otherwise a constant off by one does that
		f.add(Boundary, end.start, "loop to "+f.brief(end)+" one short", surround(end, "(", ") - 1")...)
	}
}

// loopStart notes the mistake of starting a loop one after start.
func (f *file) loopStart(start span) {
	_, isLiteral := parseLiteral(f.text(start))
	if _, added := f.addend(start); !isLiteral && !strings.Contains(f.text(start), "-") || added > 0 {
		f.add(Boundary, start.start, "loop from "+f.brief(start)+" one higher", surround(start, "(", ") + 1")...)
	}
}

// fixedSize notes the mistakes in an array whose size is a constant. A size like 200005 has slack, and so one less would
// be harmless. It is made one short of the round number. It is also halved, since C often survives one element too few.
func (f *file) fixedSize(size span, value int64) {
	mark(f.settled, size)
	sizes := []int64{value - 1}
	if value >= large/10 {
		unit := int64(math.Pow10(max(2, len(fmt.Sprint(value))-3)))
		if slack := value % unit; slack <= min(unit/10, large/10) || slack <= large/10 && value >= large*10 {
			sizes[0] -= slack
		}
		sizes = append(sizes, value/2)
	}
	for _, short := range sizes {
		if short > 0 {
			f.add(Size, size.start, fmt.Sprintf("size %s to %d", f.brief(size), short), edit{size, fmt.Sprint(short)})
		}
	}
}

// size notes the mistake of making an array one short. If the size has slack, as in n + 5, it loses all of that.
func (f *file) size(size span) {
	digits, slack := f.addend(size)
	switch {
	case regexp.MustCompile(`\b4\s*\*|\*\s*4\b`).MatchString(f.text(size)): // a segment tree has room to spare
	case slack == 0:
		f.add(Size, size.start, "size "+f.brief(size)+" one short", surround(size, "((", ") - 1)")...)
	case slack <= 2:
		mark(f.settled, span{f.plusBefore(digits), digits.end})
		f.add(Size, size.start, "size "+f.brief(size)+" one short", edit{digits, fmt.Sprint(slack - 1)})
	default:
		mark(f.settled, span{f.plusBefore(digits), digits.end})
		f.add(Size, size.start, fmt.Sprintf("size %s without + %d", f.brief(size), slack), edit{digits, "0"})
	}
}

func (f *file) plusBefore(digits span) int {
	at := digits.start
	for f.data[at] != '+' {
		at--
	}
	return at
}
