package cli

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// arguments accepts from least to most arguments, and shows the usage otherwise.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usageError(cmd, fmt.Errorf("too few arguments for `judge %s`", cmd.Use))
		case len(args) > most:
			return usageError(cmd, fmt.Errorf("too many arguments for `judge %s`", cmd.Use))
		}
		return nil
	}
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// argumentOr returns args[i], or fallback if the user left it out.
func argumentOr(args []string, i int, fallback string) string {
	if i < len(args) {
		return args[i]
	}
	return fallback
}

// splitProblem takes PROBLEM off the front of args. Inside a problem's folder, and with -d, it may be
// left out; the name is then "". It counts as left out if the first argument names no
// problem, and there are fewer than the most arguments that the command takes.
func (a *app) splitProblem(args []string, most int) (name string, rest []string) {
	if len(args) == 0 {
		return "", nil
	}
	w, err := workspace.Find(".")
	optional := a.casesDir != "" || err == nil && w.Current() != ""
	if optional && len(args) < most && (err != nil || !a.namesProblem(w, args[0])) {
		return "", args
	}
	return args[0], args[1:]
}

// namesProblem reports whether an argument is PROBLEM, where that may be left out. The start of a name
// counts only if it is nothing else that the argument could be: a file, a program or a case.
func (a *app) namesProblem(w *workspace.Workspace, arg string) bool {
	if w.Has(arg) {
		return true
	}
	names, _ := w.Names() // opening the problem reports the error
	if _, err := os.Lstat(arg); err == nil || arg == harness.Ref || arg == casefile.Stdin || len(workspace.Fitting(arg, names)) == 0 {
		return false
	}
	h, implied, err := harness.Find(workspace.Query{Single: true, CasesDir: a.casesDir}, harness.Options{})
	if err != nil {
		return false
	}
	solutions, solutionsErr := implied[0].Solutions(h.Languages)
	set, casesErr := implied[0].Cases()
	return solutionsErr == nil && casesErr == nil &&
		!slices.ContainsFunc(solutions, func(s workspace.Solution) bool { return s.Name == arg }) &&
		!slices.ContainsFunc(set.Cases, func(c casefile.Case) bool { return path.Base(c.Name) == arg })
}

// openProblem opens the problem of a command that has -d: the one named, else the current one, else the folder of cases.
func (a *app) openProblem(name string) (*harness.Problem, error) {
	problem, err := harness.OpenOne(name, a.casesDir, a.options)
	return problem, a.suggestCasesFlag(err)
}

// suggestCasesFlag adds to the error for a missing workspace that this command can do without one.
func (a *app) suggestCasesFlag(err error) error {
	switch {
	case !errors.Is(err, workspace.ErrNotFound):
		return err
	case a.casesDir != "":
		return errors.New("there is no workspace here, so with -d leave PROBLEM out; a file goes after its flag, as in -s a.cpp")
	}
	return fmt.Errorf("%w, or name a folder of cases with -d", err)
}

// sameCommandWith returns the command line that the user gave, with more flags.
func sameCommandWith(flags ...string) string {
	args := os.Args[1:]
	end := slices.Index(append(slices.Clone(args), "--"), "--") // nothing after -- is a flag
	return text.ShellCommand(slices.Concat([]string{"judge"}, args[:end], flags, args[end:]))
}
