package cli

import (
	"cmp"
	"os"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/verdict"
)

func (a *app) stressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stress PROBLEM",
		Short: "Hunt for an input on which a program and the oracle differ, and shrink it",
		Example: `  judge stress -s a.cpp --oracle slow.py -d test  from a folder of samples, with no workspace
  judge stress sum                                the reference against the oracle
  judge stress sum -s mine.cpp --oracle brute.py  any two programs
  judge stress sum --where "N <= 8" --for 1m      longer, on small inputs only`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
	}
	program, where, flags := addProgramFlag(cmd), addWhereFlag(cmd), a.addSearchFlags(cmd, 10*time.Second)
	oracle := cmd.Flags().String("oracle", "", "the `PROGRAM` whose answers are right (default: the oracle in problem.toml, else ref)")
	completeFlag(cmd, "oracle", completePrograms)
	noExplain := cmd.Flags().Bool("no-explain", false, "do not run the debug build on the failing input")
	a.addDebugFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		problem, err := a.openProblem(argumentOr(args, 0, ""))
		if err != nil {
			return err
		}
		a.terminal.Status("building")
		test, err := stress.New(ctx, problem, *program, *oracle, *where)
		if err != nil {
			return err
		}
		view := a.terminal.BeginStress(problem.Name, test)
		tally, found, err := test.Run(ctx, *flags.seed, flags.duration, view)
		if err != nil && found == nil {
			if ctx.Err() != nil && tally.SubCases > 0 {
				view.Interrupted(tally)
			}
			return err
		}

		status, saving := exitOK, report.Saving{}
		if found != nil {
			status = exitRejected
			saving = flags.saveOrOffer(cmd, found.Answer != verdict.NoAnswer, func() string { return test.Save(found) })
		}
		view.End(tally, found, saving)
		if found != nil && !*noExplain {
			view.Diagnosed(test.Diagnose(ctx, found, view.Diagnosing))
		}
		if a.json {
			err = report.StressJSON(os.Stdout, test, tally, found)
		}
		return cmp.Or[error](err, status)
	}
	return cmd
}
