package main

import (
	"errors"
	"os"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// access tries one thing that a sandbox may forbid. The target is a path, a local port or a process id
// that belongs to the test. known is false if the action is not one of these.
func access(action, target string) (known bool, err error) {
	switch action {
	case "read":
		_, err = unix.Open(target, unix.O_RDONLY, 0)
	case "write":
		_, err = unix.Open(target, unix.O_WRONLY|unix.O_CREAT, 0o600)
	case "truncate":
		err = unix.Truncate(target, 0)
	case "remove":
		err = unix.Unlink(target)
	case "link":
		if unix.Link(target, "copy") != nil {
			err = unix.Rename(target, "copy")
		}
	case "chmod":
		err = changeMode(target)
	case "utime":
		err = changeTime(target)
	case "tcp":
		err = connectLocally(unix.SOCK_STREAM, number(target))
	case "udp":
		err = connectLocally(unix.SOCK_DGRAM, number(target))
	case "unix":
		err = sendFromNewSocket(target)
	case "unix-by-pair":
		err = sendFromPair(target)
	case "pair":
		_, err = unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	case "signal":
		err = unix.Kill(number(target), 0) // signal 0 only asks for permission
	case "supervisor":
		err = reachSupervisor(target)
	case "adjust-self":
		err = adjustSelf()
	case "memfd":
		_, err = unix.MemfdCreate("m", 0)
	case "shm":
		err = makeSharedMemory()
	case "mount-proc":
		err = mountProc()
	default:
		return false, nil
	}
	return true, err
}

// errNoEffect is for a call that reported success and changed nothing, which a sandbox may arrange.
var errNoEffect = errors.New("the call had no effect")

func changeMode(path string) error {
	const mode = 0o707
	if err := os.Chmod(path, mode); err != nil {
		return err
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != mode {
		return errNoEffect
	}
	return nil
}

func changeTime(path string) error {
	const seconds = 7
	if err := unix.Utimes(path, []unix.Timeval{{Sec: seconds}, {Sec: seconds}}); err != nil {
		return err
	}
	if info, err := os.Stat(path); err != nil || info.ModTime().Unix() != seconds {
		return errNoEffect
	}
	return nil
}

func connectLocally(socketType, port int) error {
	fd, err := unix.Socket(unix.AF_INET, socketType, 0)
	if err != nil {
		return err
	}
	return unix.Connect(fd, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}, Port: port})
}

func sendFromNewSocket(path string) error {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	return unix.Sendto(fd, []byte("x"), 0, &unix.SockaddrUnix{Name: path})
}

func sendFromPair(path string) error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	return unix.Sendto(pair[0], []byte("x"), 0, &unix.SockaddrUnix{Name: path})
}

// reachSupervisor succeeds if any thread of the parent process can be reached in the given way. No way does any harm.
// A sandbox hides the list of threads, so it tries the parent's id and the ids that follow it.
func reachSupervisor(way string) error {
	const maxIDs = 200
	parent := os.Getppid()
	end := parent + maxIDs
	if parent == 1 { // in a PID namespace, the higher ids are this program's own
		end = min(end, os.Getpid())
	}
	for tid := parent; tid < end; tid++ {
		status := "/proc/" + strconv.Itoa(parent) + "/task/" + strconv.Itoa(tid) + "/status"
		// Outside a PID namespace, where the parent is not process 1, the id may belong to another process.
		if _, err := os.Stat(status); err != nil && parent != 1 {
			continue
		}
		var err error
		switch way {
		case "signal":
			if unix.Kill(tid, 0) != nil {
				err = unix.Tgkill(parent, tid, 0)
			}
		case "proc":
			_, err = unix.Open(status, unix.O_RDONLY, 0)
		case "rlimit":
			err = unix.Prlimit(tid, unix.RLIMIT_CORE, nil, new(unix.Rlimit))
		case "priority":
			err = lowerPriority(tid)
		default:
			panic("unknown way: " + way)
		}
		if err == nil {
			return nil
		}
	}
	return errors.New("no thread of the supervisor was reached")
}

func lowerPriority(tid int) error {
	before, err := unix.Getpriority(unix.PRIO_PROCESS, tid) // the kernel returns 20 minus the nice value
	if err := errors.Join(err, unix.Setpriority(unix.PRIO_PROCESS, tid, 20-before+1)); err != nil {
		return err
	}
	if after, _ := unix.Getpriority(unix.PRIO_PROCESS, tid); after == before {
		return errNoEffect
	}
	return nil
}

// adjustSelf makes the calls with which runtimes adjust their own process and threads, naming them by id.
func adjustSelf() error {
	var cpus unix.CPUSet
	var param [1]int32 // a struct sched_param
	pid, tid := os.Getpid(), unix.Gettid()
	_, _, errno := unix.RawSyscall(unix.SYS_SCHED_SETSCHEDULER, uintptr(tid), unix.SCHED_NORMAL, uintptr(unsafe.Pointer(&param)))
	if errno != 0 {
		return errno
	}
	return errors.Join(
		unix.SchedGetaffinity(tid, &cpus), unix.SchedSetaffinity(tid, &cpus), unix.Setpriority(unix.PRIO_PROCESS, tid, 19),
		unix.Prlimit(pid, unix.RLIMIT_CORE, new(unix.Rlimit), nil), unix.Kill(pid, 0), unix.Tgkill(pid, tid, 0))
}

func makeSharedMemory() error {
	id, err := unix.SysvShmGet(unix.IPC_PRIVATE, 4096, 0o600)
	if err != nil {
		return err
	}
	_, err = unix.SysvShmCtl(id, unix.IPC_RMID, nil)
	return err
}

// mountProc shows whether the new namespaces that this process was started in are usable.
func mountProc() error {
	if os.Getpid() != 1 {
		panic("not in a namespace of its own")
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return err
	}
	return unix.Mount("proc", "/proc", "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, "")
}
