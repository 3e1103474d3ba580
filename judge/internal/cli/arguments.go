package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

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

// splitProblem takes PROBLEM off the front of args. Inside a problem's folder it may be
// left out; the name is then "". It counts as left out if the first argument names no
// problem, and there are fewer than the most arguments that the command takes.
func splitProblem(args []string, most int) (name string, rest []string) {
	if len(args) == 0 {
		return "", nil
	}
	if w, err := workspace.Find("."); err == nil && w.Current() != "" && !w.Has(args[0]) && len(args) < most {
		return "", args
	}
	return args[0], args[1:]
}

// sameCommandWith returns the command line that the user gave, with more arguments, quoted so that it can be pasted into a shell.
func sameCommandWith(more ...string) string {
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:=+,@", r)
	}
	words := []string{"judge"}
	for _, arg := range slices.Concat(os.Args[1:], more) {
		if arg == "" || strings.ContainsFunc(arg, needsQuotes) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
