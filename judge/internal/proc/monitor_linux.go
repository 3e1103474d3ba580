package proc

import (
	"cmp"
	"errors"
	"math"
	"os"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// The pause between two samples is within these bounds. It is at least ten times as long as
	// a sample takes, and longer while the program is far from its limits.
	minSampleInterval = 5 * time.Millisecond
	maxSampleInterval = 25 * time.Millisecond
	// fillRate is about the most bytes of new memory that a program fills in a millisecond.
	fillRate = 4 << 20
	// Time spent waiting for a CPU or for the judge does not count toward the wall limit. But on the clock, no program
	// runs longer than hardWallFactor times that limit, plus hardWallExtra.
	hardWallFactor = 10
	hardWallExtra  = 5 * time.Second
)

// monitor is the supervisor's side of one run.
type monitor struct {
	*server
	limits          Limits
	named           NamedFiles
	judgeReads      bool  // the judge reads stdout, and enforces the output limit itself
	pipes           []int // the output pipes that the judge reads
	started         time.Time
	wall            time.Duration
	blockedOnOutput time.Duration // the part of wall during which one of pipes was full
	stopped         bool          // the judge has asked to stop, or has gone
	exceeded        Limit
}

// run runs one program, from the confined thread. Most programs end before the first sample and leave no process or
// file. Any other run is called slow, and is finished on a thread that is free to read /proc and to clean up.
func (s *server) run(req *runRequest, files []int) (reply runReply, slow bool) {
	files, err := s.prepareRun(req, files)
	m := monitor{server: s, limits: req.limits, named: req.named, judgeReads: req.judgeReads, started: time.Now()}
	var pid int
	if err == nil {
		pid, err = s.spawner.start(req, files)
	}
	if err != nil {
		closeAll(files...)
		onOtherGoroutine(func() { err = errors.Join(err, s.emptyScratch()) })
		return runReply{err: err}, true
	}
	defer closeAll(s.spawner.pidfd)
	m.pipes = files[:2]
	if !req.judgeReads {
		closeAll(files[0]) // so that the reader of stdout sees its end when the program closes it
		m.pipes, files = files[1:2], files[1:]
	}
	defer closeAll(files...)
	s.tree.Reset(pid)
	if empty := m.pause(minSampleInterval); empty && s.scratch.Untouched() && m.named.Output == "" {
		return runReply{outcome: m.outcome()}, false
	}
	return m.finishUnconfined(), true
}

// prepareRun sets the limits and makes any input file, before the clock starts. It returns the files that are still open.
func (s *server) prepareRun(req *runRequest, files []int) ([]int, error) {
	if len(files) < req.files {
		return files, os.NewSyscallError("recvmsg", unix.EMFILE)
	}
	// The limit on the size of a file holds for the supervisor too, so it must be set first.
	if err := s.spawner.applyLimits(req.limits); err != nil || req.named.Input == "" {
		return files, err
	}
	return s.moveStdinToFile(req.named, files)
}

func (s *server) emptyScratch() error {
	if s.scratch.Untouched() {
		return nil
	}
	return s.scratch.Reset()
}

// finishUnconfined samples the program until the run is over, kills what is left and empties the scratch folder.
// The receiver is a copy, so that only a slow run allocates its monitor on the heap.
func (m monitor) finishUnconfined() (reply runReply) {
	onOtherGoroutine(func() {
		m.sampleUntilOver()
		err := m.tree.Kill()
		if m.overDisk() {
			m.exceeded = cmp.Or(m.exceeded, DiskLimit)
		}
		var left FileKind
		if err == nil && m.named.Output != "" {
			reply.outputFile, left, err = m.takeOutputFile()
		}
		reply.outcome, reply.err = m.outcome(), errors.Join(err, m.emptyScratch())
		reply.outcome.OutputFile = left
	})
	return reply
}

// pause waits until the first process ends, the judge asks to stop or goes away, or the timeout passes. It reports
// whether all processes of the program are gone.
func (m *monitor) pause(timeout time.Duration) (empty bool) {
	fds := [...]unix.PollFd{readable(m.spawner.pidfd), readable(m.channel.fd)}
	pollFor(timeout, fds[:])
	m.stopped = fds[1].Revents != 0
	// Read the clock first: if Reap then finds the program running, it has run for at least that long.
	m.wall = time.Since(m.started)
	return m.tree.Reap()
}

// sampleUntilOver returns when the first process has ended, the judge has asked to stop, or a limit is exceeded.
func (m *monitor) sampleUntilOver() {
	for !m.tree.Exited && !m.stopped {
		began := time.Now()
		m.exceeded = m.sample()
		if m.exceeded != "" {
			return
		}
		before := m.wall
		m.pause(min(max(10*time.Since(began), m.leeway(), minSampleInterval), maxSampleInterval))
		if m.outputPipeFull() {
			m.blockedOnOutput += m.wall - before
		}
	}
}

// leeway is how long the next sample can wait, since the program could reach no limit on time or memory sooner.
// Sampling as often as possible would take a tenth of a core from the other programs.
func (m *monitor) leeway() time.Duration {
	leeway := maxSampleInterval
	switch {
	case m.limits.Coarse:
		return leeway
	case m.tree.Processes() > 1 && !m.tree.Asleep:
		return 0 // the kernel records the peak memory of each, but only a sample sees their sum
	}
	if m.limits.CPU > 0 {
		leeway = min(leeway, (m.limits.CPU-m.tree.CPU)/time.Duration(max(1, m.tree.Threads)))
	}
	if m.limits.Wall > 0 {
		leeway = min(leeway, m.limits.Wall-m.countedWall())
	}
	if m.limits.Memory > 0 {
		rate := fillRate * int64(max(1, m.tree.Processes()))
		leeway = min(leeway, time.Duration((m.limits.Memory-m.tree.Memory)/rate)*time.Millisecond)
	}
	return leeway
}

// countedWall is the time so far that counts toward the wall limit.
func (m *monitor) countedWall() time.Duration {
	return max(m.wall-m.tree.Queued-m.blockedOnOutput, (m.wall-hardWallExtra)/hardWallFactor)
}

// sample measures the program, and returns the limit that it is over, or "".
func (m *monitor) sample() Limit {
	threads := math.MaxInt
	if m.isolated {
		threads = maxThreads()
	}
	var roughUpTo int64
	if m.limits.Coarse {
		roughUpTo = m.limits.Memory
	}
	m.tree.Sample(threads, roughUpTo)
	cpuOrMemory := m.limits.exceededBy(Outcome{CPU: m.tree.CPU, Memory: m.tree.Memory})
	switch {
	case m.tree.Threads > threads || m.census.Exceeded():
		return ProcessLimit
	case cpuOrMemory != "":
		return cpuOrMemory
	case m.named.outputOver(m.scratch.Path, m.limits.Output):
		return OutputLimit
	case !m.tree.Asleep && m.overDisk():
		return DiskLimit
	case !m.judgeReads && m.limits.Output > 0 && m.tree.Written() > m.limits.Output:
		return OutputLimit
	case m.limits.Wall > 0 && m.countedWall() > m.limits.Wall:
		return WallLimit
	}
	return ""
}

// outputPipeFull reports whether the judge is behind with reading the output.
func (m *monitor) outputPipeFull() bool {
	return slices.ContainsFunc(m.pipes, func(fd int) bool {
		return !pollFor(0, []unix.PollFd{{Fd: int32(fd), Events: unix.POLLOUT}})
	})
}

func (m *monitor) overDisk() bool {
	return m.isolated && m.scratch.Usage(m.tree.OpenFiles) > m.limits.diskLimit()
}

func (m *monitor) outcome() Outcome {
	o := Outcome{CPU: m.tree.CPU, Wall: m.wall, Memory: m.tree.Memory}
	o.ExitCode, o.Signal = decodeStatus(syscall.WaitStatus(m.tree.Status))
	if m.census.Exceeded() || m.isolated && m.tree.Left > maxThreads() {
		m.exceeded = cmp.Or(m.exceeded, ProcessLimit)
	}
	o.Exceeded = cmp.Or(m.exceeded, m.limits.exceededBy(o))
	// SIGXFSZ is the kernel's signal for a file that is too large, which may also be by a lower, inherited limit.
	if m.isolated && o.Signal == "SIGXFSZ" && hardLimit(unix.RLIMIT_FSIZE) >= uint64(m.limits.diskLimit()) {
		o.Exceeded = cmp.Or(o.Exceeded, DiskLimit)
	}
	return o
}
