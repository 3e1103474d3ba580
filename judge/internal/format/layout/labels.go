package layout

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
)

// Labels are the numbers that some answers begin with, as in "Case #7:". The zero value stands for none.
type Labels struct{ pattern *regexp.Regexp }

// FindLabels returns the labels of an expected output, if it has them and they count from 1 to count.
func FindLabels(answer []byte, count int) Labels {
	const startLength = 64 // looking there first saves searching a long text that has no labels
	l := Labels{regexp.MustCompile(`(?im)^(?:case|test|test case|scenario) #?\d+`)}
	if l.pattern.Match(answer[:min(len(answer), startLength)]) && len(l.pattern.FindAllIndex(answer, -1)) == count && bytes.Equal(l.Renumber(answer), answer) {
		return l
	}
	return Labels{}
}

// Renumber makes the labels in an output count from 1.
func (l Labels) Renumber(output []byte) []byte {
	if l.pattern == nil {
		return output
	}
	number := int64(0)
	return l.pattern.ReplaceAllFunc(output, func(old []byte) []byte {
		number++
		return strconv.AppendInt(slices.Clone(bytes.TrimRight(old, "0123456789")), number, 10)
	})
}
