package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// describeTrace says which sub-case a failure was traced to, or why to none. It may return "".
func describeTrace(c verdict.Case) string {
	sub := c.SubCase
	if sub == nil || sub.Inferred && sub.Count == 1 { // that is the whole file, and its first line may not be a count at all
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

// fullMessage is a case's message with its hint and note, for formats that have one field for them.
func fullMessage(c verdict.Case) string {
	parts := []string{c.Message(), c.Evidence.Hint, c.Note}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}

// cause says why a run got its verdict, or is "" for AC.
func cause(run verdict.Run) string {
	i := slices.IndexFunc(run.Cases, func(c verdict.Case) bool { return c.Verdict == run.Verdict })
	if run.Message != "" || !run.Verdict.Failed() || i < 0 {
		return strings.TrimSpace(run.Message)
	}
	if message := run.Cases[i].Message(); message != "" {
		return run.Cases[i].Name + ": " + message
	}
	return run.Cases[i].Name
}

// errorLine returns the first line of message that mentions an error, or else its first line.
// A compiler often begins with a line such as "In function main", which says little.
func errorLine(message string) string {
	lines := strings.Split(message, "\n")
	return lines[max(0, slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error") }))]
}

// verdictCounts counts the runs by verdict, the commonest first: "5 submissions: 3 AC, 2 WA".
func verdictCounts(runs []verdict.Run, noun string) string {
	counts := map[verdict.Verdict]int{}
	for _, run := range runs {
		counts[run.Verdict]++
	}
	commonestFirst := func(a, b verdict.Verdict) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	var parts []string
	for _, v := range slices.SortedFunc(maps.Keys(counts), commonestFirst) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[v], v))
	}
	return strings.TrimSuffix(Count(len(runs), noun)+": "+strings.Join(parts, ", "), ": ")
}

// describeTally returns text like "1,200 sub-cases (largest N=8 Q=5); 0.3 s, seed 7".
func describeTally(tally search.Tally) string {
	noun, largest := "sub-case", cmp.Or(tally.Largest, countWithCommas(tally.LargestBytes, "byte"))
	if tally.Unsplit {
		noun = "input"
	}
	return fmt.Sprintf("%s (largest %s); %.1f s, seed %d", countWithCommas(tally.SubCases, noun), largest, tally.Elapsed.Seconds(), tally.Seed)
}

// passedOf returns text like "7 of 11 cases passed".
func passedOf(run verdict.Run) string {
	return fmt.Sprintf("%d of %s passed", run.Passed(), Count(len(run.Cases), "case"))
}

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
	const maxParts = 6
	var parts []string
	for len(numbers) > 0 {
		if len(parts) == maxParts {
			return fmt.Sprintf("%s and %d more", strings.Join(parts, ", "), len(numbers))
		}
		inARow := 1
		for inARow < len(numbers) && numbers[inARow] == numbers[0]+inARow {
			inARow++
		}
		if inARow < 3 {
			parts, numbers = append(parts, strconv.Itoa(numbers[0])), numbers[1:]
		} else {
			parts, numbers = append(parts, fmt.Sprintf("%d-%d", numbers[0], numbers[inARow-1])), numbers[inARow:]
		}
	}
	return strings.Join(parts, ", ")
}
