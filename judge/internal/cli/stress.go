package cli

import (
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/report"
)

// stressCommand holds the flags of `judge stress`.
type stressCommand struct {
	*app
	huntFlags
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
			return s.run(cmd.Context(), cmd, append(args, "")[0])
		},
	}
	addProgramFlag(cmd, &s.program)
	cmd.Flags().StringVar(&s.oracle, "oracle", "", "the `PROGRAM` whose answers are right (default: the oracle in problem.toml, else ref)")
	completeFlag(cmd, "oracle", completePrograms)
	addWhereFlag(cmd, &s.where)
	s.addFlags(cmd, 10*time.Second)
	return cmd
}

func (s *stressCommand) run(ctx context.Context, cmd *cobra.Command, name string) error {
	if s.json {
		s.terminal.Mute()
	}
	problem, err := s.open(name, s.options)
	if err != nil {
		return err
	}
	s.terminal.Status("building")
	match, err := stress.NewMatch(ctx, problem, s.program, s.oracle, s.where)
	if err != nil {
		return err
	}
	view := s.terminal.BeginStress(problem.Name, match)
	tally, found, err := match.Run(ctx, s.seed, s.duration, view)
	if ctx.Err() != nil && tally.SubCases > 0 {
		view.Interrupted(tally)
	}
	if err != nil {
		return err
	}

	status, keeping := exitOK, report.Keeping{}
	if found != nil {
		status, keeping = exitRejected, s.keep(cmd, problem, found.Keep)
	}
	view.End(tally, found, keeping)
	if s.json {
		if err := report.StressJSON(os.Stdout, tally, found); err != nil {
			return err
		}
	}
	return status
}
