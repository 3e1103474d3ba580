package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/harden"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// These keep the report of `judge harden` short, and within 80 columns.
const (
	hardenWidth    = 80
	longFindLines  = 3  // shown of an input that has more than inputLines
	findLineLength = 40 // a note on what is left out may follow
)

// HardenView shows `judge harden` as it happens.
type HardenView struct {
	*Terminal
	problem           string
	survivors, caught atomic.Int64
}

// BeginHarden returns the view for a problem. It prints nothing yet.
func (t *Terminal) BeginHarden(problem string) *HardenView {
	return &HardenView{Terminal: t, problem: problem}
}

// TryingMutants shows how far the stored cases have got.
func (v *HardenView) TryingMutants(tried, total, survivors int) {
	v.Progress("trying mutants on the stored cases: %d of %d, and %d passed", tried, total, survivors)
}

// Hunting shows that the search for inputs begins.
func (v *HardenView) Hunting(survivors int) {
	v.survivors.Store(int64(survivors))
	v.Status("searching for inputs that reject " + Count(survivors, "survivor"))
}

// Caught notes how many survivors have an input so far.
func (v *HardenView) Caught(survivors int) { v.caught.Store(int64(survivors)) }

// Searching shows what has been tried so far.
func (v *HardenView) Searching(tally search.Tally) {
	v.Progress("caught %d of %d; %s", v.caught.Load(), v.survivors.Load(), describeTally(tally))
}

// Shrinking shows the size of the input that is being shrunk.
func (v *HardenView) Shrinking(found verdict.Verdict, bytes int) {
	v.Progress("caught %d of %d; shrinking an input that gives %s, now %s", v.caught.Load(), v.survivors.Load(), found, countWithCommas(bytes, "byte"))
}

// Timing shows why the search stands still.
func (v *HardenView) Timing(atMost time.Duration) {
	v.Status(fmt.Sprintf("caught %d of %d; waiting up to %s to see if one hangs", v.caught.Load(), v.survivors.Load(), atMost))
}

// Interrupted prints what was known when the user stopped the command.
func (v *HardenView) Interrupted(result harden.Result) {
	if result.Mutants > 0 || len(result.Survivors) > 0 {
		v.printFindings(result)
	}
}

// End prints the result. saveCommand is offered if there are inputs that were not saved.
func (v *HardenView) End(result harden.Result, saveCommand string) {
	v.printFindings(result)
	caught := countCaught(result)
	switch {
	case !result.OK():
		v.print(fmt.Sprintf("\n%s  the cases let %s through\n", v.paint(red, "WEAK"), Count(caught, "wrong program")))
		v.print("      add cases: " + v.paint(cyan, text.Escape(saveCommand)) + "\n")
	case caught > 0:
		v.print(fmt.Sprintf("\n%s  saved %s to reject %s\n", v.paint(green, "OK"), Count(len(result.Saved), "case"), Count(caught, "more wrong program")))
		v.print(indent("    ", text.EscapeLines(strings.Join(result.Saved, "\n"))))
	case len(result.Survivors) == 0:
		v.print(fmt.Sprintf("\n%s  the cases reject every mistake that was tried\n", v.paint(green, "OK")))
	case result.Tally.Judged == 0:
		v.print(fmt.Sprintf("\n%s  %s, and no input was tried\n", v.paint(green, "OK"), Count(len(result.Survivors), "survivor")))
	default:
		v.print(fmt.Sprintf("\n%s  no input was found that the cases lack\n", v.paint(green, "OK")))
	}
}

func (v *HardenView) printFindings(result harden.Result) {
	v.Status("")
	totals := fmt.Sprintf("%s: %d rejected by %s, %d passed", Count(result.Mutants, "mutant"), result.Rejected, Count(result.Cases, "case"), result.Mutants-result.Rejected)
	if result.Untried > 0 {
		totals += fmt.Sprintf("; %d more not judged", result.Untried)
	}
	v.print(v.paint(bold, text.Escape(v.problem)) + "  " + totals + "\n")

	if len(result.Finds) > 0 {
		v.print("\n" + v.paint(bold, "Caught by a new input") + "\n")
	}
	for _, find := range byInput(result) {
		v.print(v.caughtLines(find))
	}

	mutants := slices.DeleteFunc(uncaught(result), func(s *harden.Survivor) bool { return s.Line == 0 || s.Doubt != "" })
	others := slices.DeleteFunc(uncaught(result), func(s *harden.Survivor) bool { return slices.Contains(mutants, s) })
	if result.Tally.Judged == 0 {
		v.print(v.survivorLines("Passed every case", uncaught(result)))
		return
	}
	v.print(v.survivorLines("Not told apart, so perhaps equivalent", mutants))
	v.print(v.survivorLines("Not caught, though they may be wrong", others))
	tried := strings.Split("tried "+text.Escape(describeTally(result.Tally)), "; ")
	v.print("\n" + v.paint(dim, indent("  ", fillLines(tried, hardenWidth-2))))
}

// caughtLines shows the survivors that an input rejects, and below them the input.
func (v *HardenView) caughtLines(find harden.Find) string {
	block := "\n"
	for _, s := range find.Survivors {
		place := placeOf(s)
		block += fmt.Sprintf("  %s %s  %s\n", v.badge(s.Verdict, 3), place, cutToWidth(s.Change, hardenWidth-len(blockIndent)-len(place)-2))
	}
	const label = "input  "
	lines := inputLines
	if bytes.Count(find.Input, []byte("\n")) > inputLines {
		lines = longFindLines
	}
	input := indent(blockIndent+strings.Repeat(" ", len(label)), text.Excerpt(string(find.Input), lines, findLineLength))
	return block + blockIndent + v.paint(dim, label) + strings.TrimLeft(input, " ")
}

// survivorLines lists survivors under a heading: each line of code once, with its changes below it.
func (v *HardenView) survivorLines(heading string, survivors []*harden.Survivor) string {
	if len(survivors) == 0 {
		return ""
	}
	block := "\n" + v.paint(bold, heading) + "\n\n"
	for len(survivors) > 0 {
		place, code := placeOf(survivors[0]), survivors[0].Code
		var changes []string
		for ; len(survivors) > 0 && placeOf(survivors[0]) == place; survivors = survivors[1:] {
			change := survivors[0].Change
			if doubt := survivors[0].Doubt; doubt != "" {
				change += ": " + string(doubt)
			}
			changes = append(changes, cutToWidth(change, hardenWidth-len(blockIndent)))
		}
		block += strings.TrimRight("  "+place+"  "+v.paint(dim, cutToWidth(code, hardenWidth-len(place)-4)), " ") + "\n"
		block += indent(blockIndent, fillLines(changes, hardenWidth-len(blockIndent)))
	}
	return block
}

// fillLines puts as many items on each line as fit.
func fillLines(items []string, width int) string {
	const separator = "; "
	lines := items[:1:1]
	for _, item := range items[1:] {
		if longer := lines[len(lines)-1] + separator + item; utf8.RuneCountInString(longer) <= width {
			lines[len(lines)-1] = longer
		} else {
			lines = append(lines, item)
		}
	}
	return strings.Join(lines, "\n")
}

// byInput joins the finds that have the same input in different groups, and puts all in the order of the survivors.
func byInput(result harden.Result) (finds []harden.Find) {
	for _, s := range result.Survivors {
		own := slices.IndexFunc(result.Finds, func(find harden.Find) bool { return slices.Contains(find.Survivors, s) })
		if own < 0 {
			continue
		}
		input := result.Finds[own].Input
		i := slices.IndexFunc(finds, func(find harden.Find) bool { return bytes.Equal(find.Input, input) })
		if i < 0 {
			i, finds = len(finds), append(finds, harden.Find{Input: input})
		}
		finds[i].Survivors = append(finds[i].Survivors, s)
	}
	return finds
}

// countCaught counts a solution once, though it may be caught in several groups.
func countCaught(result harden.Result) int {
	programs := map[*runner.Job]bool{}
	for _, s := range result.Survivors {
		if s.Caught() {
			programs[s.Job] = true
		}
	}
	return len(programs)
}

func uncaught(result harden.Result) []*harden.Survivor {
	return slices.DeleteFunc(slices.Clone(result.Survivors), (*harden.Survivor).Caught)
}

// placeOf returns text like "solve.go:21", escaped.
func placeOf(s *harden.Survivor) string {
	if s.Line == 0 {
		return text.Escape(s.File)
	}
	return fmt.Sprintf("%s:%d", text.Escape(s.File), s.Line)
}

// cutToWidth escapes s, and ends it with dots if it is wider than width.
func cutToWidth(s string, width int) string {
	const dots, leastWidth = "...", 20
	shown, width := []rune(text.Escape(s)), max(width, leastWidth)
	if len(shown) <= width {
		return string(shown)
	}
	return string(shown[:width-len(dots)]) + dots
}
