// Package worker judges the requests of other machines' `judge grade --nats`.
package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/queue"
	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	cacheFolder  = "requests"
	maxCacheSize = 2 << 30
)

// Options say where a worker gets its requests, and what it calls itself.
type Options struct {
	Server  queue.Server
	Name    string // "" means the host's name and the process's id
	Version string // of this binary
	Log     queue.Log
	// Ready is called once the worker has reached the server.
	Ready func(name string, jobs int)
	// Judged is told of each result. It must be safe for concurrent use.
	Judged func(verdict.Run)
}

// worker implements queue.Worker.
type worker struct {
	harness   *harness.Harness
	cache     *request.Cache
	languages *languages
	machine   queue.Machine // without its languages
	judged    func(verdict.Run)
}

// Serve judges requests until ctx ends. They are other people's code, so it refuses to start without isolation.
func Serve(ctx context.Context, judging harness.Options, options Options) error {
	if support := proc.Probe(); support.Level == proc.None {
		return fmt.Errorf("this machine cannot isolate programs, so it cannot be a worker. %s", strings.Join(support.Missing, " "))
	}
	judging.Isolate = harness.IsolateOn
	if options.Server.Creds != "" {
		judging.Hide = []string{options.Server.Creds}
	}
	h, err := harness.New(nil, judging)
	if err != nil {
		return err
	}
	if err := h.MakeCache(); err != nil {
		return err
	}
	cache, err := request.OpenCache(filepath.Join(h.CacheDir, cacheFolder), maxCacheSize)
	if err != nil {
		return err
	}
	w := &worker{harness: h, cache: cache, languages: newLanguages(ctx, h), judged: options.Judged}
	defer w.languages.wait()
	w.machine = queue.Machine{Name: options.Name, Judge: options.Version, Isolation: string(h.Isolation()), Probe: timeProbe()}
	if w.machine.Name == "" {
		host, _ := os.Hostname() // the id alone will do
		w.machine.Name = fmt.Sprintf("%s-%d", host, os.Getpid())
	}

	conn, err := queue.Connect(ctx, options.Server, "judge worker "+w.machine.Name, options.Log)
	if err != nil {
		return err
	}
	defer conn.Close()
	options.Ready(w.machine.Name, h.Runner.Jobs())
	return conn.Serve(ctx, h.Runner.Jobs(), w)
}

// Machine implements queue.Worker.
func (w *worker) Machine(languages []string, tried func()) queue.Machine {
	w.languages.startTrying(languages, tried)
	m := w.machine
	m.Toolchains, m.Lacks = w.languages.known()
	return m
}

// Judge implements queue.Worker.
func (w *worker) Judge(ctx context.Context, d *queue.Delivery) (queue.Result, error) {
	r := d.Request
	files, err := w.cache.Hold(ctx, r, d.Fetch)
	if err != nil {
		return queue.Result{}, err
	}
	defer files.Release()

	journal := &knownResults{delivery: d}
	host := request.Host{Harness: w.harness, Store: files, Hooks: harness.Hooks{Journal: journal.open}}
	run := host.Judge(ctx, r)
	if err := cmp.Or(ctx.Err(), files.CheckIntact()); err != nil {
		return queue.Result{}, err
	}
	if run.Verdict == verdict.JE {
		// If it is this machine that has broken, another worker can still give a mark.
		if err := cmp.Or(fullDisk(run), w.languages.tryNow(r.Languages())); err != nil {
			return queue.Result{}, err
		}
	}
	w.judged(run)
	return queue.Result{Run: run, By: w.Machine(nil, nil).For(r.Languages())}, nil
}

// fullDisk returns the cause of a run's JE, if that is a lack of room. A trial program may still fit, so it would not show that.
func fullDisk(run verdict.Run) error {
	causes := []string{run.Message}
	for _, c := range run.Cases {
		if c.Verdict == verdict.JE {
			causes = append(causes, c.Reason)
		}
	}
	for _, cause := range causes {
		if strings.Contains(cause, syscall.ENOSPC.Error()) || strings.Contains(cause, syscall.EDQUOT.Error()) {
			return errors.New(cause)
		}
	}
	return nil
}

// knownResults is a harness.Journal that has what the grader sent along. It keeps nothing, but each result shows progress.
type knownResults struct {
	delivery *queue.Delivery
	byName   map[string]verdict.Case
	running  time.Duration // the longest that programs may run between two results
}

func (k *knownResults) open(job runner.Job) harness.Journal {
	// A case may be timed twice, and after the last its failure is traced, which takes some dozens of runs.
	const maxRuns = 100
	k.running = maxRuns * (runner.ClockFor(job.TimeLimit).Wall + job.ToolTimeLimit())
	k.delivery.Progress(k.running)
	k.byName = map[string]verdict.Case{}
	for i, c := range k.delivery.Request.Cases {
		if result, ok := k.delivery.Known[i]; ok {
			k.byName[string(c.Name)] = result
		}
	}
	return k
}

func (k *knownResults) Get(c casefile.Case) (verdict.Case, bool) {
	result, ok := k.byName[c.Name]
	result.Name, result.Hidden, result.Group = c.Name, c.Hidden, c.Group
	return result, ok
}

func (k *knownResults) Put(verdict.Case) { k.delivery.Progress(k.running) }
