package format

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/format/expr"
)

// lineOf is the last line that the slots' values at a position come from.
func (s *Spec) lineOf(c *SubCaseValues, slots []int, at Position) int {
	line := 1
	for _, slot := range slots {
		if slot < len(s.Vars) && s.Vars[slot] != s.Count {
			line = max(line, c.line(s.Vars[slot], at.Row))
		}
	}
	for _, f := range s.Folds {
		if slices.Contains(slots, f.Slot) {
			line = max(line, c.line(f.Over[0], c.Rows(f.Over[0].Block)))
		}
	}
	for _, t := range s.Totals {
		if slices.Contains(slots, t.Slot) {
			line = max(line, s.lineOf(c, t.Term.Slots(), at))
		}
	}
	return line
}

// line is the input line of a row of v's block. If there is no such row, it is the line of the nearest row before.
func (c *SubCaseValues) line(v *Var, row int) int {
	for _, lines := range slices.Backward(c.lines[:v.Block.Index+1]) {
		if len(lines) > 0 {
			return lines[min(row, len(lines)-1)]
		}
	}
	return 1
}

// describe lists the values with which a rule fails, as in "A[2] = 3, N = 2".
func (s *Spec) describe(c *SubCaseValues, rule *Rule, at Position) string {
	var values []string
	for _, value := range rule.quoted {
		position := ""
		if value.slot < len(s.Vars) && s.Vars[value.slot].Len != nil {
			v, index := s.Vars[value.slot], at.Offset
			if !v.InRows() {
				index += at.Row
			}
			position = fmt.Sprintf("[%d]", int64(index)+v.First)
		}
		values = append(values, value.describe(c, position))
	}
	return listValues(c, &rule.Comparison, values)
}

func (q quotedSlot) describe(c *SubCaseValues, position string) string {
	return fmt.Sprintf("%s%s = %s", q.label, position, AppendNumber(nil, c.Slots[q.slot], q.places))
}

// describeElement gives e at a place, as in "A[2] = 3". With asText, a string is given by its text and not its length.
func (c *SubCaseValues) describeElement(e *Element, at Place, asText bool) string {
	name := e.Var.Name
	for _, sub := range e.Subscripts {
		name += fmt.Sprintf("[%d]", int64(at[sub.Axis])+e.Var.FirstPosition(sub.Axis))
	}
	value, text, _ := c.Read(e, at)
	switch {
	case e.IsChar():
		return fmt.Sprintf("%s = %s", name, quote([]byte{Char(value)}))
	case asText:
		return fmt.Sprintf("%s = %s", name, quote(text))
	case e.Var.Kind == String:
		name = "len(" + name + ")"
	}
	return fmt.Sprintf("%s = %s", name, e.Var.Format(value))
}

// listValues joins the values that break a comparison, and adds the reason if it cannot be computed with them.
func listValues(c *SubCaseValues, broken *expr.Comparison, values []string) string {
	if len(values) == 0 {
		return "every input"
	}
	_, leftOK := broken.Left.Eval(c.Slots)
	_, rightOK := broken.Right.Eval(c.Slots)
	if !leftOK || !rightOK {
		values = append(values, "which overflows or divides by zero,")
	}
	return strings.Join(values, ", ")
}
