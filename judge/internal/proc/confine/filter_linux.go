package confine

import (
	"errors"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// filter is a seccomp program: the first rule for a system call decides it,
// and a call with no rule is allowed.
type filter []unix.SockFilter

// Offsets in the kernel's description of a call, on little-endian machines.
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

func verdict(action uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
}

func fail(errno unix.Errno) unix.SockFilter { return verdict(unix.SECCOMP_RET_ERRNO | uint32(errno)) }

// newFilter refuses other architectures' calls, whose numbers mean something
// else, and calls newer than newest, whose effects are unknown.
func newFilter(newest uint32) filter {
	return filter{
		load(archOffset), jump(unix.BPF_JEQ, auditArch, 1, 0), fail(unix.ENOSYS),
		load(numberOffset), jump(unix.BPF_JGT, newest, 0, 1), fail(unix.ENOSYS),
	}
}

// answer gives calls the result errno without making them.
func (f *filter) answer(errno unix.Errno, calls ...uint32) {
	for i, call := range calls {
		*f = append(*f, jump(unix.BPF_JEQ, call, len(calls)-i, 0))
	}
	*f = append(*f, unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JA, K: 1}, fail(errno))
}

// check is code that refuses a call or falls through.
type check []unix.SockFilter

// allowIf allows call if it passes all checks.
func (f *filter) allowIf(call uint32, checks ...check) {
	body := append(slices.Concat(checks...), verdict(unix.SECCOMP_RET_ALLOW))
	*f = append(append(*f, jump(unix.BPF_JEQ, call, 0, len(body))), body...)
}

// argument is the low 32 bits of a call's argument, which is all that the
// kernel reads of those checked here.
type argument check

func arg(index uint32) argument { return argument{load(argsOffset + 8*index)} }

func (a argument) masked(mask uint32) argument {
	return append(a, unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: mask})
}

func (a argument) is(otherwise unix.Errno, values ...uint32) check {
	for i, value := range values {
		a = append(a, jump(unix.BPF_JEQ, value, len(values)-i, 0))
	}
	return check(append(a, fail(otherwise)))
}

func (a argument) isNot(values ...uint32) check {
	for _, value := range values {
		a = append(a, jump(unix.BPF_JEQ, value, 0, 1), fail(unix.EPERM))
	}
	return check(a)
}

// install applies f to the calling thread.
func (f filter) install() error {
	if auditArch == 0 {
		return errors.ErrUnsupported
	}
	f = append(f, verdict(unix.SECCOMP_RET_ALLOW))
	program := unix.SockFprog{Len: uint16(len(f)), Filter: &f[0]}
	// Without the flag, some kernels slow every filtered program down.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return os.NewSyscallError("seccomp", errno)
	}
	return nil
}
