package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"cpjudge/judge/internal/harness"
	"cpjudge/judge/internal/stress"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/verdict"
)

// Keeping is what became of a failing input.
type Keeping struct {
	SavedAs string // the case that now holds it
	Command string // or else the command that would save it
}

// huntView shows the progress of a search among fresh inputs.
type huntView struct{ terminal *Terminal }

// Searching shows what has been tried so far.
func (v huntView) Searching(tally stress.Tally) { v.terminal.Progress("%s", tried(tally)) }

// Shrinking shows the size of the smallest failing input so far.
func (v huntView) Shrinking(found verdict.Verdict, bytes int) {
	v.terminal.Status(fmt.Sprintf("%s found; shrinking its input, now %s", found, manyOf(bytes, "byte")))
}

// StressView shows `judge stress` as it happens.
type StressView struct {
	huntView
	match *stress.Match
}

// BeginStress prints who is held to what.
func (t *Terminal) BeginStress(problem string, match *stress.Match) *StressView {
	terms := " has no oracle to differ from, so this hunts crashes and broken limits"
	switch {
	case match.Oracle != nil:
		terms = " against " + match.Oracle.Name
	case !match.Subject.NeedsAnswers():
		terms += ", and output that the problem's own program rejects"
	}
	t.print(t.paint(bold, text.Escape(problem)) + "  " + text.Escape(match.Subject.Name+terms) + "\n")
	return &StressView{huntView{t}, match}
}

// Interrupted prints what was tried before the user stopped the hunt.
func (v *StressView) Interrupted(tally stress.Tally) { v.terminal.Say("\n%s", tried(tally)) }

// End prints the failure, which may be nil, and what was tried.
func (v *StressView) End(tally stress.Tally, found *stress.Counterexample, keeping Keeping) {
	t := v.terminal
	t.Status("")
	if found != nil {
		if found.Standard == nil && found.Tried.NeedsAnswers() {
			keeping.Command = "" // there is no answer to keep with it
		}
		body := t.replay(string(found.Input), string(found.Expected), string(found.Output), brief(found.Evidence)) + t.afterword(found.Evidence, found)
		t.print(t.findingBlock(found.Verdict, found.Message(), body+t.keeping(keeping)))
		t.print(fmt.Sprintf("\n%s  found after %s\n", t.badge(found.Verdict, 0), tried(tally)))
		return
	}
	sought := "crash"
	if oracle := v.match.Oracle; oracle != nil {
		sought = "difference"
		if tally.TooLarge > 0 {
			note := fmt.Sprintf("  %s had no answer in time for %s", oracle.Name, Count(tally.TooLarge, "larger input"))
			if oracle.Name != harness.Ref && v.match.Subject.Name != harness.Ref {
				note += "; --oracle ref may reach them"
			}
			t.print(t.paint(dim, text.Escape(note)) + "\n")
		}
	}
	t.print(fmt.Sprintf("\n%s  no %s in %s\n", t.paint(green, "OK"), sought, tried(tally)))
}

// brief leaves out the message, which the heading gives.
func brief(evidence verdict.Evidence) verdict.Evidence {
	evidence.Message = ""
	return evidence
}

// findingBlock sets a body under its verdict and cause.
func (t *Terminal) findingBlock(v verdict.Verdict, cause, body string) string {
	return fmt.Sprintf("\n  %s %s\n\n%s", t.badge(v, 3), t.paint(bold, t.readable(cause)), indent(blockIndent, body))
}

// afterword is what is known of a failure besides its input and outputs. c may be nil.
func (t *Terminal) afterword(evidence verdict.Evidence, c *stress.Counterexample) string {
	note := ""
	switch {
	case c == nil:
	case c.Flaky:
		note = "it did not fail again on replay, so a program gives different results from run to run"
	case c.Carried:
		note = "it takes all these sub-cases to fail: state is carried over"
	case !c.Minimal:
		note = "this is the smallest failing input seen; a smaller one may exist"
	}
	return t.field("stderr", t.readable(evidence.Stderr), stderrLines) + t.field("hint", evidence.Hint, 2) + t.field("note", note, 1)
}

func (t *Terminal) keeping(k Keeping) string {
	switch {
	case k.SavedAs != "":
		return "\nsaved as " + text.Escape(k.SavedAs) + "\n"
	case k.Command != "":
		return "\nkeep it as a case: " + t.paint(cyan, text.Escape(k.Command)) + "\n"
	}
	return ""
}

// tried reads "1,200 sub-cases (largest N=8 Q=5); 0.3 s, seed 7".
func tried(tally stress.Tally) string {
	noun, largest := "sub-case", tally.Largest
	if tally.Unsplit {
		noun = "input"
	}
	if largest == "" {
		largest = manyOf(tally.LargestBytes, "byte")
	}
	return fmt.Sprintf("%s (largest %s); %.1f s, seed %d", manyOf(tally.SubCases, noun), largest, tally.Elapsed.Seconds(), tally.Seed)
}

// manyOf is Count with the thousands set apart.
func manyOf(n int, noun string) string {
	digits := strconv.Itoa(n)
	grouped := digits
	for i := len(digits) - 3; i > 0; i -= 3 {
		grouped = grouped[:i] + "," + grouped[i:]
	}
	return grouped + strings.TrimPrefix(Count(n, noun), digits)
}

type jsonStress struct {
	Schema         int                 `json:"schema"`
	OK             bool                `json:"ok"`
	Seed           uint64              `json:"seed"`
	SubCases       int                 `json:"subcases"`
	Elapsed        int64               `json:"elapsed_ms"`
	Counterexample *jsonCounterexample `json:"counterexample"`
}

type jsonCounterexample struct {
	Verdict verdict.Verdict `json:"verdict"`
	*jsonReplay
}

// StressJSON writes the document of `judge stress`.
func StressJSON(w io.Writer, tally stress.Tally, found *stress.Counterexample) error {
	document := jsonStress{Schema: schema, OK: found == nil, Seed: tally.Seed, SubCases: tally.SubCases, Elapsed: tally.Elapsed.Milliseconds()}
	if found != nil {
		document.Counterexample = &jsonCounterexample{found.Verdict, &jsonReplay{string(found.Input), string(found.Expected), string(found.Output)}}
	}
	return writeJSON(w, document)
}
