package main

// The functions in this file fork without calling exec. A child made in that way has none of the threads of Go's
// runtime, so it must never enter the runtime. The functions therefore allocate nothing and make only raw system
// calls, and go:nosplit leaves out the check with which a function grows its stack or yields to the scheduler.

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// fork returns true in the child, and false in the parent or on failure.
//
//go:nosplit
func fork() (inChild bool, errno syscall.Errno) {
	pid, _, errno := syscall.RawSyscall(unix.SYS_CLONE, uintptr(unix.SIGCHLD), 0, 0)
	return errno == 0 && pid == 0, errno
}

//go:nosplit
func exit() { syscall.RawSyscall(unix.SYS_EXIT_GROUP, 0, 0, 0) }

//go:nosplit
func leaveSession() { syscall.RawSyscall(unix.SYS_SETSID, 0, 0, 0) }

// waitForChildren returns when no child is left.
//
//go:nosplit
func waitForChildren() {
	const anyChild = ^uintptr(0)
	for {
		if _, _, errno := syscall.RawSyscall(unix.SYS_WAIT4, anyChild, 0, 0); errno == unix.ECHILD {
			return
		}
	}
}

// sleep takes a duration of less than a second.
//
//go:nosplit
func sleep(d time.Duration) {
	length := unix.Timespec{Nsec: int64(d)}
	syscall.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&length)), 0, 0)
}

//go:nosplit
func sleepForever() {
	for {
		syscall.RawSyscall(unix.SYS_PPOLL, 0, 0, 0)
	}
}

// spin returns when the process has used d of CPU time since it started.
//
//go:nosplit
func spin(d time.Duration) {
	var used unix.Timespec
	for time.Duration(used.Sec)*time.Second+time.Duration(used.Nsec) < d {
		syscall.RawSyscall(unix.SYS_CLOCK_GETTIME, unix.CLOCK_PROCESS_CPUTIME_ID, uintptr(unsafe.Pointer(&used)), 0)
	}
}

// touch makes every page of memory resident.
//
//go:nosplit
func touch(memory []byte) {
	for i := 0; i < len(memory); i += pageSize {
		memory[i] = 1
	}
}

// holdInChildren starts children that leave the session and touch their own copies of memory. It never returns.
//
//go:nosplit
func holdInChildren(children int, memory []byte) {
	for range children {
		if inChild, _ := fork(); inChild {
			leaveSession()
			sleep(20 * time.Millisecond)
			touch(memory)
			break
		}
	}
	sleepForever()
}

// spinInChildren starts children that leave the session, spin for d and exit. It never waits for them or returns.
//
//go:nosplit
func spinInChildren(children int, d time.Duration) {
	for range children {
		if inChild, _ := fork(); inChild {
			leaveSession()
			spin(d)
			exit()
		}
	}
	sleepForever()
}

// spinInOneChildAfterAnother never returns.
//
//go:nosplit
func spinInOneChildAfterAnother(d time.Duration) {
	for {
		if inChild, _ := fork(); inChild {
			spin(d)
			exit()
		}
		waitForChildren()
	}
}

// forkSleepers starts children that share the parent's pages and end at different times, and waits for them.
//
//go:nosplit
func forkSleepers(children int) {
	for i := range children {
		if inChild, _ := fork(); inChild {
			sleep(time.Duration(i+1) * 15 * time.Millisecond)
			exit()
		}
	}
	waitForChildren()
}

// vforkSleeper starts a child that runs in the parent's address space for 60 ms, and then ends the program.
//
// The child also runs on the parent's stack, while the parent is suspended inside the first system call. All three
// calls are made from one line, so that the child leaves the same return addresses there as the parent needs.
//
//go:nosplit
func vforkSleeper() {
	length := unix.Timespec{Nsec: int64(60 * time.Millisecond)}
	calls := [...]struct{ number, argument uintptr }{
		{unix.SYS_CLONE, unix.CLONE_VM | unix.CLONE_VFORK | uintptr(unix.SIGCHLD)},
		{unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&length))},
		{unix.SYS_EXIT_GROUP, 0},
	}
	for i := range calls {
		result, _, errno := syscall.RawSyscall(calls[i].number, calls[i].argument, 0, 0)
		if errno != 0 {
			panic(errno)
		}
		if inParent := result != 0; inParent {
			exit()
		}
	}
}

// forkIdlers starts n children that sleep for ever.
//
//go:nosplit
func forkIdlers(n int) error {
	for range n {
		inChild, errno := fork()
		if errno != 0 {
			return errno
		}
		if inChild {
			sleepForever()
		}
	}
	return nil
}

// forkQuitters starts up to n children that exit at once. They exist until they are waited for.
//
//go:nosplit
func forkQuitters(n int) {
	for range n {
		if inChild, _ := fork(); inChild {
			exit()
		}
	}
}

// doubleProcesses makes up to 2^times processes, each in its own session. It never returns.
//
//go:nosplit
func doubleProcesses(times int) {
	for range times {
		if inChild, _ := fork(); inChild {
			leaveSession()
		}
	}
	sleepForever()
}
