package format

import (
	"slices"
	"strconv"
)

// AppendCount appends the first line of an input with n sub-cases, if the layout starts with their count.
func (s *Spec) AppendCount(out []byte, n int) []byte {
	if !s.HasCases() {
		return out
	}
	return append(strconv.AppendInt(out, int64(n), 10), '\n')
}

// AppendCase appends the text of a sub-case.
func (s *Spec) AppendCase(out []byte, c *Case) []byte {
	for _, b := range s.Blocks {
		for row := range c.Rows(b) {
			out = c.appendRow(out, b, row)
		}
	}
	return out
}

func (c *Case) appendRow(out []byte, b *Block, row int) []byte {
	shape, before := &b.Shapes[0], len(out)
	if len(b.Shapes) > 1 {
		shape = &b.Shapes[c.Shapes[b.Index][row]]
	}
	if shape.Literal != "" {
		out = append(append(out, shape.Literal...), ' ')
	}
	for _, v := range shape.Vars {
		series := &c.Series[v.Slot]
		start, values := 0, c.Slots[v.Slot:v.Slot+1]
		if !v.Scalar() {
			start, _ = series.Row(row)
			values = series.Values[start:series.Ends[row]]
		}
		for i, value := range values {
			if v.Kind == String {
				out = append(out, series.Text[start+i]...)
			} else {
				out = AppendNumber(out, value, v.Places)
			}
			out = append(out, ' ')
		}
	}
	return append(out[:max(before, len(out)-1)], '\n') // replaces the last space, if there is one
}

// AppendNumber appends value divided by 10^places, with all its places.
func AppendNumber(out []byte, value int64, places int) []byte {
	if places == 0 {
		return strconv.AppendInt(out, value, 10)
	}
	digits := len(out) // the index of the first digit
	out = strconv.AppendInt(out, value, 10)
	if value < 0 {
		digits++
	}
	for len(out)-digits <= places {
		out = slices.Insert(out, digits, '0')
	}
	return slices.Insert(out, len(out)-places, '.')
}

// Format returns one of v's numbers as it is written in an input.
func (v *Var) Format(value int64) string { return string(AppendNumber(nil, value, v.Places)) }
