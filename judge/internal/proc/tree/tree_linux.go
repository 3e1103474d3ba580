package tree

import (
	"errors"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// killTimeout is how long killed processes get to disappear.
const killTimeout = 30 * time.Second

// Tree is a program's first process and all of its descendants.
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
	// Asleep means that no process ran between the last two samples, so none has taken memory or written a file.
	Asleep bool
	// Left is how many processes there were when the first one ended, itself included. Kill completes this count.
	Left int

	first     int
	reapedCPU time.Duration
	// The kernel discards a thread's queued time when it ends, and a process's CPU time if its parent ignores SIGCHLD.
	// These keep what the samples saw of them.
	cpu       runningTotal[int]
	queued    runningTotal[string]
	processes []process // as of the last sample
	fs        procfs
}

// Reset prepares t for a new program. first is the id of its first process, which leads a process group.
func (t *Tree) Reset(first int) { *t = Tree{first: first, fs: t.fs} }

// Reap collects the children that have ended, and reports whether none is left.
func (t *Tree) Reap() (empty bool) {
	if !t.Exited {
		t.Left = 0
	}
	for {
		var status unix.WaitStatus
		var used unix.Rusage
		pid, err := unix.Wait4(-1, &status, unix.WNOHANG|unix.WALL, &used)
		if pid <= 0 {
			return errors.Is(err, unix.ECHILD)
		}
		t.Left++
		t.reapedCPU += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		t.CPU = max(t.CPU, t.reapedCPU)
		t.Memory = max(t.Memory, int64(used.Maxrss)<<10) //nolint:unconvert // its type varies by architecture
		if pid == t.first && !t.Exited {
			t.Exited, t.Status = true, status
		}
	}
}

// Sample updates the exported fields. It gives up once Threads is over maxThreads, because a program may start
// processes faster than they can be read. Up to roughUpTo bytes, Memory may count a shared page more than once.
func (t *Tree) Sample(maxThreads int, roughUpTo int64) {
	cpu, before, seenBefore, wasAsleep := t.reapedCPU, t.CPU, t.cpu.total, t.Asleep
	t.processes, t.Threads, t.Asleep = t.processes[:0], 0, false
	for p := range t.fs.descendants {
		t.Threads += len(p.threads)
		if t.Threads > maxThreads {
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
	t.Asleep = t.CPU == before && t.cpu.total == seenBefore
	// A process's size is read before its clock, so the sample in which it last ran may have missed some growth.
	if !t.Asleep || !wasAsleep {
		t.Memory = max(t.Memory, t.fs.memory(t.processes, max(t.Memory, roughUpTo)))
	}
}

// Processes is how many there were at the last sample.
func (t *Tree) Processes() int { return len(t.processes) }

// Written is how many bytes the processes of the last sample have written, to any file or pipe.
func (t *Tree) Written() (bytes int64) {
	const wchar = 3 // the index of the second number in "rchar: N wchar: N"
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
	deadline := time.Now().Add(killTimeout)
	for pause := 50 * time.Microsecond; !t.Reap(); pause = min(2*pause, 5*time.Millisecond) {
		if time.Now().After(deadline) {
			return errors.New("the program left a process that cannot be killed")
		}
		t.signalAll()
		length := unix.NsecToTimespec(int64(pause))
		_ = unix.Nanosleep(&length, nil) // time.Sleep would round up to a millisecond
	}
	return nil
}

// signalAll sends SIGKILL to every process. Where it can, it signals the whole namespace or a whole process group,
// since forking cannot escape that. Errors are ignored, as they mean that a process has already gone.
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

// runningTotal sums a growing counter of each process or thread. One that has ended still counts with its last value.
type runningTotal[ID comparable] struct {
	last  map[ID]time.Duration
	total time.Duration
}

func (r *runningTotal[ID]) record(id ID, value time.Duration) {
	if r.last == nil {
		r.last = map[ID]time.Duration{}
	}
	if value > r.last[id] {
		r.total += value - r.last[id]
		r.last[id] = value
	}
}
