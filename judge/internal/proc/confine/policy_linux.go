//go:build amd64 || arm64

package confine

import (
	"os"

	"golang.org/x/sys/unix"
)

// policy returns the seccomp filter for the calling thread. It is stricter where g lacks another mechanism, or if there
// is no Listener to listen for the calls that it holds.
func policy(g Guards, listen bool) filter {
	f := newFilter(unix.SYS_MSEAL)
	// A filter does not know who is calling, so only a Listener can allow a call that names the caller by its id.
	byID, counted := fail(unix.EPERM), ret(unix.SECCOMP_RET_ALLOW)
	if listen {
		byID, counted = hold(), hold()
	}
	f.guardNetwork()
	f.guardKernel()
	f.guardStorage()
	f.guardClone(counted)
	f.countBeforeWait(counted)
	f.guardProcesses(byID)
	f.guardSignals(g.Signals, byID)
	if !g.Namespaces {
		f.guardMetadata()
	}
	return f
}

func (f *filter) guardNetwork() {
	f.respond(unix.EACCES, unix.SYS_SOCKET, unix.SYS_CONNECT, unix.SYS_BIND)
	// A connected pair is allowed, but not of datagram sockets, which could still send to any address.
	const typeMask = 0xf
	f.allowIf(unix.SYS_SOCKETPAIR,
		arg(0).mustBeOneOf(unix.EACCES, unix.AF_UNIX),
		arg(1).masked(typeMask).mustBeOneOf(unix.EACCES, unix.SOCK_STREAM, unix.SOCK_SEQPACKET))
}

// guardKernel refuses calls that could get around the other rules. ENOSYS makes a runtime assume an older kernel and do
// without the call.
func (f *filter) guardKernel() {
	f.respond(unix.ENOSYS,
		unix.SYS_CLONE3, // it takes its flags in memory, which a filter cannot read
		unix.SYS_IO_URING_SETUP, unix.SYS_IO_SETUP, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD,
		unix.SYS_FANOTIFY_INIT, unix.SYS_INOTIFY_INIT1, sysInotifyInit, unix.SYS_SYSLOG, unix.SYS_OPEN_BY_HANDLE_AT,
		unix.SYS_SYNC, unix.SYS_SYNCFS)
	f.respond(unix.EPERM,
		unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_CHROOT, unix.SYS_PIVOT_ROOT, unix.SYS_MOUNT, unix.SYS_UMOUNT2,
		unix.SYS_OPEN_TREE, unix.SYS_MOVE_MOUNT, unix.SYS_FSOPEN, unix.SYS_FSPICK, unix.SYS_MOUNT_SETATTR)
	const fionread, fionbio, fionclex, fioclex = 0x541b, 0x5421, 0x5450, 0x5451
	f.allowIf(unix.SYS_IOCTL, arg(1).mustBeOneOf(unix.ENOTTY,
		unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, fionread, fionbio, fionclex, fioclex))
}

// guardStorage refuses ways to store data that no limit counts, or that would keep it until the next program.
func (f *filter) guardStorage() {
	f.respond(unix.ENOSYS,
		unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK,
		unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL,
		unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
		unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL,
		unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_KEYCTL)
	f.respond(unix.EOPNOTSUPP,
		unix.SYS_FALLOCATE, // it could fill a disk between two samples
		unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR,
		unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR)
}

// guardClone refuses new namespaces, and takes the action counted when the C library starts a thread.
//
// A signal can interrupt a held call. The C library blocks signals while it starts a thread, but not while it forks, so
// fork is not held. Nor are Go's threads, because that would slow every tiny Go program down by a fifth.
func (f *filter) guardClone(counted unix.SockFilter) {
	const pthread = unix.CLONE_THREAD | unix.CLONE_CHILD_CLEARTID
	f.allowIf(unix.SYS_CLONE,
		arg(0).masked(namespaces|unix.CLONE_NEWCGROUP).mustBeOneOf(unix.EPERM, 0),
		arg(0).masked(pthread).noneOfOr(counted, pthread))
}

// countBeforeWait takes the action counted before a wait removes a child. A signal may interrupt a wait that
// blocks on any system, but no program expects that of one that does not, so those are left out.
func (f *filter) countBeforeWait(counted unix.SockFilter) {
	f.allowIf(unix.SYS_WAIT4, arg(2).masked(unix.WNOHANG).noneOfOr(counted, 0))
	f.allowIf(unix.SYS_WAITID, arg(3).masked(unix.WNOHANG).noneOfOr(counted, 0))
}

// guardProcesses lets a program inspect and adjust only itself. byID is the action for a call that names a process.
func (f *filter) guardProcesses(byID unix.SockFilter) {
	f.respond(unix.EPERM,
		unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD, unix.SYS_KCMP,
		unix.SYS_PROCESS_MADVISE, unix.SYS_MIGRATE_PAGES, unix.SYS_MOVE_PAGES)
	// At the lowest priority a program could wait for a CPU all the time, which the wall limit does not count. Runtimes
	// make these calls for their own threads and complain of a refusal, so the calls do nothing but seem to succeed.
	f.respond(0, unix.SYS_SETPRIORITY, unix.SYS_IOPRIO_SET, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR)
	f.allowIf(unix.SYS_SCHED_SETAFFINITY, arg(0).oneOfOr(fail(0), 0)) // likewise, if it names a thread
	f.allowIf(unix.SYS_PRLIMIT64, arg(0).oneOfOr(byID, 0))
	// A process that is not dumpable hides its memory and its open files from the supervisor.
	f.allowIf(unix.SYS_PRCTL, arg(0).mustNotBe(unix.PR_SET_DUMPABLE))
}

// guardSignals keeps programs from signalling the supervisor. scoped says that Landlock already stops signals that
// leave the sandbox. The confined thread is inside the sandbox, so it needs protection even then.
func (f *filter) guardSignals(scoped bool, byID unix.SockFilter) {
	f.allowIf(unix.SYS_FCNTL, arg(1).mustNotBe(unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE, unix.F_NOTIFY))
	protected := []uint32{uint32(os.Getpid()), uint32(unix.Gettid()), uint32(os.Getppid())} // supervisor, thread, judge
	f.allowIf(unix.SYS_TGKILL, arg(0).mustNotBe(protected...))
	f.allowIf(unix.SYS_RT_TGSIGQUEUEINFO, arg(0).mustNotBe(protected...))
	// These reach a process by the id of any of its threads.
	target := check{byID}
	if scoped {
		target = arg(0).mustNotBe(protected[:2]...)
	}
	for _, call := range []uint32{unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_PIDFD_OPEN} {
		f.allowIf(call, target)
	}
}

// guardMetadata is for a sandbox without read-only mounts, since Landlock does not stop changes to modes, owners and
// times. Those calls do nothing but seem to succeed, because linkers fail otherwise.
func (f *filter) guardMetadata() {
	f.respond(0, unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT)
	f.respond(0, oldMetadataCalls()...)
	f.respond(unix.EACCES, unix.SYS_TRUNCATE)
	f.respond(unix.EOPNOTSUPP, unix.SYS_GETXATTR, unix.SYS_LGETXATTR, unix.SYS_LISTXATTR, unix.SYS_LLISTXATTR)
}
