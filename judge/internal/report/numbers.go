package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

const maxListedRanges = 6

// milliseconds rounds up, so that no run is shown as taking no time.
func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%d ms", (d+time.Millisecond-1)/time.Millisecond)
}

func preciseMilliseconds(d time.Duration) string {
	return fmt.Sprintf("%.1f ms", fractionalMilliseconds(d))
}

func fractionalMilliseconds(d time.Duration) float64 {
	return float64(d.Microseconds()) / 1000
}

func mebibytes(bytes int64) string {
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// significant rounds x, which is not negative, to so many digits.
func significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return rounded
}

// roundedDown keeps three digits of x, which is at least 1. It rounds down, so that "at least x" stays true.
func roundedDown(x float64) float64 {
	scale := math.Pow10(max(0, 2-int(math.Log10(x))))
	return math.Floor(x*scale) / scale
}

// Count is a number with its noun: "1 case", "2 cases".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// countWithCommas is Count with commas between the thousands.
func countWithCommas(n int, noun string) string {
	digits := strconv.Itoa(n)
	grouped := digits
	for i := len(digits) - 3; i > 0; i -= 3 {
		grouped = grouped[:i] + "," + grouped[i:]
	}
	return grouped + strings.TrimPrefix(Count(n, noun), digits)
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
