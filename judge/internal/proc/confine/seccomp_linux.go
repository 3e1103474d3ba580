package confine

import (
	"errors"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// filter is a seccomp program, written in classic BPF. The first rule that names a system call decides it, and a call
// with no rule is allowed.
type filter []unix.SockFilter

// Offsets in struct seccomp_data, which describes a call to the filter, on little-endian machines.
const (
	numberOffset = 0
	archOffset   = 4
	argsOffset   = 16
)

func load(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

func jump(test uint16, value uint32, skipIfTrue, skipIfFalse int) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jt: uint8(skipIfTrue), Jf: uint8(skipIfFalse)}
}

func ret(action uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
}

func fail(errno unix.Errno) unix.SockFilter { return ret(unix.SECCOMP_RET_ERRNO | uint32(errno)) }

// newFilter starts a filter that refuses calls made as another architecture, whose numbers mean something else, and
// calls with a number above newest, whose effects the policy does not know.
func newFilter(newest uint32) filter {
	return filter{
		load(archOffset), jump(unix.BPF_JEQ, auditArch, 1, 0), fail(unix.ENOSYS),
		load(numberOffset), jump(unix.BPF_JGT, newest, 0, 1), fail(unix.ENOSYS),
	}
}

// respond makes each of calls return errno without being carried out. With an errno of 0, the calls seem to succeed.
func (f *filter) respond(errno unix.Errno, calls ...uint32) {
	for i, call := range calls {
		*f = append(*f, jump(unix.BPF_JEQ, call, len(calls)-i, 0))
	}
	*f = append(*f, unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JA, K: 1}, fail(errno))
}

// check is BPF code that either decides a call or continues with the code after it.
type check []unix.SockFilter

// hold passes a call to the Listener, and keeps the caller waiting for its answer.
func hold() unix.SockFilter { return ret(unix.SECCOMP_RET_USER_NOTIF) }

// allowIf allows call if it passes all checks.
func (f *filter) allowIf(call uint32, checks ...check) {
	body := append(slices.Concat(checks...), ret(unix.SECCOMP_RET_ALLOW))
	*f = append(append(*f, jump(unix.BPF_JEQ, call, 0, len(body))), body...)
}

// argument is BPF code that loads the low 32 bits of a call's argument. The kernel ignores the high bits of every
// argument that the policy checks.
type argument check

func arg(index uint32) argument { return argument{load(argsOffset + 8*index)} }

func (a argument) masked(mask uint32) argument {
	return append(a, unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: mask})
}

// mustBeOneOf refuses the call with the errno otherwise, unless the argument is one of values.
func (a argument) mustBeOneOf(otherwise unix.Errno, values ...uint32) check {
	return a.oneOfOr(fail(otherwise), values...)
}

// oneOfOr takes the action otherwise, unless the argument is one of values.
func (a argument) oneOfOr(otherwise unix.SockFilter, values ...uint32) check {
	for i, value := range values {
		a = append(a, jump(unix.BPF_JEQ, value, len(values)-i, 0))
	}
	return check(append(a, otherwise))
}

// mustNotBe refuses the call with EPERM if the argument is one of values.
func (a argument) mustNotBe(values ...uint32) check { return a.noneOfOr(fail(unix.EPERM), values...) }

// noneOfOr takes the action otherwise, if the argument is one of values.
func (a argument) noneOfOr(otherwise unix.SockFilter, values ...uint32) check {
	for _, value := range values {
		a = append(a, jump(unix.BPF_JEQ, value, 0, 1), otherwise)
	}
	return check(a)
}

// install applies f to the calling thread. If listen is set, it returns the Listener for the calls that f holds.
func (f filter) install(listen bool) (*Listener, error) {
	if auditArch == 0 {
		return nil, errors.ErrUnsupported
	}
	f = append(f, ret(unix.SECCOMP_RET_ALLOW))
	program := unix.SockFprog{Len: uint16(len(f)), Filter: &f[0]}
	// Without SPEC_ALLOW, some kernels turn on a Spectre mitigation that slows every filtered program down.
	flags := uintptr(unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW)
	if listen {
		// The second flag, of Linux 5.19, keeps a signal from interrupting a call that the Listener has received.
		flags |= unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
	}
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	switch {
	case errno != 0:
		return nil, os.NewSyscallError("seccomp", errno)
	case listen:
		return &Listener{fd}, nil
	}
	return nil, nil
}
