package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/scaffold"
	"cpjudge/judge/internal/problem/workspace"
)

func completeFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, complete)) // fails only for a flag that does not exist
}

// completionWorkspace honours -C itself, since no command's hooks run during completion.
func completionWorkspace(cmd *cobra.Command) (*workspace.Workspace, error) {
	return workspace.Find(cmp.Or(cmd.Flag("directory").Value.String(), "."))
}

// completeProblems offers the problems not yet named.
func completeProblems(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if w, err := completionWorkspace(cmd); err == nil {
		names, _ = w.Names() // a completion has no way to show an error
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return !strings.HasPrefix(name, prefix) || slices.Contains(args, name)
	}), cobra.ShellCompDirectiveNoFileComp
}

// completeProblem offers a problem as the first argument, and files after it.
func completeProblem(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return completeProblems(cmd, args, prefix)
}

// completeProblemOrFile is completeProblem for a command whose next argument is a file. With -d, that may come first.
func completeProblemOrFile(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	if cmd.Flags().Changed("cases") {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return completeProblem(cmd, args, prefix)
}

// completePrograms offers the problem's solutions, and files when none fits.
func completePrograms(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	names := append(solutionNames(cmd, args), harness.Ref)
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) }), cobra.ShellCompDirectiveDefault
}

// completeLanguages offers the built-in languages, and those of the workspace if there is one.
func completeLanguages(cmd *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
	languages := language.Builtin()
	if w, err := completionWorkspace(cmd); err == nil {
		own, _ := language.Load(w.LanguagesFile()) // a completion has no way to show an error
		languages = cmp.Or(own, languages)
	}
	return slices.DeleteFunc(scaffold.LanguageNames(languages), func(name string) bool {
		return !strings.HasPrefix(name, prefix)
	}), cobra.ShellCompDirectiveNoFileComp
}

func solutionNames(cmd *cobra.Command, args []string) []string {
	w, err := completionWorkspace(cmd)
	if err != nil {
		return nil
	}
	problem, err := w.Problem(argumentOr(args, 0, w.Current()))
	if err != nil {
		return nil
	}
	languages, err := language.Load(w.LanguagesFile())
	if err != nil {
		return nil
	}
	solutions, _ := problem.Solutions(languages)
	var names []string
	for _, solution := range solutions {
		names = append(names, solution.Name)
	}
	return names
}
