package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
)

// searchFlags are the flags that `judge stress` and `judge compare` share.
type searchFlags struct {
	options  harness.Options
	seed     uint64
	duration time.Duration
	save     bool
	json     bool
}

func (a *app) addSearchFlags(cmd *cobra.Command, f *searchFlags, duration time.Duration) {
	addSeedFlag(cmd, &f.seed)
	f.duration = duration
	cmd.Flags().Func("for", fmt.Sprintf("try fresh inputs for this `DURATION` (default %s)", duration), func(value string) (err error) {
		if _, err := strconv.ParseFloat(value, 64); err == nil {
			value += "s"
		}
		f.duration, err = time.ParseDuration(value)
		if err != nil || f.duration < 0 {
			return errors.New("must be a time such as 500ms, 30s or 5m")
		}
		return nil
	})
	cmd.Flags().BoolVar(&f.save, "save", false, "keep the failing input as a case")
	a.addJudgeFlags(cmd, &f.options, harness.IsolateAuto)
	addJSONFlag(cmd, &f.json)
}

// saveOrOffer calls save if the user gave --save. If not, and there is something to save, it returns the command that would.
func (f *searchFlags) saveOrOffer(cmd *cobra.Command, savable bool, save func() (name string, err error)) report.Saving {
	switch {
	case f.save:
		name, err := save()
		if err != nil {
			f.options.Warn("nothing was saved: " + err.Error())
			return report.Saving{}
		}
		return report.Saving{SavedAs: name}
	case !savable:
		return report.Saving{}
	case cmd.Flags().Changed("seed"):
		return report.Saving{Command: sameCommandWith("--save")}
	}
	return report.Saving{Command: sameCommandWith("--seed", strconv.FormatUint(f.seed, 10), "--save")}
}
