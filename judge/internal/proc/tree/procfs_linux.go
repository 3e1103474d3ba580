package tree

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// clockTick is the unit of times in /proc, fixed by the kernel's interface.
const clockTick = 10 * time.Millisecond

// process is what /proc says about one member of the tree.
type process struct {
	pid, parent, group int
	threads            []string // their ids, as /proc names them
	// dir is the folder in /proc of one of its running threads. The process's own folder shows no memory or files once
	// its main thread has exited.
	dir               string
	childrenCPU       time.Duration // the CPU time of the children that it has waited for
	virtual, resident int64         // bytes of memory
}

// procfs reads /proc through one reused buffer, so that sampling allocates little. The files of a process that has
// ended read as empty.
type procfs struct{ buf []byte }

// Visible reports whether this kernel lists each process's children.
func Visible() bool { return unix.Access("/proc/thread-self/children", unix.F_OK) == nil }

func threadDir(pid int, tid string) string { return "/proc/" + strconv.Itoa(pid) + "/task/" + tid }

// readAll opens path and calls read until the end. The result is valid until the next call.
func (fs *procfs) readAll(path string, read func(int, []byte) (int, error)) []byte {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer unix.Close(fd)
	fs.buf = fs.buf[:0]
	for {
		fs.buf = slices.Grow(fs.buf, 2048)
		n, _ := read(fd, fs.buf[len(fs.buf):cap(fs.buf)])
		if n <= 0 {
			return fs.buf
		}
		fs.buf = fs.buf[:len(fs.buf)+n]
	}
}

func (fs *procfs) read(path string) []byte { return fs.readAll(path, unix.Read) }

func (fs *procfs) list(dir string) []string {
	_, _, names := unix.ParseDirent(fs.readAll(dir, unix.Getdents), -1, nil)
	return names
}

// field returns word n of text as a number, counting from 0. It returns 0 if there is no such number.
func field(text []byte, n int) int64 {
	for word := range bytes.FieldsSeq(text) {
		if n == 0 {
			value, _ := strconv.ParseInt(string(word), 10, 64)
			return value
		}
		n--
	}
	return 0
}

// describe fills in p from the first of its threads that still has memory.
func (fs *procfs) describe(p *process) {
	const ppid, pgrp, cutime, cstime, vsize, rss = 1, 2, 13, 14, 20, 21 // as proc_pid_stat(5) names them
	for _, tid := range p.threads {
		p.dir = threadDir(p.pid, tid)
		stat := fs.read(p.dir + "/stat")
		// The file starts "12 (a.out) R". The name may hold any character, so count fields from the last parenthesis.
		stat = stat[bytes.LastIndexByte(stat, ')')+1:]
		p.parent, p.group = int(field(stat, ppid)), int(field(stat, pgrp))
		p.childrenCPU = time.Duration(field(stat, cutime)+field(stat, cstime)) * clockTick
		p.virtual, p.resident = field(stat, vsize), field(stat, rss)*int64(os.Getpagesize())
		if p.virtual > 0 {
			return
		}
	}
}

// descendants yields each process below this one, parents first.
func (fs *procfs) descendants(yield func(process) bool) {
	self := os.Getpid()
	seen := map[int]bool{} // a process whose parent exits meanwhile may be listed under two parents
	for queue := []int{self}; len(queue) > 0; queue = queue[1:] {
		p := process{pid: queue[0], threads: fs.list("/proc/" + strconv.Itoa(queue[0]) + "/task")}
		if p.pid != self {
			fs.describe(&p)
			if !yield(p) {
				return
			}
		}
		for _, tid := range p.threads {
			for word := range bytes.FieldsSeq(fs.read(threadDir(p.pid, tid) + "/children")) {
				if child := int(field(word, 0)); !seen[child] {
					seen[child] = true
					queue = append(queue, child)
				}
			}
		}
	}
}

// cpu is the time used by all threads of p, past and present.
func (p process) cpu() time.Duration {
	const schedulerClock = 2 // the kernel derives the id of this clock from the pid, as below
	var used unix.Timespec
	if unix.ClockGettime(int32(^p.pid<<3|schedulerClock), &used) != nil {
		return 0
	}
	return time.Duration(used.Nano())
}

// queued is how long a thread has been runnable but without a CPU.
func (fs *procfs) queued(pid int, tid string) time.Duration {
	return time.Duration(field(fs.read(threadDir(pid, tid)+"/schedstat"), 1))
}

// memory returns the resident bytes of all the processes, with a page that they share counted once. Finding shared
// pages is slow, so if the plain sum is no more than enough, it returns that sum.
func (fs *procfs) memory(processes []process, enough int64) int64 {
	var total int64
	for _, p := range processes {
		total += p.resident
	}
	if len(processes) == 1 || total <= enough {
		return total
	}
	shares := make([]int64, len(processes))
	for i, p := range processes {
		parent := slices.IndexFunc(processes[:i], func(q process) bool { return q.pid == p.parent })
		if parent < 0 || !sameMemory(p, processes[parent]) {
			shares[i] = fs.share(p)
		}
	}
	// If a process ended during the loop above, its shared pages were counted again in the shares of later processes.
	// So read each process again, and count no more than it still holds.
	total = 0
	for i, p := range processes {
		fs.describe(&p)
		total += min(shares[i], p.resident)
	}
	return total
}

// share returns p's resident bytes, with each page divided among the processes that map it.
func (fs *procfs) share(p process) int64 {
	_, rest, found := bytes.Cut(fs.read(p.dir+"/smaps_rollup"), []byte("\nPss:"))
	if !found {
		return p.resident
	}
	return field(rest, 0) << 10
}

// sameMemory reports whether child runs in its parent's address space, as it does between vfork and exec.
func sameMemory(child, parent process) bool {
	const kcmpVM = 1
	order, _, errno := unix.Syscall(unix.SYS_KCMP, uintptr(child.pid), uintptr(parent.pid), kcmpVM)
	if errno != 0 { // without kcmp, guess from the sizes
		return child.virtual == parent.virtual && child.resident == parent.resident
	}
	return order == 0
}
