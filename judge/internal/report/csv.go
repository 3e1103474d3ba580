package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/text"
)

const csvHeader = "submission,verdict,score,cpu_ms,memory_kib"

// CSV writes a row for each run. The runs are all of one problem.
func CSV(w io.Writer, results Results) error {
	rows := [][]string{strings.Split(csvHeader, ",")}
	for i, run := range results.Runs {
		cpu, memory := run.Peak()
		row := []string{
			spreadsheetText(run.Submission), string(run.Verdict), decimal(run.Score),
			decimal(fractionalMilliseconds(cpu)), strconv.FormatInt(memory>>10, 10),
		}
		for _, group := range run.Groups {
			row = append(row, decimal(group.Earned))
			if i == 0 {
				rows[0] = append(rows[0], spreadsheetText(group.Name))
			}
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// spreadsheetText puts an apostrophe wherever a spreadsheet could see a formula begin. That is at the
// start, and also after a semicolon, since in many countries a spreadsheet splits a line at semicolons.
func spreadsheetText(s string) string {
	parts := strings.Split(text.Escape(s), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
