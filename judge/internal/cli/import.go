package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/importer"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/report"
)

func (a *app) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import SOURCE",
		Short: "Make a problem from a Kattis or Polygon package, or a folder of cases",
		Example: `  judge import ../contest/hello           a Kattis or ICPC package
  judge import sum-linux.zip --name sum   a full Polygon package
  judge import tests.zip --name sum       only cases`,
		Args: arguments(1, 1),
	}
	name := cmd.Flags().String("name", "", "`NAME` the problem (default: after the folder or zip)")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, err := workspace.FindOrStart(".")
		if err != nil {
			return err
		}
		h, err := harness.New(w, a.options)
		if err != nil {
			return err
		}
		result, err := importer.Import(cmd.Context(), h, importer.Request{Source: args[0], Name: *name, Progress: a.terminal.Status})
		a.terminal.Status("")
		if err != nil {
			return err
		}
		p := result.Problem
		a.terminal.Say("made %s from %s\n  %s\n  %s", p.Dir, result.Format, report.DescribeSettings(p.Settings), describeContents(result))
		a.sayList("notes", result.Notes)
		a.sayList("files not carried over", result.Unused)
		if len(p.Expect) > 0 {
			a.terminal.Say("\nnext: judge verify %s", p.Name)
		} else {
			start, _ := startFlags{}.choose(w) // only for its language; after an error that is Go
			a.terminal.Say("\nnext: judge test %[1]s -s PROGRAM, or write %[2]s and run: judge test %[1]s", p.Name, a.solveFile(w, p, start))
		}
		return nil
	}
	return cmd
}

func (a *app) sayList(heading string, items []string) {
	if len(items) > 0 {
		a.terminal.Say("\n%s:\n  - %s", heading, strings.Join(items, "\n  - "))
	}
}

func describeContents(result importer.Result) string {
	words := fmt.Sprintf("%s (%d hidden)", report.Count(result.Cases, "case"), result.Hidden)
	if groups := len(result.Problem.Groups); groups > 0 {
		words += ", " + report.Count(groups, "group")
	}
	if solutions := len(result.Problem.Expect); solutions > 0 {
		words += ", " + report.Count(solutions, "solution")
	}
	return words
}
