package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"cpjudge/judge/internal/command/watch"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/verdict"
)

// watchSession is what `judge test --watch` remembers from one save to the next.
type watchSession struct {
	*testCommand
	backlog watch.Backlog
	latest  map[string][]verdict.Run // by problem, so that a report also has those that were not judged again
	begun   bool
}

// judgeOnEachSave is --watch. It returns an error only for a mistake that no save could mend.
func (t *testCommand) judgeOnEachSave(ctx context.Context) error {
	if t.json {
		return errors.New("--json prints one document, and --watch never ends; leave one of them out")
	}
	selection, err := t.request.Problems.Find()
	if err != nil && !errors.Is(err, workspace.ErrNoProblems) {
		return t.suggestCasesFlag(err)
	}
	// The names are written out in full, since a problem that is added later may have the same start.
	for i := range t.request.Problems.Names {
		t.request.Problems.Names[i] = selection.Problems[i].Name
	}
	r := t.request
	subject := watch.Subject{Problems: r.Problems, Programs: r.Programs, Command: r.Command, Overrides: r.Options.Overrides, Saving: r.Plan.Save}
	s := &watchSession{testCommand: t, latest: map[string][]verdict.Run{}}
	watch.Repeat(ctx, watch.Job{
		Inputs: func() watch.Inputs { return subject.Inputs(ctx) },
		Run: func(ctx context.Context, change watch.Change) {
			s.round(ctx, change)
			t.precompile(ctx)
		},
		Idle: func() {
			t.terminal.Note("\nwaiting for a change to the program, its cases or its settings; Ctrl-C stops")
		},
	})
	return ctx.Err()
}

// round shows what a change has done.
func (s *watchSession) round(ctx context.Context, change watch.Change) {
	s.backlog.Add(change.Affected)
	s.backlog.Keep(change.All)
	_, err := s.request.Problems.Find()
	if !s.begun || !s.backlog.Empty() || err != nil { // otherwise the last verdict stays on the screen
		s.terminal.Changed(change.Files)
	}
	s.begun = true
	if errors.Is(err, workspace.ErrNoProblems) {
		s.terminal.Note("no problems yet; `judge listen` and `judge new` make them")
		return
	} else if err != nil {
		s.terminal.Error(err)
		return
	}
	if len(change.Unstarted) > 0 {
		s.terminal.Note("not started, so judged once you save: %s", strings.Join(change.Unstarted, ", "))
	}
	s.judgeBacklog(ctx, change)
}

// judgeBacklog judges each problem apart, so that a mistake in one does not hold up the others.
func (s *watchSession) judgeBacklog(ctx context.Context, change watch.Change) {
	var runs []verdict.Run
	var said []string // the errors, since a broken file that the problems share gives each the same
	problems := 0
	s.backlog.Work(ctx, func(name string) {
		if len(runs) > 0 || problems == 0 && len(change.Unstarted) > 0 {
			s.terminal.Say("")
		}
		one := *s.testCommand
		one.reports = &reports{json: &s.json} // the files are written at the end, for all problems
		if len(change.All) > 1 {
			one.request.Problems.Names = []string{name}
		}
		err := one.judgeOnce(ctx)
		s.terminal.Status("")
		if ctx.Err() != nil {
			return
		}
		s.latest[name], runs, problems = one.runs, append(runs, one.runs...), problems+1
		if err != nil && !slices.Contains(said, err.Error()) {
			said = append(said, err.Error())
			_ = s.report(err) // only Ctrl-C decides the exit status
		}
	})
	if ctx.Err() != nil || len(runs) == 0 {
		return
	}
	if problems > 1 {
		s.terminal.Totals(runs)
	}
	s.writeReports(change.All)
}

func (s *watchSession) writeReports(problems []string) {
	var runs []verdict.Run
	for _, name := range problems {
		runs = append(runs, s.latest[name]...)
	}
	_ = s.report(s.reports.write(report.Results{Runs: runs}, statusOfAll(runs)))
}
