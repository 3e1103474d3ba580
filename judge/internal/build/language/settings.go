package language

import (
	"fmt"
	"strconv"
	"strings"
)

// Settings returns, on one line, all that the table says of a language that can decide a mark. It needs no toolchain,
// and is the same for two tables that agree. It is "" for a language that the table lacks.
func (t *Table) Settings(name string) string {
	l := t.Named(name)
	if l == nil {
		return ""
	}
	line := fmt.Sprintf("run: %s; time_factor: %v", l.Run.line(), l.TimeFactor)
	if len(l.Compile) > 0 {
		line = fmt.Sprintf("compile: %s; %s", l.Compile.line(), line)
	}
	return line
}

// line joins the words of c, and quotes those that could be misread.
func (c Command) line() string {
	words := make([]string, len(c))
	for i, word := range c {
		words[i] = strconv.Quote(word)
		if word != "" && words[i] == `"`+word+`"` && !strings.ContainsAny(word, " ;") {
			words[i] = word
		}
	}
	return strings.Join(words, " ")
}
