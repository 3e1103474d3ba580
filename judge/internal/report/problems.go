package report

import (
	"fmt"
	"strconv"
	"strings"

	"cpjudge/judge/internal/command/list"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/check"
)

// Problems prints the table of `judge list`.
func (t *Terminal) Problems(problems []list.Entry) {
	rows := [][]string{{"PROBLEM", "TIME", "MEMORY", "VISIBLE", "HIDDEN", "TITLE"}}
	for _, p := range problems {
		rows = append(rows, []string{
			p.Name, decimal(p.TimeLimit.Seconds()) + " s", decimal(float64(p.MemoryLimit)/(1<<20)) + " MiB",
			strconv.Itoa(p.Visible), strconv.Itoa(p.Hidden), p.Title,
		})
	}
	t.Table(rows)
}

// DescribeSettings sums up a new problem's limits and checking.
func DescribeSettings(s workspace.Settings) string {
	words := []string{fmt.Sprintf("%g s", s.TimeLimit.Seconds()), fmt.Sprintf("%.0f MiB", float64(s.MemoryLimit)/(1<<20))}
	add := func(applies bool, word string) {
		if applies {
			words = append(words, word)
		}
	}
	add(s.Check.Mode != check.Tokens, string(s.Check.Mode)+" check")
	add(s.Check.IgnoreCase, "letter case ignored")
	add(s.Check.AbsTolerance != nil || s.Check.RelTolerance != nil, "numbers within a tolerance")
	add(s.Interactor != "", "interactor")
	add(s.Checker != "", "checker")
	add(s.Validator != "", "validator")
	return strings.Join(words, ", ")
}
