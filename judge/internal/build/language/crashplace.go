package language

import (
	"regexp"
	"strings"
)

// CrashOffset returns the index in stderr of the message of the crash that ended a program. If no known language
// reports one, that is the last word near the end that speaks of an error, or else the end itself.
func CrashOffset(stderr string) int {
	const longestReport = 8 << 10 // in bytes; an earlier word is more likely to be the program's own
	stderr = strings.TrimRight(stderr, " \r\n")
	if crash := FindCrash(stderr); crash != nil {
		if at := strings.LastIndex(stderr, crash.Message); at >= 0 {
			return at
		}
	}
	start := max(0, len(stderr)-longestReport)
	words := regexp.MustCompile(`(?i)error|exception|fatal|sanitizer`).FindAllStringIndex(stderr[start:], -1)
	if len(words) == 0 {
		return len(stderr)
	}
	return start + words[len(words)-1][0]
}
