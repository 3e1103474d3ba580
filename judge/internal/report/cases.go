package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/cases"
	"cpjudge/judge/internal/judging/answers"
	"cpjudge/judge/internal/problem/casefile"
)

// MadeCases prints what `judge cases` did to a problem: a row for each case that it wrote, and then the totals.
func (t *Terminal) MadeCases(r cases.Result) {
	p := r.Problem
	written := casesInState(r, casefile.Missing, casefile.Outdated, casefile.Edited)
	removed, unchanged := casesInState(r, casefile.Leftover), casesInState(r, casefile.Current)
	asksOracle := p.Own.Oracle != nil && !answers.Needless(p)
	confirmation := ""
	switch confirmed := slices.DeleteFunc(slices.Clone(r.Cases), func(c cases.Case) bool { return !c.Confirmed }); {
	case asksOracle:
		confirmation = fmt.Sprintf("; the oracle confirmed %d of %d", len(confirmed), len(written)+len(unchanged))
	case len(written) > 0 && !answers.Needless(p):
		confirmation = "; there is no oracle to confirm the answers"
	}
	if !r.Differs() {
		t.upToDate(r, confirmation)
		return
	}

	t.print(t.planHeading(r) + "\n")
	if len(written) > 0 {
		t.Table(writtenCaseRows(written, p.Format != nil && p.Format.HasSubCases(), asksOracle))
	}
	for _, c := range removed {
		t.Say("  removed %s", c.Name)
	}
	t.disownedCases(r)
	var counts []string
	count := func(some []cases.Case, fate string) {
		if len(some) > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", len(some), fate))
		}
	}
	count(written, "written")
	count(unchanged, "unchanged")
	count(removed, "removed")
	t.Say("%s%s", strings.Join(counts, ", "), confirmation)
	if p.Format == nil && p.Own.Validator == nil {
		t.Note("not validated: there is no format yet; %s", p.Stored.HowToGetFormat())
	}
	t.Say("next, `%s` looks for mistakes that these cases let through", p.Stored.Command("harden"))
}

func writtenCaseRows(written []cases.Case, hasSubCases, asksOracle bool) [][]string {
	row := func(name, size, subCases, oracle, change string) []string {
		cells := []string{"  " + name, size}
		if hasSubCases {
			cells = append(cells, subCases)
		}
		if asksOracle {
			cells = append(cells, oracle)
		}
		return append(cells, change)
	}
	oracleWords := map[bool]string{true: "confirmed", false: "did not finish"}
	changes := map[casefile.State]string{casefile.Missing: "new", casefile.Outdated: "changed", casefile.Edited: "edit replaced"}
	rows := [][]string{row("case", "input", "sub-cases", "oracle", "")}
	for _, c := range written {
		rows = append(rows, row(c.Name, inputSize(c.Bytes), strconv.Itoa(c.SubCases), oracleWords[c.Confirmed], changes[c.State]))
	}
	return rows
}

// CheckedCases prints how a problem's stored cases differ from its plan, and what to do about that.
func (t *Terminal) CheckedCases(r cases.Result) {
	if !r.Differs() {
		t.upToDate(r, "")
		return
	}
	t.print(t.planHeading(r) + "\n")
	differences := map[casefile.State]string{
		casefile.Missing:  "is missing",
		casefile.Outdated: "differs from what the plan and the reference make now",
		casefile.Edited:   "differs: it was edited by hand; rename it to keep it, or replace it with --force",
		casefile.Foreign:  "differs: the plan did not make the case of that name; rename or delete it",
		casefile.Leftover: "is left over from an earlier plan",
	}
	differing := 0
	for _, c := range r.Cases {
		if c.Differs() {
			t.Say("  %s %s", c.Name, differences[c.State])
			differing++
		}
	}
	t.disownedCases(r)
	t.print(t.paint(red, Count(differing, "difference")) + "; run `" + text.Escape(r.Problem.Stored.Command("cases")) + "`\n")
}

func (t *Terminal) upToDate(r cases.Result, remark string) {
	t.print(t.planHeading(r) + ": " + t.paint(green, "up to date") + remark + "\n")
	t.disownedCases(r)
}

func (t *Terminal) disownedCases(r cases.Result) {
	for _, c := range casesInState(r, casefile.Disowned) {
		t.Say("  %s has left the plan, but is kept as your own, since it was edited or moved by hand", c.Name)
	}
}

// planHeading names a problem, and gives the size of its plan.
func (t *Terminal) planHeading(r cases.Result) string {
	planned := len(r.Cases) - len(casesInState(r, casefile.Leftover, casefile.Disowned))
	var bytes int64
	for _, c := range r.Cases {
		bytes += c.Bytes
	}
	source := "the plan"
	if len(r.Problem.Stored.Plan) == 0 {
		source = "the default plan"
	}
	return fmt.Sprintf("%s  %s in %s, %s", t.paint(bold, text.Escape(r.Problem.Name)), Count(planned, "case"), source, inputSize(bytes))
}

func casesInState(r cases.Result, states ...casefile.State) []cases.Case {
	return slices.DeleteFunc(slices.Clone(r.Cases), func(c cases.Case) bool { return !slices.Contains(states, c.State) })
}

func inputSize(bytes int64) string {
	switch {
	case bytes < 1<<10:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return mebibytes(bytes)
}
