package verify

import (
	"slices"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Cell is a solution's result in one column of the table of solutions against groups.
type Cell struct {
	Column  string          // a group's name, or else "(samples)" or "(other)"
	Verdict verdict.Verdict // that of the first failing case; Skip if no case was run
	// Unexpected means that a fault or a warning is about this result.
	Unexpected bool

	hasCase map[string]bool // by the case's name
}

// columns sorts a problem's cases into the samples, each group, and the rest. With no groups there are no columns.
type columns struct {
	names  []string
	ofCase map[string]int // by the case's name
}

// columnsOf has a column for each group that has cases, and that [groups] or [expect] names.
func columnsOf(p *harness.Problem, cases []casefile.Case) columns {
	left := slices.Clone(cases)
	cols := columns{ofCase: map[string]int{}}
	add := func(name string, belongs func(casefile.Case) bool) {
		before := len(left)
		left = slices.DeleteFunc(left, func(k casefile.Case) bool {
			if belongs(k) {
				cols.ofCase[k.Name] = len(cols.names)
			}
			return belongs(k)
		})
		if len(left) < before {
			cols.names = append(cols.names, name)
		}
	}

	isSample := map[string]bool{}
	for _, k := range casefile.Samples(cases) {
		isSample[k.Name] = true
	}
	add("(samples)", func(k casefile.Case) bool { return isSample[k.Name] })
	beforeGroups := len(cols.names)
	for _, group := range p.GroupNames() {
		if isScored(p, group) || isExpected(p, group) {
			add(group, func(k casefile.Case) bool { return k.Group == group })
		}
	}
	if len(cols.names) == beforeGroups {
		return columns{}
	}
	add("(other)", func(casefile.Case) bool { return true })
	return cols
}

func isScored(p *harness.Problem, group string) bool {
	return slices.ContainsFunc(p.Groups, func(g verdict.Group) bool { return g.Name == group })
}

func isExpected(p *harness.Problem, group string) bool {
	for _, e := range p.Stored.Expect {
		if e.Groups[group] != nil {
			return true
		}
	}
	return false
}

// of returns the index of a case's column. With no columns it is 0 for every case.
func (cols columns) of(k casefile.Case) int { return cols.ofCase[k.Name] }

// row returns the cells of a run, or nil if it never began.
func (cols columns) row(run verdict.Run) []Cell {
	if run.Message != "" {
		return nil
	}
	var cells []Cell
	for i, name := range cols.names {
		cases := slices.DeleteFunc(slices.Clone(run.Cases), func(k verdict.Case) bool { return cols.ofCase[k.Name] != i })
		cell := Cell{Column: name, Verdict: verdict.OfGroup(cases), hasCase: map[string]bool{}}
		for _, k := range cases {
			cell.hasCase[k.Name] = true
		}
		cells = append(cells, cell)
	}
	return cells
}

// markUnexpected marks the cells of the cases that a fault or a warning is about.
func (c *Check) markUnexpected(cases []verdict.Case) {
	for i, cell := range c.Row {
		if slices.ContainsFunc(cases, func(k verdict.Case) bool { return cell.hasCase[k.Name] }) {
			c.Row[i].Unexpected = true
		}
	}
}
