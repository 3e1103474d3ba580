package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/harness"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/stress"
)

// huntFlags are the flags that `judge stress` and `judge compare` share.
type huntFlags struct {
	options  harness.Options
	seed     uint64
	duration time.Duration
	save     bool
	json     bool
}

func (f *huntFlags) addFlags(cmd *cobra.Command, duration time.Duration) {
	addSeedFlag(cmd, &f.seed)
	f.duration = duration
	cmd.Flags().Func("for", fmt.Sprintf("try fresh inputs for this `DURATION` (default %s)", duration), func(value string) (err error) {
		if _, err := strconv.ParseFloat(value, 64); err == nil {
			value += "s"
		}
		if f.duration, err = time.ParseDuration(value); err != nil || f.duration < 0 {
			return errors.New("must be a time such as 500ms, 30s or 5m")
		}
		return nil
	})
	cmd.Flags().BoolVar(&f.save, "save", false, "keep the failing input as a case")
	addJudgeFlags(cmd, &f.options, harness.IsolateAuto)
	addJSONFlag(cmd, &f.json)
}

// keep saves a failure if the user asked, and otherwise gives the command that would.
func (f *huntFlags) keep(cmd *cobra.Command, problem *harness.Problem, save func(*harness.Problem) (string, error)) report.Keeping {
	if f.save {
		name, err := save(problem)
		if err != nil {
			problem.Warn("nothing was saved: " + err.Error())
			return report.Keeping{}
		}
		return report.Keeping{SavedAs: name}
	}
	args := slices.Clone(os.Args[1:])
	if !cmd.Flags().Changed("seed") {
		args = append(args, "--seed", strconv.FormatUint(f.seed, 10))
	}
	return report.Keeping{Command: commandLine(append(args, "--save"))}
}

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
