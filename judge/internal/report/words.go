package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cpjudge/judge/internal/rules/verdict"
)

const hiddenNote = "the case is hidden; --reveal shows it"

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
	message := c.Message()
	for _, more := range []string{c.Evidence.Hint, c.Note} {
		if message != "" && more != "" {
			message += "; "
		}
		message += more
	}
	return message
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
	seen := slices.SortedFunc(maps.Keys(counts), func(a, b verdict.Verdict) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	parts := make([]string, len(seen))
	for i, v := range seen {
		parts[i] = fmt.Sprintf("%d %s", counts[v], v)
	}
	return Count(len(runs), noun) + ": " + strings.Join(parts, ", ")
}

// passedOf returns text like "7 of 11 cases passed".
func passedOf(run verdict.Run) string {
	return fmt.Sprintf("%d of %s passed", run.Passed(), Count(len(run.Cases), "case"))
}
