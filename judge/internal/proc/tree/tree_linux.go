package tree

import (
	"errors"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// killPatience is how long killed processes get to disappear.
const killPatience = 30 * time.Second

// Tree is a program's first process and all that descend from it.
type Tree struct {
	// Exited says that the first process has ended, and Status how.
	Exited bool
	Status unix.WaitStatus
	// CPU and Memory are the total and the peak so far.
	CPU    time.Duration
	Memory int64
	// Queued is the time that threads have spent waiting for a CPU.
	Queued time.Duration
	// Threads is how many there were at the last sample.
	Threads int

	first     int
	reapedCPU time.Duration
	// The kernel forgets a process's time if its parent declines to wait for
	// it, and always forgets a thread's queueing.
	cpu, queued ledger
	processes   []process
	fs          procfs
}

// Reset starts over with the process first, which leads a process group.
func (t *Tree) Reset(first int) { *t = Tree{first: first, fs: t.fs} }

// Reap collects the children that have ended, and reports whether none is left.
func (t *Tree) Reap() (empty bool) {
	for {
		var status unix.WaitStatus
		var used unix.Rusage
		pid, err := unix.Wait4(-1, &status, unix.WNOHANG|unix.WALL, &used)
		if pid <= 0 {
			return errors.Is(err, unix.ECHILD)
		}
		t.reapedCPU += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		t.CPU = max(t.CPU, t.reapedCPU)
		t.Memory = max(t.Memory, int64(used.Maxrss)<<10) //nolint:unconvert // its type varies by architecture
		if pid == t.first && !t.Exited {
			t.Exited, t.Status = true, status
		}
	}
}

// Sample brings the figures up to date. It stops counting past maxThreads, as
// a tree may grow faster than it can be read.
func (t *Tree) Sample(maxThreads int) {
	cpu := t.reapedCPU
	t.processes, t.Threads = t.processes[:0], 0
	for p := range t.fs.descendants {
		if t.Threads += len(p.threads); t.Threads > maxThreads {
			return
		}
		t.processes = append(t.processes, p)
		own := p.cpu()
		cpu += own + p.childrenCPU
		t.cpu.record(p.pid, own)
		for _, tid := range p.threads {
			t.queued.record(tid, t.fs.queued(p.pid, tid))
		}
	}
	t.CPU, t.Queued = max(t.CPU, cpu, t.cpu.total), t.queued.total
	t.Memory = max(t.Memory, t.fs.memory(t.processes, t.Memory))
}

// Written is how many bytes the processes of the last sample have written, to any file or pipe.
func (t *Tree) Written() (bytes int64) {
	const wchar = 3 // in "rchar: N wchar: N"
	for _, p := range t.processes {
		bytes += field(t.fs.read("/proc/"+strconv.Itoa(p.pid)+"/io"), wchar)
	}
	return bytes
}

// OpenFiles yields the files held open by the processes of the last sample.
func (t *Tree) OpenFiles(yield func(*unix.Stat_t) bool) {
	var file unix.Stat_t
	for _, p := range t.processes {
		for _, fd := range t.fs.list(p.dir + "/fd") {
			if unix.Stat(p.dir+"/fd/"+fd, &file) == nil && !yield(&file) {
				return
			}
		}
	}
}

// Kill ends and collects every process.
func (t *Tree) Kill() error {
	t.processes = nil
	deadline := time.Now().Add(killPatience)
	for pause := 50 * time.Microsecond; !t.Reap(); pause = min(2*pause, 5*time.Millisecond) {
		if time.Now().After(deadline) {
			return errors.New("the program left a process that cannot be killed")
		}
		t.signalAll()
		nap := unix.NsecToTimespec(int64(pause))
		_ = unix.Nanosleep(&nap, nil) // time.Sleep would round up to a millisecond
	}
	return nil
}

// signalAll kills by namespace or group where it can, since no fork outruns
// those. Its failures are processes that have gone already.
func (t *Tree) signalAll() {
	if os.Getpid() == 1 {
		_ = unix.Kill(-1, unix.SIGKILL)
		return
	}
	if !t.Exited {
		_ = unix.Kill(-t.first, unix.SIGKILL)
	}
	own := unix.Getpgrp()
	for p := range t.fs.descendants {
		if p.group > 1 && p.group != own {
			_ = unix.Kill(-p.group, unix.SIGKILL)
		}
		_ = unix.Kill(p.pid, unix.SIGKILL)
	}
}

// ledger sums counters whose owners come and go.
type ledger struct {
	last  map[int]time.Duration
	total time.Duration
}

func (l *ledger) record(id int, value time.Duration) {
	if l.last == nil {
		l.last = map[int]time.Duration{}
	}
	if value > l.last[id] {
		l.total += value - l.last[id]
		l.last[id] = value
	}
}
