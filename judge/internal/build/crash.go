package build

import (
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
)

// CrashSummary picks from a stack trace what went wrong and the user's own line, or returns "".
func (p *Program) CrashSummary(stderr string) string {
	lines := strings.Split(strings.TrimSpace(stderr), "\n")
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "panic: "), strings.HasPrefix(line, "fatal error: "):
			return located(strings.TrimSuffix(line, " [recovered, repanicked]"), goFrame(lines[i:]))
		case strings.HasPrefix(line, "Traceback (most recent call last)"):
			frames := slices.Clone(lines[i:])
			slices.Reverse(frames)
			return located(frames[0], firstMatch(frames, `^  File "([^<].*)", line (\d+)`, "/lib/python"))
		case strings.HasPrefix(line, `Exception in thread "`):
			_, exception, _ := strings.Cut(line, `" `)
			return located(exception, firstMatch(lines[i:], `^\s+at .*\((.+):(\d+)\)`, "at java."))
		case strings.HasPrefix(line, "thread '") && strings.Contains(line, "panicked at") && i+1 < len(lines):
			return located(lines[i+1], firstMatch(lines[i:], `panicked at (.+):(\d+):\d+`, "/rustc/"))
		case i+1 < len(lines) && strings.Contains(line, "Error") && strings.HasPrefix(lines[i+1], "    at "):
			return located(line, firstMatch(lines[i:], `^    at (?:.*\()?(.+):(\d+):\d+`, "node:"))
		case strings.HasPrefix(line, "terminate called"), strings.Contains(line, ": Assertion "):
			return located(line, "")
		}
	}
	return ""
}

// goFrame returns the innermost frame outside the standard library, whose
// place is known from the runtime's own frames or else from its layout.
func goFrame(lines []string) string {
	standard := regexp.MustCompile(`(^\t|/src/)(runtime|internal|bufio|bytes|container|fmt|io|log|maps|math|os|reflect|slices|sort|strconv|strings|sync)/`)
	own := slices.DeleteFunc(slices.Clone(lines), standard.MatchString)
	return firstMatch(own, `^\t(.+\.go):(\d+)`, "\x00")
}

// firstMatch returns file:line from the first line that matches pattern and does not hold foreign.
func firstMatch(lines []string, pattern, foreign string) string {
	frame := regexp.MustCompile(pattern)
	for _, line := range lines {
		if match := frame.FindStringSubmatch(line); match != nil && !strings.Contains(line, foreign) {
			return match[1][strings.LastIndexAny(match[1], `/\`)+1:] + ":" + match[2]
		}
	}
	return ""
}

func located(what, where string) string {
	what = text.Excerpt(strings.TrimSpace(what), 1, 160)
	if where == "" {
		return what
	}
	return what + " at " + text.Escape(where)
}
