package cli

import (
	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/list"
	"cpjudge/judge/internal/problem/workspace"
)

func (a *app) listCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "list",
		Short:             "List the problems, with their limits and case counts",
		Example:           "  judge list",
		Args:              arguments(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(*cobra.Command, []string) error { return a.list() },
	}
}

// list shows the problems that can be read, even if others cannot.
func (a *app) list() error {
	w, err := workspace.Find(".")
	if err != nil {
		return err
	}
	names, err := w.Names()
	if err != nil {
		return err
	}
	if len(names) == 0 {
		a.terminal.Say("no problems yet; make one with `judge new NAME`")
		return nil
	}
	entries, err := list.Problems(w, names)
	a.terminal.Problems(entries)
	return err
}
