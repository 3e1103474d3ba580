package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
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
