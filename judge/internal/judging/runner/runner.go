// Package runner runs programs on inputs. Every verdict on a case is decided here.
package runner

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/protocol"
)

// Options configure a Runner.
type Options struct {
	Jobs    int // how many programs may run at once
	Isolate bool
	Hide    []string // paths that no isolated program may read
	// Admit sees the isolation that a program is about to get, and may refuse it. It may be nil.
	Admit func(proc.Support) error
}

// Job is a program and the terms on which it is judged.
type Job struct {
	Program     *build.Program
	TimeLimit   time.Duration // with the language's time factor applied
	MemoryLimit int64
	OutputLimit int64
	Check       check.Rules
	Checker     *build.Program
	Interactor  *build.Program
	CheckerArgs []string
	Protocol    protocol.Protocol
	// Hide adds to Options.Hide for the program. It decides no verdict.
	Hide []string `json:"-"`
}

// Verbatim reports whether inputs and answers are taken byte for byte.
func (j Job) Verbatim() bool { return j.Check.Mode == check.Exact }

// NeedsAnswers reports whether output can be judged only against an expected file.
func (j Job) NeedsAnswers() bool { return j.Checker == nil && j.Interactor == nil }

// Runner shares the machine among its Workers, so that one of them can have it alone.
type Runner struct {
	options Options

	machine sync.RWMutex // read-locked by work that runs beside other work
	active  atomic.Int64
	begun   atomic.Int64
}

// New returns a Runner.
func New(options Options) *Runner {
	options.Jobs = max(1, options.Jobs)
	return &Runner{options: options}
}

// Jobs is how many Workers should be busy at once.
func (r *Runner) Jobs() int { return r.options.Jobs }

// Share runs work, such as a build, unless a time is being measured alone; then
// it waits. It reports whether other work ran at the same time. Calls must not nest.
func (r *Runner) Share(work func()) (crowded bool) {
	r.machine.RLock()
	defer r.machine.RUnlock()
	mine := r.begun.Add(1)
	crowded = r.active.Add(1) > 1
	defer r.active.Add(-1)
	work()
	return crowded || r.begun.Load() != mine
}

func (r *Runner) alone(work func()) {
	r.machine.Lock()
	defer r.machine.Unlock()
	work()
}

// supervise starts a supervisor for program, in a sandbox that adds to the usual one.
func (r *Runner) supervise(program *build.Program, more proc.Sandbox) (*proc.Supervisor, error) {
	var sandbox *proc.Sandbox
	if r.options.Isolate && !program.Trusted {
		sandbox = &proc.Sandbox{Read: program.Read, Write: more.Write, Hide: slices.Concat(r.options.Hide, more.Hide)}
	}
	supervisor, err := proc.Start(sandbox)
	if err != nil || r.options.Admit == nil {
		return supervisor, err
	}
	support := supervisor.Support()
	if sandbox == nil {
		support = proc.Support{Unenforced: support.Unenforced}
	}
	if err := r.options.Admit(support); err != nil {
		supervisor.Close()
		return nil, err
	}
	return supervisor, nil
}
