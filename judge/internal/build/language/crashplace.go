package language

import (
	"regexp"
	"strings"
)

// CrashOffset returns the index in stderr of the message of the crash that ended a program. If no known language
// reports one, that is a sanitizer's summary, or else the end of the last line that is no part of a stack trace.
func CrashOffset(stderr string) int {
	stderr = strings.TrimRight(stderr, " \r\n")
	if crash := FindCrash(stderr); crash != nil {
		if at := strings.LastIndex(stderr, crash.Message); at >= 0 {
			return at
		}
	}
	if at := strings.LastIndex(stderr, "\nSUMMARY: AddressSanitizer"); at >= 0 { // a map of memory follows it
		return at + 1
	}
	// These are the traces of Ruby and PHP, and frames whose heading was cut off.
	inTrace := regexp.MustCompile(`^\n(\s+(at|from|thrown in) |#\d+ |Stack trace:)`)
	for {
		lastLine := strings.LastIndexByte(stderr, '\n')
		if lastLine < 0 || !inTrace.MatchString(stderr[lastLine:]) {
			return len(stderr)
		}
		stderr = stderr[:lastLine]
	}
}
