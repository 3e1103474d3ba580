package runner

import (
	"context"
	"fmt"
	"os"
	"time"

	"cpjudge/judge/internal/rules/protocol"
)

// TryToolArgs returns an error if testlib.h keeps the checker or the interactor from working with the job's CheckerArgs.
// That depends on what a tool passes on to testlib.h, so it finds out by calling the tool on empty files.
func (w *Worker) TryToolArgs(ctx context.Context) error {
	for _, r := range []role{w.checkerRole(), w.interactorRole()} {
		if !r.usage.Library || len(w.job.CheckerArgs) == 0 {
			continue
		}
		if err := r.tryArgs(ctx); err != nil {
			return err
		}
	}
	return nil
}

// ArgsError says why testlib.h cannot work with a job's CheckerArgs, and what to do.
type ArgsError struct{ error }

func (r role) tryArgs(ctx context.Context) error {
	const remedy = "to keep them from testlib.h, pass 4 for argc, as in registerTestlibCmd(4, argv), and read them from argv[4] on"
	// A tool may well hang on empty files, but testlib.h refuses its arguments before the tool reads any.
	const patience = time.Second
	files, err := r.writeFiles(Test{}, true)
	if err == nil {
		err = os.WriteFile(files.Output, nil, 0o666)
	}
	if err != nil {
		return err
	}
	call := r.newCall(files)
	call.TimeLimit = patience
	run, err := r.Call(ctx, call)
	switch {
	case protocol.RefusesArgs(run.Stderr):
		return ArgsError{fmt.Errorf("the %s's testlib.h refuses checker_args: it takes only one extra argument, the name of a report file\n%s", r.name, remedy)}
	case protocol.WroteReport(run.Stderr) && r.usage.GivesPartial:
		return ArgsError{fmt.Errorf("the %s's testlib.h takes checker_args for the name of a report file, and a partial score would then look like a pass\n%s", r.name, remedy)}
	}
	return err
}
