package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	tableWidth     = 80
	maxTableName   = 24 // so that a solution, a group and the score always fit
	unexpectedMark = "!"
	atLeastMark    = "+"
)

// groupTable shows the solutions of one problem against its groups. Each row is a solution's check.
type groupTable []verify.Check

// newGroupTable returns an empty table for a problem with no groups.
func newGroupTable(checks []verify.Check) groupTable {
	return slices.DeleteFunc(slices.Clone(checks), func(c verify.Check) bool { return len(c.Row) == 0 })
}

// Columns names the columns between the solution and its score.
func (g groupTable) Columns() []string {
	var names []string
	for _, cell := range g[0].Row {
		names = append(names, cell.Column)
	}
	return names
}

// Legend explains the marks that the table has. It may be empty.
func (g groupTable) Legend() []string {
	var lines []string
	isUnexpected := func(cell verify.Cell) bool { return cell.Unexpected }
	if slices.ContainsFunc(g, func(c verify.Check) bool { return slices.ContainsFunc(c.Row, isUnexpected) }) {
		lines = append(lines, unexpectedMark+" is not expected; a fault or a warning says why")
	}
	if slices.ContainsFunc(g, func(c verify.Check) bool { return mayScoreMore(c.Run) }) {
		lines = append(lines, atLeastMark+" may earn more on cases that were not run")
	}
	return lines
}

// mayScoreMore reports whether a run stopped early in a group whose cases each earn points.
func mayScoreMore(run *verdict.Run) bool {
	return slices.ContainsFunc(run.Groups, func(g verdict.GroupScore) bool {
		skipped := func(k verdict.Case) bool { return k.Group == g.Name && k.Verdict == verdict.Skip }
		return g.Each && g.Points > 0 && g.Unmet == "" && slices.ContainsFunc(run.Cases, skipped)
	})
}

func scoreSoFar(run *verdict.Run) string {
	if mayScoreMore(run) {
		return decimal(run.Score) + atLeastMark
	}
	return decimal(run.Score)
}

// GroupTable prints the solutions among one problem's checks against its groups, if it has any.
// Columns that do not fit go on in a block below, which repeats the solutions' names.
func (t *Terminal) GroupTable(checks []verify.Check) {
	table := newGroupTable(checks)
	if len(table) == 0 {
		return
	}
	names := t.textColumn(table, "", "%-*s", func(c verify.Check) string { return tableName(c.Subject) })
	var rest []tableColumn
	for i := range table[0].Row {
		rest = append(rest, t.verdictColumn(table, i))
	}
	rest = append(rest, t.textColumn(table, "score", "%*s", func(c verify.Check) string { return scoreSoFar(c.Run) }))

	var page strings.Builder
	for _, block := range tableBlocks([]tableColumn{names}, rest, tableWidth-len(tableGap)) {
		page.WriteString("\n" + indent(tableGap, block))
	}
	for _, line := range table.Legend() {
		page.WriteString(tableGap + t.paint(dim, line) + "\n")
	}
	t.print(page.String())
}

// textColumn pads each cell with a format that takes the width and the text.
func (t *Terminal) textColumn(table groupTable, heading, format string, cell func(verify.Check) string) tableColumn {
	column := tableColumn{cells: []string{heading}, width: len(heading)}
	for _, c := range table {
		column.cells = append(column.cells, cell(c))
		column.width = max(column.width, utf8.RuneCountInString(cell(c)))
	}
	for i, content := range column.cells {
		column.cells[i] = fmt.Sprintf(format, column.width, content)
	}
	column.cells[0] = t.paint(bold, column.cells[0])
	return column
}

func (t *Terminal) verdictColumn(table groupTable, index int) tableColumn {
	heading := tableName(table[0].Row[index].Column)
	column := tableColumn{width: max(len("TLE"+unexpectedMark), utf8.RuneCountInString(heading))}
	column.cells = append(column.cells, t.paint(bold, heading)+strings.Repeat(" ", column.width-utf8.RuneCountInString(heading)))
	for _, c := range table {
		cell, mark := c.Row[index], ""
		if cell.Unexpected {
			mark = unexpectedMark
		}
		padding := strings.Repeat(" ", max(0, column.width-len(cell.Verdict)-len(mark)))
		column.cells = append(column.cells, t.badge(cell.Verdict, 0)+t.paint(bold, mark)+padding)
	}
	return column
}

func tableName(name string) string { return cutMiddle(text.Escape(name), maxTableName) }
