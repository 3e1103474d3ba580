package report

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"cpjudge/judge/internal/base/text"
)

const tableGap = "  "

// A tableColumn is a heading and a cell for each row. Each is painted, and padded to the column's width.
type tableColumn struct {
	cells []string
	width int
}

// tableBlocks lays out a table. The columns that do not fit in width go on in further blocks, which repeat the names.
func tableBlocks(names, rest []tableColumn, width int) []string {
	var blocks []string
	for len(rest) > 0 {
		fit := 1
		for fit < len(rest) && totalWidth(slices.Concat(names, rest[:fit+1])) <= width {
			fit++
		}
		blocks, rest = append(blocks, tableLines(slices.Concat(names, rest[:fit]))), rest[fit:]
	}
	return blocks
}

func totalWidth(columns []tableColumn) int {
	width := len(tableGap) * (len(columns) - 1)
	for _, column := range columns {
		width += column.width
	}
	return width
}

func tableLines(columns []tableColumn) string {
	var lines strings.Builder
	for row := range columns[0].cells {
		line := ""
		for _, column := range columns {
			line += column.cells[row] + tableGap
		}
		lines.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return lines.String()
}

// padding is the spaces that make cell as wide as its column.
func padding(cell string, width int) string {
	return strings.Repeat(" ", max(0, width-text.Width(cell)))
}

// cutMiddle makes an escaped name fit in width. It keeps both ends, since names often differ only at one of them.
func cutMiddle(name string, width int) string {
	const cut = "..."
	if text.Width(name) <= width {
		return name
	}
	letters, tailWidth := []rune(name), (width-len(cut))/2
	head, tail := 0, len(letters)
	for text.Width(string(letters[:head+1])) <= width-len(cut)-tailWidth {
		head++
	}
	for text.Width(string(letters[tail-1:])) <= tailWidth {
		tail--
	}
	return string(letters[:head]) + cut + string(letters[tail:])
}

// screenWidth returns false if the results do not go to a screen.
func (t *Terminal) screenWidth() (int, bool) {
	file, ok := t.out.(*os.File)
	if !ok {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return width, err == nil && width > 0
}
