package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
)

func (a *app) genCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gen PROBLEM",
		Short: "Print a fresh input",
		Example: `  judge gen sum --seed 7               the same bytes every time
  judge gen sum --where "N <= 5"       a small input
  judge gen sum --group small          an input for that group
  judge gen -d test                    an input like the cases in a folder
  judge gen sum --max | judge run sum  how long does the largest take?`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
	}
	seed, where := addSeedFlag(cmd), addWhereFlag(cmd)
	maximal := cmd.Flags().Bool("max", false, "fill the limits")
	var group string
	cmd.Flags().Func("group", "keep to inputs that are valid in the group `NAME`", textInto(&group))
	completeFlag(cmd, "group", completeGroups)
	a.addCasesFlag(cmd)
	a.addIsolateFlag(cmd, harness.IsolateAuto)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.options.Unchecked = true
		problem, err := a.openProblem(argumentOr(args, 0, ""))
		if err != nil {
			return err
		}
		if err := inputs.CheckGroup(problem, group); err != nil {
			return err
		}
		source, err := inputs.NewSource(cmd.Context(), problem, inputs.Scope{Group: group, Where: *where, Maximal: *maximal})
		if err != nil {
			return err
		}
		defer source.Close()
		a.terminal.UsingDraft(source.Draft)
		input, err := source.DrawWithRetry(cmd.Context(), gen.Request{Seed: *seed, Max: *maximal})
		if err != nil {
			return err
		}
		if !cmd.Flags().Changed("seed") {
			a.terminal.Note("seed %d", *seed)
		}
		if *maximal {
			source.WarnIfShort(input)
		}
		_, err = os.Stdout.Write(input.Text)
		return err
	}
	return cmd
}

// completeGroups offers the groups of the problem. A completion has no way to show an error.
func completeGroups(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	const noFiles = cobra.ShellCompDirectiveNoFileComp
	w, err := completionWorkspace(cmd)
	if err != nil {
		return nil, noFiles
	}
	stored, err := w.Problem(argumentOr(args, 0, w.Current()))
	if err != nil {
		return nil, noFiles
	}
	h, err := harness.New(w, harness.Options{})
	if err != nil {
		return nil, noFiles
	}
	problem, err := h.Open(stored)
	if err != nil {
		return nil, noFiles
	}
	return slices.DeleteFunc(inputs.KnownGroups(problem), func(name string) bool { return !strings.HasPrefix(name, prefix) }), noFiles
}
