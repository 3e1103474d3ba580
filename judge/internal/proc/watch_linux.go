package proc

import (
	"cmp"
	"errors"
	"math"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// Samples come further apart for a tree that is costly to measure.
	minTick = 5 * time.Millisecond
	maxTick = 25 * time.Millisecond
	// However long a program was kept waiting, it ends at this many times its
	// wall limit, plus the grace.
	ceilingFactor = 10
	ceilingGrace  = 5 * time.Second
)

// watch is the supervisor's side of one run.
type watch struct {
	*server
	limits     Limits
	judgeReads bool // stdout, and so counts it
	// pipes are those of stdout and stderr that the judge reads.
	pipes    []int
	started  time.Time
	wall     time.Duration
	stalled  time.Duration // spent with one of pipes full
	stopped  bool
	exceeded Limit
}

// run runs one program. Most end before the first sample and leave nothing
// behind; the others are slow, and need a thread that is not confined.
func (s *server) run(req *request, files []int) (rep report, slow bool) {
	defer closeAll(files...)
	w := watch{server: s, limits: req.limits, judgeReads: req.judgeReads, started: time.Now()}
	pid, err := s.spawner.start(req, files)
	if err != nil {
		return report{failure: err.Error()}, true
	}
	defer closeAll(s.spawner.pidfd)
	if w.pipes = files[1:2]; req.judgeReads {
		w.pipes = files[:2]
	}
	s.tree.Reset(pid)
	if empty := w.pause(minTick); empty && s.scratch.Untouched() {
		return report{outcome: w.outcome()}, false
	}
	return w.followElsewhere(), true
}

// followElsewhere takes a copy, so that a quick run's watch stays off the heap.
func (w watch) followElsewhere() (rep report) {
	elsewhere(func() {
		w.follow()
		err := w.tree.Kill()
		if w.overDisk() {
			w.exceeded = cmp.Or(w.exceeded, DiskLimit)
		}
		rep = report{outcome: w.outcome(), failure: errorText(errors.Join(err, w.tidy()))}
	})
	return rep
}

// pause waits until the first process ends, the judge says stop or goes away,
// or tick passes. It reports whether the whole tree is gone.
func (w *watch) pause(tick time.Duration) (empty bool) {
	fds := [...]unix.PollFd{readable(w.spawner.pidfd), readable(w.channel.fd)}
	awaitBriefly(tick, fds[:])
	w.stopped = fds[1].Revents != 0
	// The clock is read first, so that a tree found running ran at least so long.
	w.wall = time.Since(w.started)
	return w.tree.Reap()
}

// follow samples the tree until its run is over.
func (w *watch) follow() {
	for !w.tree.Exited && !w.stopped {
		began := time.Now()
		if w.exceeded = w.sample(); w.exceeded != "" {
			return
		}
		before := w.wall
		w.pause(min(max(10*time.Since(began), minTick), maxTick))
		if w.blocked() {
			w.stalled += w.wall - before
		}
	}
}

func (w *watch) sample() Limit {
	threads := math.MaxInt
	if w.isolated {
		threads = maxThreads()
	}
	if w.tree.Sample(threads); w.tree.Threads > threads {
		return ProcessLimit
	}
	if broken := w.limits.broken(Outcome{CPU: w.tree.CPU, Memory: w.tree.Memory}); broken != "" {
		return broken
	}
	if w.overDisk() {
		return DiskLimit
	}
	if !w.judgeReads && w.limits.Output > 0 && w.tree.Written() > w.limits.Output {
		return OutputLimit
	}
	if limit := w.limits.Wall; limit > 0 {
		if w.wall-w.tree.Queued-w.stalled > limit || (w.wall-ceilingGrace)/ceilingFactor > limit {
			return WallLimit
		}
	}
	return ""
}

// blocked reports whether the judge is behind with reading the output.
func (w *watch) blocked() bool {
	for _, fd := range w.pipes {
		room := [...]unix.PollFd{{Fd: int32(fd), Events: unix.POLLOUT}}
		if !awaitBriefly(0, room[:]) {
			return true
		}
	}
	return false
}

func (w *watch) overDisk() bool {
	return w.isolated && w.scratch.Usage(w.tree.OpenFiles) > w.limits.disk()
}

func (w *watch) tidy() error {
	if w.scratch.Untouched() {
		return nil
	}
	return w.scratch.Reset()
}

func (w *watch) outcome() Outcome {
	o := Outcome{CPU: w.tree.CPU, Wall: w.wall, Memory: w.tree.Memory}
	o.ExitCode, o.Signal = ending(syscall.WaitStatus(w.tree.Status))
	o.Exceeded = cmp.Or(w.exceeded, w.limits.broken(o))
	if w.isolated && o.Signal == "SIGXFSZ" {
		o.Exceeded = cmp.Or(o.Exceeded, DiskLimit)
	}
	return o
}
