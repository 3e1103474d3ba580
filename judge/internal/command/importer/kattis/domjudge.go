package kattis

import (
	"cmp"
	"strings"
)

const domjudgeFile = "domjudge-problem.ini"

// readDomjudge takes the title from DOMjudge's own file, and returns its time limit.
func (r *reader) readDomjudge() (timeLimit string) {
	for line := range strings.Lines(r.UseText(domjudgeFile)) {
		key, value, ok := strings.Cut(line, "=")
		key = strings.TrimSpace(key)
		if !ok || strings.HasPrefix(key, ";") || strings.HasPrefix(key, "#") {
			continue
		}
		switch key {
		case "timelimit":
			timeLimit = iniValue(value)
		case "name":
			r.Title = cmp.Or(r.Title, iniValue(value))
		case "probid", "short-name", "externalid", "color", "allow_submit", "allow_judge": // these matter only in a contest
		default:
			r.Note("not carried over from %s: %s", domjudgeFile, key)
		}
	}
	return timeLimit
}

// iniValue returns a value of an INI file without its quotes, or without the comment after a semicolon.
func iniValue(value string) string {
	value, end := strings.TrimSpace(value), ";"
	if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
		value, end = value[1:], value[:1]
	}
	value, _, _ = strings.Cut(value, end)
	return strings.TrimSpace(value)
}
