package report

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/rules/verdict"
)

// These keep a failure within one screen, however large its files.
const (
	blockIndent = "      "
	labelWidth  = 10
	fieldWidth  = 100
	inputLines  = 8
	outputLines = 4
	stderrLines = 8
	bodyLines   = 18 // with the heading, the verdict and a prompt, that fills 24 lines
	leastLines  = 3  // a field is never shortened to fewer

	messageLines = 18
	messageWidth = 200
)

const hiddenNote = "the case is hidden; --reveal shows it"

// fieldsAboveDiff shows the input of c. If c has no diff, it also shows the two outputs and the cause.
func (t *Terminal) fieldsAboveDiff(c verdict.Counterexample) []string {
	fields := []string{t.field("input", c.Input, inputLines)}
	if c.Evidence.Diff != "" {
		return fields
	}
	return append(fields, t.field("expected", c.Expected, outputLines), t.field("got", c.Got, outputLines), t.field("cause", c.Evidence.Message, 2))
}

// shorten cuts the tallest of fields, a line at a time, until together they have at most room lines.
func shorten(fields []string, room int) {
	for height(strings.Join(fields, "")) > room {
		tallest := slices.MaxFunc(fields, func(a, b string) int { return height(a) - height(b) })
		if height(tallest) <= leastLines {
			return
		}
		kept := strings.SplitAfter(tallest, "\n")[:height(tallest)-2]
		fields[slices.Index(fields, tallest)] = strings.Join(kept, "") + strings.Repeat(" ", labelWidth) + "...\n"
	}
}

func height(block string) int { return strings.Count(block, "\n") }

// field shows the start of content beside a label, or nothing if it is blank.
func (t *Terminal) field(label, content string, maxLines int) string {
	if strings.TrimSpace(content) == "" {
		return ""
	}
	margin := strings.Repeat(" ", labelWidth)
	lines := indent(margin, text.Excerpt(content, maxLines, fieldWidth))
	return t.paint(dim, fmt.Sprintf("%-*s", labelWidth, label)) + strings.TrimPrefix(lines, margin)
}

// diff colours a unified diff, which is already escaped.
func (t *Terminal) diff(diff string) string {
	var block strings.Builder
	for line := range strings.Lines(diff) {
		line = strings.TrimSuffix(line, "\n")
		switch {
		case strings.HasPrefix(line, "-"):
			line = t.paint(green, line)
		case strings.HasPrefix(line, "+"):
			line = t.paint(red, line)
		case strings.HasPrefix(line, "@@ -1 "), strings.HasPrefix(line, "@@ -1,"):
			continue // a diff that starts at line 1 needs no line numbers
		case strings.HasPrefix(line, "@@"):
			line = t.paint(dim, line)
		}
		block.WriteString(line + "\n")
	}
	return block.String()
}

// indent puts margin before each line that is not empty, and ends the last line with a newline.
func indent(margin, s string) string {
	var block strings.Builder
	for line := range strings.Lines(s) {
		if line != "\n" {
			block.WriteString(margin)
		}
		block.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	}
	return block.String()
}

// findingBlock puts body, indented, under a line with the verdict and a heading.
func (t *Terminal) findingBlock(v verdict.Verdict, heading, body string) string {
	return fmt.Sprintf("\n  %s %s\n\n%s", t.badge(v, 3), t.paint(bold, t.readable(heading)), indent(blockIndent, body))
}

// counterexample shows all of c. Its message is left out if that is already the heading.
func (t *Terminal) counterexample(c verdict.Counterexample, heading string) string {
	if c.Evidence.Message == heading {
		c.Evidence.Message = ""
	}
	notes := map[verdict.Shrinking]string{
		verdict.PartlyShrunk: "this is the smallest failing input seen; a smaller one may exist",
		verdict.StateCarried: "it takes all these sub-cases to fail: state is carried over",
		verdict.Flaky:        "it did not fail again on replay, so a program gives different results from run to run",
	}
	fields, end := t.fieldsAboveDiff(c), t.field("hint", c.Evidence.Hint, 2)+t.field("note", notes[c.Shrinking], 1)
	if c.Evidence.Dialogue.Lines != "" {
		const savingLines = 2
		return t.fitted(fields, c.Verdict, c.Evidence, bodyLines-savingLines-height(end)) + end
	}
	return strings.Join(fields, "") + t.diff(c.Evidence.Diff) + t.stderrField(c.Verdict, c.Evidence.Stderr, stderrLines) + end
}

// fitted shows fields, and below them the diff, the dialogue and the stderr of a failure, shortened to room lines.
func (t *Terminal) fitted(fields []string, v verdict.Verdict, e verdict.Evidence, room int) string {
	diff, dialogue, stderr := t.diff(e.Diff), t.dialogueField(e.Dialogue, dialogueLines), t.stderrField(v, e.Stderr, stderrLines)
	n := len(fields)
	fields = append(fields, dialogue, stderr)
	shorten(fields, room-height(diff))
	// What matters in these two may be in their last lines, so those are chosen again.
	if lines := height(fields[n]); lines < height(dialogue) {
		dialogue = t.dialogueField(e.Dialogue, lines)
	}
	if lines := height(fields[n+1]); lines < height(stderr) {
		stderr = t.stderrField(v, e.Stderr, lines-1)
	}
	return strings.Join(fields[:n], "") + diff + dialogue + stderr
}

// Saving says whether a failing input was stored as a case. At most one field is set.
type Saving struct {
	SavedAs string // the case that now holds it
	Command string // the command that would save it
}

// savingLine says where a failing input was saved or how to save it, after a blank line. It may return "".
func (t *Terminal) savingLine(s Saving) string {
	switch {
	case s.SavedAs != "":
		return "\nsaved as " + text.Escape(s.SavedAs) + "\n"
	case s.Command != "":
		return "\nkeep it as a case: " + t.paint(cyan, text.Escape(s.Command)) + "\n"
	}
	return ""
}
