package cli

import (
	"math"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/add"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/report"
)

const maxNamedCases = 20

func (a *app) addCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add PROBLEM [SOURCE...]",
		Short: "Add cases from input files, folders, zips or stdin",
		Example: `  judge add sum 1.in --answer 1.out
  judge add sum tests.zip --hidden
  judge gen sum --max | judge add sum - --solve --hidden --name max
  judge add sum --solve                write the expected files that are missing
  judge add sum --solve --force        write them all again`,
		ValidArgsFunction: completeProblem,
	}
	var request add.Request
	var answer string
	flags := cmd.Flags()
	flags.Func("answer", "take the expected output of the one input from `FILE`", textInto(&answer))
	flags.BoolVar(&request.Solve, "solve", false, "write missing expected files with the reference solution")
	flags.BoolVar(&request.Hidden, "hidden", false, "add to hidden/, not sample/")
	flags.Func("name", "`NAME` the case, or the folder of several", textInto(&request.Name))
	flags.BoolVar(&request.Force, "force", false, "replace files that exist")
	a.addJudgeFlags(cmd, harness.IsolateAuto)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name, sources := a.splitProblem(args, math.MaxInt)
		problem, err := harness.OpenOne(name, "", a.options)
		if err != nil {
			return err
		}
		request.Sources = make([]casefile.Data, len(sources))
		for i, source := range sources {
			request.Sources[i], err = namedInput(source)
			if err != nil {
				return err
			}
		}
		request.Answer = casefile.File(answer)
		request.CopyStream, request.Progress = a.copyStream, a.terminal.Status
		names, err := add.Add(cmd.Context(), problem, request)
		a.terminal.Status("")
		if err != nil {
			return err
		}
		verb := "added"
		if len(request.Sources) == 0 {
			verb = "wrote the answer of"
		}
		switch {
		case len(names) == 0:
			a.terminal.Say("every case of %s has its expected file; --force writes them again", problem.Name)
		case len(names) > maxNamedCases:
			a.terminal.Say("%s %s, from %s to %s", verb, report.Count(len(names), "case"), names[0], names[len(names)-1])
		default:
			for _, name := range names {
				a.terminal.Say("%s %s", verb, name)
			}
		}
		if len(request.Sources) > 0 && problem.Format == nil && problem.Own.Validator == nil {
			a.terminal.Note("not validated: there is no format yet; %s", problem.Stored.HowToGetFormat())
		}
		return nil
	}
	return cmd
}
