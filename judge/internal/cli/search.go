package cli

import (
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
)

// searchFlags are the flags that `judge stress` and `judge compare` share.
type searchFlags struct {
	seed     *uint64
	duration time.Duration
	save     bool
}

func (a *app) addSearchFlags(cmd *cobra.Command, duration time.Duration) *searchFlags {
	f := &searchFlags{seed: addSeedFlag(cmd), duration: duration}
	cmd.Flags().Func("for", fmt.Sprintf("try fresh inputs for this `DURATION` (default %s)", duration), func(value string) (err error) {
		if _, err := strconv.ParseFloat(value, 64); err == nil {
			value += "s"
		}
		f.duration, err = time.ParseDuration(value)
		return require(err == nil && f.duration >= 0, "must be a time such as 500ms, 30s or 5m")
	})
	cmd.Flags().BoolVar(&f.save, "save", false, "keep the failing input as a case")
	a.addJudgeFlags(cmd, harness.IsolateAuto)
	a.addJSONFlag(cmd)
	return f
}

// saveOrOffer calls save if the user gave --save. If not, and there is something to save, it returns the command that would.
func (a *app) saveOrOffer(cmd *cobra.Command, f *searchFlags, savable bool, save func() (name string, err error)) report.Saving {
	switch {
	case f.save:
		name, err := save()
		if err != nil {
			a.warn("nothing was saved: " + err.Error())
			return report.Saving{}
		}
		return report.Saving{SavedAs: name}
	case !savable:
		return report.Saving{}
	case cmd.Flags().Changed("seed"):
		return report.Saving{Command: sameCommandWith("--save")}
	}
	return report.Saving{Command: sameCommandWith("--seed", strconv.FormatUint(*f.seed, 10), "--save")}
}
