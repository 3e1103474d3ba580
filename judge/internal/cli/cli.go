// Package cli turns a command line into a call of a command, and the outcome into an exit status.
// It has a file for each command, which declares the flags and hands the results to package report.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/verdict"
)

const repeatedSignalDelay = 100 * time.Millisecond

// An exitStatus is returned as an error by a command that has already said what happened.
type exitStatus int

const (
	exitOK          exitStatus = 0
	exitRejected    exitStatus = 1
	exitBroken      exitStatus = 2
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func statusOf(v verdict.Verdict) exitStatus {
	switch v {
	case verdict.AC:
		return exitOK
	case verdict.JE:
		return exitBroken
	}
	return exitRejected
}

// app is what all commands share. Only one of them runs in a process.
type app struct {
	terminal *report.Terminal
	options  harness.Options // as the flags set them
	casesDir string          // from -d
	json     bool
	// runsUntilStopped means that a signal is the command's normal end.
	runsUntilStopped bool
}

// Main runs the command in os.Args and returns its exit status.
func Main() int {
	proc.Main()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second Ctrl-C does not wait for the clean-up. But `timeout` sends its signal twice in a row, and that counts as one.
	context.AfterFunc(ctx, func() { time.AfterFunc(repeatedSignalDelay, stop) })

	a := &app{terminal: report.NewTerminal(os.Stdout, os.Stderr)}
	a.options.Warn = func(message string) { a.terminal.Warn(message) } // a command may yet replace the terminal
	a.options.Precompiler = &build.Precompiler{}
	err := a.root().ExecuteContext(ctx)
	a.terminal.Status("")
	if ctx.Err() != nil && a.runsUntilStopped {
		a.terminal.Note("stopped")
		return int(exitOK)
	} else if ctx.Err() != nil {
		a.terminal.Note("interrupted")
		return int(exitInterrupted)
	}
	status := a.report(err)
	a.precompile(ctx) // the command's own work is done, so Ctrl-C no longer changes the status
	return int(status)
}

// precompile prepares the headers that the builds so far would have been quicker with.
func (a *app) precompile(ctx context.Context) {
	a.options.Precompiler.Finish(ctx, func(header string) {
		a.terminal.Status("precompiling " + header + ", once, to speed up later builds; Ctrl-C skips it")
	})
	a.terminal.Status("")
}

// report prints err, unless it is only an exit status, and returns the status that it calls for.
func (a *app) report(err error) exitStatus {
	if err == nil {
		return exitOK
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return status
	}
	a.terminal.Error(err)
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		return exitRejected
	}
	return exitBroken
}

func (a *app) root() *cobra.Command {
	var dir string
	root := &cobra.Command{
		Use:   "judge",
		Short: "Judge competitive-programming solutions, down to the failing sub-case",
		Example: `  judge test -s a.cpp -d test                     judge any program on any folder of cases
  judge stress -s a.cpp --oracle slow.py -d test  find an input on which it is wrong
  judge new sum                                   start a problem, and a workspace
  judge add sum 1.in --answer 1.out               give it a case
  judge test sum                                  judge problems/sum/solve.go, or solve.cpp`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			if dir != "" {
				if err := os.Chdir(dir); err != nil {
					return fmt.Errorf("cannot start from %s: %w; -C takes a folder", dir, fspath.Cause(err))
				}
				a.terminal = report.NewTerminal(os.Stdout, os.Stderr) // it shortens paths relative to the current folder
			}
			if a.json {
				a.terminal.Mute()
			}
			return nil
		},
	}
	root.PersistentFlags().StringVarP(&dir, "directory", "C", "", "start from `DIR`, not the current folder")
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		a.testCommand(),
		a.runCommand(),
		a.newCommand(),
		a.addCommand(),
		a.casesCommand(),
		a.hardenCommand(),
		a.verifyCommand(),
		a.gradeCommand(),
		a.workerCommand(),
		a.bundleCommand(),
		a.listCommand(),
		a.importCommand(),
		a.listenCommand(),
		a.formatCommand(),
		a.genCommand(),
		a.stressCommand(),
		a.compareCommand(),
		a.doctorCommand(),
	)
	addBuiltInCommands(root)
	return root
}

// addBuiltInCommands adds cobra's own commands early, to give them the examples that they lack.
func addBuiltInCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  judge help test"
		case "completion":
			cmd.Example = "  judge completion bash --help   how to set it up for bash"
		}
	}
}

// version is the module's version as the go command stamped it from version control.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version + " " + info.GoVersion
	}
	return "(devel)"
}
