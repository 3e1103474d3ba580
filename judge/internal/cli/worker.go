package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/worker"
	"cpjudge/judge/internal/judging/queue"
	"cpjudge/judge/internal/report"
)

func (a *app) workerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Judge for `judge grade --nats` on other machines, until stopped",
		Example: `  judge worker --nats nats://hub:4222
  judge worker --nats tls://hub:4222 --creds worker.creds -j 4 --name lab-1`,
		Args:              arguments(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	server := addServerFlags(cmd, "take requests from the NATS server at `URL`")
	var name string
	cmd.Flags().Func("name", "appear in reports as `NAME` (default: the host's name and the process's id)", textInto(&name))
	cmd.Flags().Func("languages", "take the languages from `FILE`, which is like problems/languages.toml", textInto(&a.options.LanguagesFile))
	a.addJobsFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if server.URL == "" {
			return usageError(cmd, errors.New("give --nats the URL of the server"))
		}
		a.options.Precompiler.AtOnce, a.runsUntilStopped = true, true
		return worker.Serve(cmd.Context(), a.options, worker.Options{
			Server: *server, Name: name, Version: version(), Log: a.terminal, Judged: a.terminal.WorkerJudged,
			Ready: func(name string, jobs int) {
				a.terminal.Note("worker %s is ready at %s, with %s; Ctrl-C stops it", name, server, report.Count(jobs, "job"))
			},
		})
	}
	return cmd
}

// addServerFlags adds the flags that `judge grade` and `judge worker` share.
func addServerFlags(cmd *cobra.Command, usage string) *queue.Server {
	var server queue.Server
	cmd.Flags().Func("nats", usage, textInto(&server.URL))
	completeFlag(cmd, "nats", cobra.NoFileCompletions)
	cmd.Flags().Func("creds", "log in to the server with the NATS credentials in `FILE`", textInto(&server.Creds))
	return &server
}

// checkGradeServer finds the flags of `judge grade` that have no meaning with a server, or without one.
func (a *app) checkGradeServer(cmd *cobra.Command, server queue.Server) error {
	if server.URL == "" && server.Creds != "" {
		return usageError(cmd, errors.New("--creds needs --nats"))
	}
	for _, flag := range []string{"jobs", "isolate"} {
		if server.URL != "" && cmd.Flags().Changed(flag) {
			a.terminal.Warn("--" + flag + " changes nothing with --nats, since each worker isolates programs and has its own -j")
		}
	}
	return nil
}
