package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/problem/scaffold"
	"cpjudge/judge/internal/problem/workspace"
)

func (a *app) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Start a problem, and a workspace if there is none",
		Example: `  judge new two-sum                            in Go
  judge new two-sum --lang cpp                 in C++
  judge new two-sum --template ~/template.cpp  from your own file`,
		Args:              arguments(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := addStartFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.newProblem(args[0], *flags) }
	return cmd
}

func (a *app) newProblem(name string, flags startFlags) error {
	w, err := workspace.FindOrStart(".")
	if err != nil {
		return err
	}
	start, err := flags.choose(w)
	if err != nil {
		return err
	}
	problem, err := scaffold.Create(w, name, start, nil)
	if err != nil {
		return err
	}
	a.terminal.Say(`made %[2]s

next:
  1. write the solution in %[3]s
  2. add a case:  judge add %[1]s INPUT --answer OUTPUT
     or put 01.in and 01.out in %[4]s
  3. judge it:    judge test %[1]s`,
		name, problem.Dir, problem.Path(start.File()), filepath.Join(problem.CasesDir, "sample"))
	return nil
}
