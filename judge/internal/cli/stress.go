package cli

import (
	"cmp"
	"os"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/verdict"
)

// stressCommand holds the flags of `judge stress`.
type stressCommand struct {
	*app
	searchFlags
	program, oracle, where string
}

func (a *app) stressCommand() *cobra.Command {
	s := &stressCommand{app: a}
	cmd := &cobra.Command{
		Use:   "stress PROBLEM",
		Short: "Hunt for an input on which a program and the oracle differ, and shrink it",
		Example: `  judge stress sum                                the reference against the oracle
  judge stress sum -s mine.cpp --oracle brute.py  any two programs
  judge stress sum --where "N <= 8" --for 1m      longer, on small inputs only`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			return s.run(cmd, argumentOr(args, 0, ""))
		},
	}
	addProgramFlag(cmd, &s.program)
	cmd.Flags().StringVar(&s.oracle, "oracle", "", "the `PROGRAM` whose answers are right (default: the oracle in problem.toml, else ref)")
	completeFlag(cmd, "oracle", completePrograms)
	addWhereFlag(cmd, &s.where)
	a.addSearchFlags(cmd, &s.searchFlags, 10*time.Second)
	return cmd
}

func (s *stressCommand) run(cmd *cobra.Command, name string) error {
	ctx := cmd.Context()
	problem, err := harness.OpenOne(name, s.options)
	if err != nil {
		return err
	}
	s.terminal.Status("building")
	test, err := stress.New(ctx, problem, s.program, s.oracle, s.where)
	if err != nil {
		return err
	}
	view := s.terminal.BeginStress(problem.Name, test)
	tally, found, err := test.Run(ctx, s.seed, s.duration, view)
	if ctx.Err() != nil && tally.SubCases > 0 {
		view.Interrupted(tally)
	}
	if err != nil {
		return err
	}

	status, saving := exitOK, report.Saving{}
	if found != nil {
		status = exitRejected
		saving = s.saveOrOffer(cmd, found.Answer != verdict.NoAnswer, func() (string, error) { return test.Save(found) })
	}
	view.End(tally, found, saving)
	if s.json {
		err = report.StressJSON(os.Stdout, tally, found)
	}
	return cmp.Or[error](err, status)
}
