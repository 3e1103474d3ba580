package draft

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/format"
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
	add(true, p.missingTypes()...)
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

// missingTypes declares, as loosely as it can, each string and decimal that no constraint declares.
func (p parts) missingTypes() []string {
	kinds := maps.Clone(p.layout.Kinds)
	constraints, _ := syntax.ParseConstraints("", strings.Join(slices.Concat(p.stated, p.guessed), "\n"))
	for _, c := range constraints {
		if c.Property != nil && (c.Property.Text == "chars" || c.Property.Text == "real") {
			for _, name := range c.Property.Args[:len(c.Property.Args)-1] {
				delete(kinds, name.Text)
			}
		}
	}
	var declarations []string
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		if kinds[name] == format.String {
			declarations = append(declarations, fmt.Sprintf(`chars(%s, "!-~")`, name))
		} else {
			declarations = append(declarations, fmt.Sprintf("real(%s, %d)", name, cmp.Or(p.layout.Places[name], 1)))
		}
	}
	return declarations
}
