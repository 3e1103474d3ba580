// Package runner runs programs on inputs. Every verdict on a case is decided here.
//
// A Job is a built program with its limits and its way of checking. A Worker runs one
// Job on one Test at a time. The Runner makes Workers, and sees to it that a time near
// the limit can be measured with nothing else running.
package runner

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"cpjudge/judge/internal/base/memo"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/proc"
)

// Options configure a Runner.
type Options struct {
	Jobs    int // how many programs may run at once
	Isolate bool
	Hide    []string // paths that no isolated program may read
	// CheckSupport is shown the isolation that a program is about to get, and may refuse it. It may be nil.
	CheckSupport func(proc.Support) error
}

// Runner shares the machine among its Workers, so that one of them can have it alone.
type Runner struct {
	options Options
	trials  memo.Map[trialKey, trialResult]
	offers  chan func() // the work that batches offer to calls of Help

	machine sync.RWMutex // held for reading by Share, and for writing by alone
	active  atomic.Int64 // calls of Share in progress
	begun   atomic.Int64 // calls of Share so far
}

// New returns a Runner.
func New(options Options) *Runner {
	options.Jobs = max(1, options.Jobs)
	return &Runner{options: options, offers: make(chan func())}
}

// Jobs is how many Workers should be busy at once.
func (r *Runner) Jobs() int { return r.options.Jobs }

// Each calls work with every index below n, in order, with as many calls at once as r has jobs.
func (r *Runner) Each(n int, work func(index int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, r.Jobs()) {
		workers.Go(func() {
			for i := next.Add(1); i <= int64(n); i = next.Add(1) {
				work(int(i - 1))
			}
		})
	}
	workers.Wait()
}

// Share runs work, such as a build, beside other work. If a time is being measured alone,
// it first waits for that. It reports whether other work really overlapped. Calls must not nest.
func (r *Runner) Share(work func()) (overlapped bool) {
	r.machine.RLock()
	defer r.machine.RUnlock()
	mine := r.begun.Add(1)
	overlapped = r.active.Add(1) > 1
	defer r.active.Add(-1)
	work()
	return overlapped || r.begun.Load() != mine
}

// alone runs work once all shared work has ended, and holds back any more.
func (r *Runner) alone(work func()) {
	r.machine.Lock()
	defer r.machine.Unlock()
	work()
}

// A sandbox runs one program any number of times, under a supervisor that it starts when it is first needed.
type sandbox struct {
	runner      *Runner
	program     *build.Program
	write, hide []string // more paths that the program may write, and may not read
	supervisor  *proc.Supervisor
	isolation   proc.Isolation // "" until the program has been started
}

// run runs the program once.
func (s *sandbox) run(ctx context.Context, command proc.Command) (proc.Outcome, error) {
	if s.supervisor == nil {
		if err := s.start(); err != nil {
			s.close()
			return proc.Outcome{}, err
		}
		s.isolation = s.supervisor.Support().Level
	}
	outcome, err := s.supervisor.Run(ctx, command)
	if err != nil && ctx.Err() == nil {
		s.close() // the next run then gets a fresh supervisor
	}
	return outcome, err
}

func (s *sandbox) start() (err error) {
	options := s.runner.options
	var paths *proc.Sandbox
	if options.Isolate && !s.program.NeverIsolated {
		paths = &proc.Sandbox{Read: s.program.Read, Write: s.write, Hide: slices.Concat(options.Hide, s.hide)}
	}
	s.supervisor, err = proc.Start(paths)
	if err != nil || options.CheckSupport == nil {
		return err
	}
	support := s.supervisor.Support()
	if paths == nil {
		support = proc.Support{Unenforced: support.Unenforced} // no isolation was asked for, so none is missing
	}
	return options.CheckSupport(support)
}

func (s *sandbox) close() {
	if s.supervisor != nil {
		s.supervisor.Close()
		s.supervisor = nil
	}
}
