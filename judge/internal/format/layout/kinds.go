package layout

import (
	"bytes"
	"slices"
	"strconv"

	"cpjudge/judge/internal/format"
)

// A tally is what the values of one name show about its kind.
type tally struct {
	*format.Var
	notNumber  bool // some value cannot be read as a number of a format
	places     int
	whole      int // the most digits before the point
	notBinary  bool
	binarySeen int // how many digits suggest a binary string
	lengthSeen int // how much it says if the lengths equal a count
	// lengths lists the counts that give every value's length so far. They are over the scalars before the name.
	lengths []count
	scalars []*format.Var
}

type tallies []*tally

func newTallies(spec *format.Spec) tallies {
	var all tallies
	var scalars []*format.Var
	for _, v := range spec.Vars {
		if !v.IsCount {
			usual := slices.DeleteFunc(countsOver(len(scalars)), func(c count) bool { return !c.isUsual() })
			all = append(all, &tally{Var: v, lengths: usual, scalars: scalars})
		}
		if v.Scalar() && v != spec.Count {
			scalars = append(scalars, v)
		}
	}
	return all
}

func (all tallies) add(values *format.SubCaseValues) {
	var scalars []word
	for _, t := range all {
		for _, v := range t.scalars[len(scalars):] {
			scalars = append(scalars, scalar(values, v))
		}
		for _, text := range values.Series[t.Slot].Text {
			t.add(text, scalars)
		}
	}
}

func (t *tally) add(text []byte, scalars []word) {
	if t.notNumber {
		return
	}
	whole, fraction, _ := bytes.Cut(text, []byte("."))
	t.places, t.whole = max(t.places, len(fraction)), max(t.whole, len(whole))
	switch classify(text) {
	case letters, paddedDigits:
		t.notNumber = true
	case otherNumber:
		_, err := strconv.ParseInt(string(whole), 10, 64)
		digits := bytes.TrimPrefix(whole, []byte("-"))
		negativeZero := text[0] == '-' && len(bytes.Trim(text, "-0.")) == 0
		t.notNumber = err != nil || len(digits) > 1 && digits[0] == '0' || negativeZero
	}
	t.notBinary = t.notBinary || len(bytes.Trim(text, "01")) > 0
	if bytes.Count(text, []byte("1")) > 1 { // 1000 is a likely number, and 1010 is not
		t.binarySeen += len(text) - 1
	}
	t.lengthSeen += min(len(text)-1, 3)
	t.lengths = slices.DeleteFunc(t.lengths, func(c count) bool { return c.of(scalars) != len(text) || text[0] == '-' })
}

// kind takes digits for a string if they are unlikely as numbers: they are all 0 and 1, or a count gives their length.
func (t *tally) kind() format.Kind {
	const (
		maxDigits = 18 // of a decimal
		enough    = 3
	)
	switch {
	case t.notNumber || t.places > 0 && t.whole+t.places > maxDigits:
		return format.String
	case t.places > 0:
		return format.Real
	case t.Len != nil:
		return format.Integer
	}
	evidence := 0
	if len(t.lengths) > 0 {
		evidence += t.lengthSeen
	}
	if !t.notBinary {
		evidence += t.binarySeen
	}
	if len(t.lengths) > 0 && !t.notBinary {
		evidence += 2 * t.lengthSeen
	}
	if len(t.Block.Vars) > 1 {
		evidence /= 3 // a string usually has a line to itself
	}
	if evidence >= enough {
		return format.String
	}
	return format.Integer
}
