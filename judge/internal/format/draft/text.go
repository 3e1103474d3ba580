package draft

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/format/syntax"
)

// A line is a line of a draft. It is guessed if it rests on the cases alone.
type line struct {
	text    string
	guessed bool
}

// text writes the format.txt.
func (p parts) text() string {
	var lines []line
	add := func(guessed bool, texts ...string) {
		for _, text := range texts {
			if text != "" {
				lines = append(lines, line{text, guessed})
			}
		}
	}
	add(!p.layoutStated, p.layout.Lines...)
	add(false, "---")
	add(false, p.stated...)
	add(true, p.layout.Declarations(p.declared())...)
	add(true, p.guessed...)
	add(true, p.output)

	width := 0
	for _, l := range lines {
		if l.guessed {
			width = max(width, utf8.RuneCountInString(l.text))
		}
	}
	var text strings.Builder
	for _, l := range lines {
		if l.guessed {
			fmt.Fprintf(&text, "%-*s  # guessed\n", width, l.text)
		} else {
			fmt.Fprintln(&text, l.text)
		}
	}
	return text.String()
}

// declared lists the names that a constraint declares to be strings or decimals.
func (p parts) declared() []string {
	var names []string
	constraints, _ := syntax.ParseConstraints("", strings.Join(slices.Concat(p.stated, p.guessed), "\n"))
	for _, c := range constraints {
		if c.Property != nil && (c.Property.Text == "chars" || c.Property.Text == "real") {
			for _, name := range c.Property.Args[:len(c.Property.Args)-1] {
				names = append(names, name.Text)
			}
		}
	}
	return names
}
