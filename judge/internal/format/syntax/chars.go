package syntax

import (
	"bytes"
	"strings"
)

// QuoteChars writes sorted characters as the last argument of chars, such as "01a-z-".
func QuoteChars(chars []byte) string {
	const minRun = 4
	var list, hyphen string
	if bytes.IndexByte(chars, '-') >= 0 {
		chars, hyphen = bytes.ReplaceAll(chars, []byte("-"), nil), "-" // only at the end does it stand for itself
	}
	for len(chars) > 0 {
		run := 1
		for run < len(chars) && chars[run] == chars[run-1]+1 {
			run++
		}
		if run >= minRun {
			list += string([]byte{chars[0], '-', chars[run-1]})
		} else {
			list += string(chars[:run])
		}
		chars = chars[run:]
	}
	list += hyphen
	switch {
	case !strings.Contains(list, `"`):
		return `"` + list + `"`
	case !strings.Contains(list, `'`):
		return `'` + list + `'`
	}
	return `“` + list + `”`
}
