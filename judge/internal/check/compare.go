package check

import (
	"bytes"
	"fmt"
	"io"

	"cpjudge/judge/internal/text"
)

// Compare returns nil if got is accepted. An error is a failed read.
func (r Rules) Compare(expected, got io.Reader) (*Mismatch, error) {
	want, err := io.ReadAll(expected)
	if err != nil {
		return nil, err
	}
	have, err := io.ReadAll(got)
	if err != nil {
		return nil, err
	}
	if bytes.Equal(want, have) {
		return nil, nil
	}
	m := &Mismatch{Line: 1}
	rest := bytes.Fields(have)
	line := 0
	for l := range bytes.Lines(want) {
		line++
		for _, w := range bytes.Fields(l) {
			m.Line, m.Lines = line, []int{line}
			if len(rest) == 0 {
				m.Message = "output ended; expected " + text.Escape(string(w))
				return m, nil
			}
			if !bytes.Equal(w, rest[0]) && !(r.IgnoreCase && bytes.EqualFold(w, rest[0])) {
				m.Message = text.Escape(fmt.Sprintf("line %d: expected %s, got %s", line, w, rest[0]))
				return m, nil
			}
			rest = rest[1:]
			m.Token++
		}
	}
	if len(rest) > 0 {
		m.Message = "extra output: " + text.Escape(string(rest[0]))
		return m, nil
	}
	return nil, nil
}
