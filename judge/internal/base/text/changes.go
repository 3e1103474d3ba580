package text

import (
	"bufio"
	"bytes"
	"io"
)

// Changes lists the traits of r's content that [Clean] would change, as in "CRLF line ends".
// The list is empty if Clean would change nothing.
func Changes(r io.Reader) ([]string, error) {
	raw := bufio.NewReader(r)
	start, _ := raw.Peek(len(utf8Mark)) // a shorter text has no mark
	hasMark := string(start) == utf8Mark
	decoded := &decoder{r: raw}
	decoded.detect()
	var ends lineEnds
	if _, err := io.Copy(&ends, decoded); err != nil {
		return nil, err
	}
	var traits []string
	for _, trait := range []struct {
		present bool
		name    string
	}{
		{hasMark, "a byte-order mark"},
		{decoded.r != raw, "UTF-16 text"},
		{ends.crlf > 0, "CRLF line ends"},
		{ends.cr > ends.crlf, "CR line ends"},
		{ends.lineOpen, "no final newline"},
	} {
		if trait.present {
			traits = append(traits, trait.name)
		}
	}
	return traits, nil
}

// lineEnds counts the carriage returns that are written to it.
type lineEnds struct {
	cr, crlf int
	afterCR  bool // the last byte was a CR
	lineOpen bool // the last byte ended no line
}

func (e *lineEnds) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	if e.afterCR && p[0] == '\n' {
		e.crlf++
	}
	e.cr += bytes.Count(p, []byte("\r"))
	e.crlf += bytes.Count(p, []byte("\r\n"))
	last := p[len(p)-1]
	e.afterCR, e.lineOpen = last == '\r', last != '\r' && last != '\n'
	return len(p), nil
}
