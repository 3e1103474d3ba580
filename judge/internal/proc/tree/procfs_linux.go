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
	threads            []int
	// dir describes the process's memory and files. It is a thread's folder,
	// since the process's own is blank once its first thread has exited.
	dir               string
	childrenCPU       time.Duration // of those that it has waited for
	virtual, resident int64
}

// procfs reads /proc through one buffer, so that watching makes little
// garbage. A process that has vanished reads as empty.
type procfs struct{ buf []byte }

// Visible reports whether this kernel lists each process's children.
func Visible() bool { return unix.Access("/proc/thread-self/children", unix.F_OK) == nil }

func threadDir(pid, tid int) string {
	return "/proc/" + strconv.Itoa(pid) + "/task/" + strconv.Itoa(tid)
}

// slurp returns all that read yields from path, valid until the next call.
func (fs *procfs) slurp(path string, read func(int, []byte) (int, error)) []byte {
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

func (fs *procfs) read(path string) []byte { return fs.slurp(path, unix.Read) }

func (fs *procfs) list(dir string) []string {
	_, _, names := unix.ParseDirent(fs.slurp(dir, unix.Getdents), -1, nil)
	return names
}

func (fs *procfs) threads(pid int) []int {
	var tids []int
	for _, name := range fs.list("/proc/" + strconv.Itoa(pid) + "/task") {
		if tid, err := strconv.Atoi(name); err == nil {
			tids = append(tids, tid)
		}
	}
	return tids
}

// field is the nth number in text, counting from 0, or 0 if there is none.
func field(text []byte, n int) int64 {
	for word := range bytes.FieldsSeq(text) {
		if n--; n < 0 {
			value, _ := strconv.ParseInt(string(word), 10, 64)
			return value
		}
	}
	return 0
}

// describe fills in p from the first of its threads that still has memory.
func (fs *procfs) describe(p *process) {
	for _, tid := range p.threads {
		p.dir = threadDir(p.pid, tid)
		stat := fs.read(p.dir + "/stat")
		// The program chooses its name, which ends at the last parenthesis.
		stat = stat[bytes.LastIndexByte(stat, ')')+1:]
		p.parent, p.group = int(field(stat, 1)), int(field(stat, 2))
		p.childrenCPU = time.Duration(field(stat, 13)+field(stat, 14)) * clockTick
		p.virtual, p.resident = field(stat, 20), field(stat, 21)*int64(os.Getpagesize())
		if p.virtual > 0 {
			return
		}
	}
}

// descendants yields each process below this one, parents first.
func (fs *procfs) descendants(yield func(process) bool) {
	self := os.Getpid()
	seen := map[int]bool{} // an orphan may be met under its old parent and its new one
	for queue := []int{self}; len(queue) > 0; queue = queue[1:] {
		p := process{pid: queue[0], threads: fs.threads(queue[0])}
		if p.pid != self {
			if fs.describe(&p); !yield(p) {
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
	const schedulerClock = 2
	var used unix.Timespec
	if unix.ClockGettime(int32(^p.pid<<3|schedulerClock), &used) != nil {
		return 0
	}
	return time.Duration(used.Nano())
}

// queued is how long a thread has been runnable but without a CPU.
func (fs *procfs) queued(pid, tid int) time.Duration {
	return time.Duration(field(fs.read(threadDir(pid, tid)+"/schedstat"), 1))
}
