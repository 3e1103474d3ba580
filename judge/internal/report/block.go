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
		line = strings.TrimSuffix(line, "\n")
		if line != "" {
			block.WriteString(margin)
		}
		block.WriteString(line + "\n")
	}
	return block.String()
}
