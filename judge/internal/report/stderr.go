package report

import (
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/rules/verdict"
)

const earlierOutputNote = "... (earlier output left out)\n"

// stderrField shows a program's stderr in at most maxLines lines, and a note of how many more there are.
func (t *Terminal) stderrField(v verdict.Verdict, stderr string, maxLines int) string {
	return t.field("stderr", skipToCrash(v, t.readable(stderr), maxLines, fieldWidth), maxLines)
}

// skipToCrash drops as much of the start of stderr as would push a crash out of an excerpt of the given size.
// It changes nothing unless v is a verdict that a crash can cause.
func skipToCrash(v verdict.Verdict, stderr string, maxLines, maxWidth int) string {
	if v != verdict.RE && v != verdict.MLE && v != verdict.JE {
		return stderr
	}
	stderr = strings.Trim(stderr, "\n")
	at := language.CrashOffset(stderr)
	lines := strings.Split(stderr, "\n")
	crash := strings.Count(stderr[:at], "\n")
	lines[crash] = skipToColumn(lines[crash], at-strings.LastIndexByte(stderr[:at], '\n')-1, maxWidth)

	room := maxLines - 1 // less the note
	first := crash
	if room > 1 {
		first-- // the line before may say where the crash was, or how far the program got
	}
	first = min(first, len(lines)-room)
	if first <= 1 { // the note would save nothing
		return strings.Join(lines, "\n")
	}
	return earlierOutputNote + strings.Join(lines[first:], "\n")
}

// skipToColumn drops the start of a line that is wider than maxWidth, if that would hide the text at line[at].
// A crash begins in mid-line when the program's own output did not end with a newline.
func skipToColumn(line string, at, maxWidth int) string {
	const cut = "..."
	if len(line) <= maxWidth || at < maxWidth/2 {
		return line
	}
	start := min(at-maxWidth/4, len(line)-maxWidth+len(cut))
	for !utf8.RuneStart(line[start]) {
		start++
	}
	return cut + line[start:]
}
