package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/report"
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

// list shows the sound problems even when some are broken.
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
	var listings []report.Listing
	var broken []error
	for _, name := range names {
		if entry, err := listing(w, name); err != nil {
			broken = append(broken, err)
		} else {
			listings = append(listings, entry)
		}
	}
	a.terminal.Problems(listings)
	return errors.Join(broken...)
}

func listing(w *workspace.Workspace, name string) (report.Listing, error) {
	problem, err := w.Problem(name)
	if err != nil {
		return report.Listing{}, err
	}
	set, err := problem.Cases()
	entry := report.Listing{Name: name, Title: problem.Title, TimeLimit: problem.TimeLimit, MemoryLimit: problem.MemoryLimit}
	for _, c := range set.Cases {
		if c.Hidden {
			entry.Hidden++
		} else {
			entry.Visible++
		}
	}
	return entry, err
}
