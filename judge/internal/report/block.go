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
	bodyLines   = 18 // with a heading, the verdict and a prompt, 24
	leastLines  = 3  // of a field that is shortened to fit

	messageLines = 18
	messageWidth = 200
)

// replay shows a small input and what the program made of it.
func (t *Terminal) replay(input, expected, got string, evidence verdict.Evidence) string {
	return strings.Join(t.replayFields(input, expected, got, evidence), "") + t.diff(evidence.Diff)
}

// replayFields are the parts of a replay that go above its diff, or in place of one.
func (t *Terminal) replayFields(input, expected, got string, evidence verdict.Evidence) []string {
	fields := []string{t.field("input", input, inputLines)}
	if evidence.Diff != "" {
		return fields
	}
	return append(fields, t.field("expected", expected, outputLines), t.field("got", got, outputLines), t.field("cause", evidence.Message, 2))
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
			continue // from the top needs no saying
		case strings.HasPrefix(line, "@@"):
			line = t.paint(dim, line)
		}
		block.WriteString(line + "\n")
	}
	return block.String()
}

// indent puts margin before each line that is not empty, and ends the last one.
func indent(margin, s string) string {
	var block strings.Builder
	for line := range strings.Lines(s) {
		if line = strings.TrimSuffix(line, "\n"); line != "" {
			block.WriteString(margin)
		}
		block.WriteString(line + "\n")
	}
	return block.String()
}
