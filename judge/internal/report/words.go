package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"cpjudge/judge/internal/verdict"
)

const maxListedRanges = 6

func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%d ms", (d+time.Millisecond-1)/time.Millisecond)
}

func mebibytes(bytes int64) string {
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// Count is a number with its noun: "1 case", "2 cases".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// finding says what tracing a failure found, or is "".
func finding(c verdict.Case) string {
	sub := c.SubCase
	if sub == nil || sub.Inferred && sub.Count == 1 { // the whole file, which need not have sub-cases at all
		return c.Note
	}
	which := fmt.Sprintf("sub-case %d", sub.Index)
	if sub.Count > 0 {
		which += fmt.Sprintf(" of %d", sub.Count)
	}
	if sub.Inferred {
		which += " (inferred)"
	}
	if sub.FailsAlone() {
		return which + "; fails alone"
	}
	return fmt.Sprintf("%s; state is carried over: %d fails only after %s", which, sub.Index, ranges(sub.After))
}

// ranges writes ascending numbers briefly: "3, 7-12".
func ranges(numbers []int) string {
	var parts []string
	for start := 0; start < len(numbers); {
		if len(parts) == maxListedRanges {
			return fmt.Sprintf("%s and %d more", strings.Join(parts, ", "), len(numbers)-start)
		}
		end := start
		for end+1 < len(numbers) && numbers[end+1] == numbers[end]+1 {
			end++
		}
		if end-start < 2 {
			end = start
			parts = append(parts, strconv.Itoa(numbers[start]))
		} else {
			parts = append(parts, fmt.Sprintf("%d-%d", numbers[start], numbers[end]))
		}
		start = end + 1
	}
	return strings.Join(parts, ", ")
}

// fullMessage is a case's message with its hint and note, for formats that have one field for them.
func fullMessage(c verdict.Case) string {
	message := c.Message()
	for _, more := range []string{c.Evidence.Hint, c.Note} {
		if message != "" && more != "" {
			message += "; "
		}
		message += more
	}
	return message
}
