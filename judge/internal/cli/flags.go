package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/check"
)

const maxJobs = 1024

// addIsolateFlag adds the flag that every command which starts a program has. isolate is the default that its help names.
func (a *app) addIsolateFlag(cmd *cobra.Command, isolate harness.Isolate) {
	modes := []string{string(harness.IsolateAuto), string(harness.IsolateOn), string(harness.IsolateOff)}
	cmd.Flags().Func("isolate", fmt.Sprintf("isolate programs: `MODE` is auto, on or off (default %s)", isolate), func(value string) error {
		a.options.Isolate = harness.Isolate(value)
		return require(slices.Contains(modes, value), "choose from auto, on, off")
	})
	completeFlag(cmd, "isolate", cobra.FixedCompletions(modes, cobra.ShellCompDirectiveNoFileComp))
}

func (a *app) addRevealFlag(cmd *cobra.Command, usage string) {
	cmd.Flags().BoolVar(&a.options.Reveal, "reveal", false, usage)
}

// addRunFlags adds the flags of every command that runs a program.
func (a *app) addRunFlags(cmd *cobra.Command, isolate harness.Isolate) {
	a.addIsolateFlag(cmd, isolate)
	a.addRevealFlag(cmd, "show the data of hidden cases")
	flags := cmd.Flags()
	flags.FuncP("time-limit", "t", "override the time limit, in CPU `SECONDS`", numberInto(&a.options.Overrides.TimeLimit, workspace.Seconds))
	flags.FuncP("memory-limit", "m", "override the memory limit, in `MIB`", numberInto(&a.options.Overrides.MemoryLimit, workspace.MiB))
}

func (a *app) addJobsFlag(cmd *cobra.Command) {
	cmd.Flags().FuncP("jobs", "j", "run `N` programs at once (default: one for each core)", func(value string) (err error) {
		a.options.Jobs, err = strconv.Atoi(value)
		return require(err == nil && a.options.Jobs >= 1 && a.options.Jobs <= maxJobs, fmt.Sprintf("must be a whole number from 1 to %d", maxJobs))
	})
}

// addJudgeFlags adds the flags of every command that runs a program and checks its output.
func (a *app) addJudgeFlags(cmd *cobra.Command, isolate harness.Isolate) {
	a.addRunFlags(cmd, isolate)
	a.addJobsFlag(cmd)
	flags := cmd.Flags()
	overrides := &a.options.Overrides
	flags.FuncP("tolerance", "e", "accept numbers within this absolute or relative `TOLERANCE`", numberInto(&overrides.Tolerance, workspace.Tolerance))
	flags.Func("check", "override the check: `MODE` is tokens, lines or exact", func(value string) error {
		return overrides.Check.UnmarshalText([]byte(value))
	})
	modes := []string{string(check.Tokens), string(check.Lines), string(check.Exact)}
	completeFlag(cmd, "check", cobra.FixedCompletions(modes, cobra.ShellCompDirectiveNoFileComp))
	flags.BoolFunc("ignore-case", "let letters match in either case", func(value string) error {
		ignore, err := strconv.ParseBool(value)
		overrides.IgnoreCase = &ignore
		return err
	})
}

// numberInto parses a flag's number and stores it in the given unit.
func numberInto[T any](target *T, unit func(float64) (T, error)) func(string) error {
	return func(value string) error {
		number, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return errors.New("must be a number, without a unit")
		}
		*target, err = unit(number)
		return err
	}
}

// textInto stores a flag's text. It refuses an empty one, as from an unset shell variable, which would otherwise act like no flag.
func textInto(target *string) func(string) error {
	return func(value string) error {
		*target = value
		return require(value != "", "must not be empty")
	}
}

// require returns the rule as an error if a flag's value is not valid.
func require(valid bool, rule string) error {
	if !valid {
		return errors.New(rule)
	}
	return nil
}

// addCasesFlag adds -d, with which a command needs no workspace.
func (a *app) addCasesFlag(cmd *cobra.Command) {
	cmd.Flags().FuncP("cases", "d", "take the cases from `DIR`; no PROBLEM or workspace is needed then", textInto(&a.casesDir))
	completeFlag(cmd, "cases", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
}

func (a *app) addDebugFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.options.Debug, "debug", false, "use the program's debug build, under wider limits; in C and C++, undefined behaviour is then RE")
}

func (a *app) addCheckerFlag(cmd *cobra.Command) {
	cmd.Flags().Func("checker", "have this `PROGRAM` judge the output, as checker in problem.toml does", textInto(&a.options.Overrides.Checker))
}

// addProgramFlag adds -s to a command that takes one program.
func addProgramFlag(cmd *cobra.Command) *string {
	program := cmd.Flags().StringP("submission", "s", harness.Ref, "the `PROGRAM`: ref, an entry of solutions/, a file, a folder or git:REV")
	completeFlag(cmd, "submission", completePrograms)
	return program
}

// addSeedFlag defaults to a random seed that is short to type, and that any generator reads as an int.
func addSeedFlag(cmd *cobra.Command) *uint64 {
	seed := rand.Uint64N(1e9)
	cmd.Flags().Func("seed", "make the inputs from seed `N` (default: a new one each time)", func(value string) (err error) {
		seed, err = strconv.ParseUint(value, 10, 64)
		return require(err == nil, "must be a whole number from 0 to 2^64-1")
	})
	return &seed
}

func addWhereFlag(cmd *cobra.Command) *string {
	var where string
	cmd.Flags().Func("where", "keep to inputs that also meet these `CONSTRAINTS`, as in format.txt; repeatable", func(value string) error {
		where = strings.TrimSpace(where + "\n" + value)
		return nil
	})
	return &where
}

func (a *app) addJSONFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.json, "json", false, "print one JSON document, and nothing else, on stdout")
}

// searchFlags are the flags of a command that tries fresh inputs.
type searchFlags struct {
	seed     *uint64
	duration time.Duration
	save     bool
}

// addSearchFlags adds the flags that `judge stress` and `judge compare` share.
func (a *app) addSearchFlags(cmd *cobra.Command, duration time.Duration) *searchFlags {
	cmd.Flags().Func("generator", "have this `PROGRAM` make the inputs, as generator in problem.toml does", textInto(&a.options.Overrides.Generator))
	a.addCheckerFlag(cmd)
	a.addCasesFlag(cmd)
	return a.addFreshInputFlags(cmd, duration, "keep the failing input as a case")
}

func (a *app) addFreshInputFlags(cmd *cobra.Command, duration time.Duration, saveUsage string) *searchFlags {
	f := &searchFlags{seed: addSeedFlag(cmd), duration: duration}
	cmd.Flags().Func("for", fmt.Sprintf("try fresh inputs for this `DURATION` (default %s)", duration), func(value string) (err error) {
		if _, err := strconv.ParseFloat(value, 64); err == nil {
			value += "s"
		}
		f.duration, err = time.ParseDuration(value)
		return require(err == nil && f.duration >= 0, "must be a time such as 500ms, 30s or 5m")
	})
	cmd.Flags().BoolVar(&f.save, "save", false, saveUsage)
	a.addJudgeFlags(cmd, harness.IsolateAuto)
	a.addJSONFlag(cmd)
	return f
}

// saveOrOffer calls save if the user gave --save. If not, and there is something to save, it returns the command that would.
func (f *searchFlags) saveOrOffer(cmd *cobra.Command, savable bool, save func() (name string)) report.Saving {
	switch {
	case f.save:
		return report.Saving{SavedAs: save()}
	case !savable:
		return report.Saving{}
	}
	return report.Saving{Command: f.commandToSave(cmd)}
}

// commandToSave returns the command line that repeats this search, and saves what it finds.
func (f *searchFlags) commandToSave(cmd *cobra.Command) string {
	if cmd.Flags().Changed("seed") {
		return sameCommandWith("--save")
	}
	return sameCommandWith("--seed", strconv.FormatUint(*f.seed, 10), "--save")
}
