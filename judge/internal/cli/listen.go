package cli

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/listen"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/report"
)

func (a *app) listenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "listen",
		Short: "Make problems from the Competitive Companion browser extension",
		Example: `  judge listen                     then click the extension's plus on a problem or a contest
  judge listen --lang cpp          start each problem with a solve.cpp
  judge listen --template ~/a.cpp  or with a copy of your own file
  judge listen --port 12345        a custom port from the extension's options`,
		Args:              arguments(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	port := cmd.Flags().Int("port", 0, "listen on port `N`, or on any if 0 (default: 27121, or the extension's next free port)")
	startFlags := addStartFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *port < 0 || *port > math.MaxUint16 {
			return usageError(cmd, fmt.Errorf("--port must be from 0 to %d", math.MaxUint16))
		}
		ports := listen.Ports()
		if cmd.Flags().Changed("port") {
			ports = []int{*port}
		}
		w, err := workspace.FindOrStart(".")
		if err != nil {
			return err
		}
		start, err := startFlags.choose(w)
		if err != nil {
			return err
		}
		listener, err := listen.Listen(ports)
		if err != nil {
			return err
		}
		release := w.Reserve() // so that `judge test --watch` can start before the contest does
		defer release()
		a.terminal.Say("listening on 127.0.0.1:%d; problems go to %s", listener.Port, w.ProblemsDir()+string(filepath.Separator))
		if !slices.Contains(listen.Ports(), listener.Port) {
			a.terminal.Say("add %d to the custom ports in Competitive Companion's options", listener.Port)
		}
		a.terminal.Say("open a problem or a contest in the browser and click Competitive Companion's plus; Ctrl-C stops")

		var contest contestProgress
		return listener.Serve(cmd.Context(), &listen.Receiver{
			Refused: func(err error) { a.terminal.Warn(err.Error()) },
			Received: func(task listen.Task) error {
				place := contest.next(task.Batch)
				stored, err := listen.Store(w, task, start)
				if err == nil {
					a.sayStored(stored, place, a.solveFile(w, stored.Problem, start))
				}
				return err
			},
		})
	}
	return cmd
}

// contestProgress counts the problems of the latest batch.
type contestProgress struct {
	batch    listen.Batch
	received int
}

// next counts a problem, and returns its place in the contest, as in "[2 of 6] ". For a problem sent alone it returns "".
func (c *contestProgress) next(batch listen.Batch) string {
	if batch != c.batch || c.received >= batch.Size {
		*c = contestProgress{batch: batch}
	}
	c.received++
	if batch.Size < 2 {
		return ""
	}
	return fmt.Sprintf("[%d of %d] ", c.received, batch.Size)
}

func (a *app) sayStored(stored listen.Stored, place, solveFile string) {
	p := stored.Problem
	switch {
	case !stored.Existed:
		a.terminal.Say("\n%smade %s: %s, %s", place, p.Dir, report.Count(len(stored.Added), "sample"), report.DescribeSettings(p.Settings))
	case len(stored.Added) == 0:
		a.terminal.Say("\n%s%s is here already; nothing was changed", place, p.Name)
	default:
		a.terminal.Say("\n%s%s is here already; added %s, and changed nothing else", place, p.Name, strings.Join(stored.Added, ", "))
	}
	for _, note := range stored.Notes {
		a.terminal.Say("  note: %s", note)
	}
	a.terminal.Say("  next: write %s, and run: judge test %s --watch", solveFile, p.Name)
}
