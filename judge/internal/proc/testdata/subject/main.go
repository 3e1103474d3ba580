// Subject is the program that the tests of package proc run under a supervisor.
//
//	subject ACTION [ARGUMENT [stay]]
//	subject new-session PROGRAM [ARGUMENT...]
//
// An action either tries something that a sandbox may forbid (access.go) or uses up a resource (consume.go).
// The exit status is 0 if the system allowed it, 1 if the system refused, and 2 for an unknown action.
// With "stay", the program does not exit after the action, so that the supervisor is sure to sample it.
//
// The second form leaves the caller's session and process group, and then becomes PROGRAM.
package main

import (
	"os"
	"runtime"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Some actions end or pin the main thread. Only a call from init makes sure that main runs on that thread.
func init() { runtime.LockOSThread() }

func main() {
	action, argument := os.Args[1], "0"
	if len(os.Args) > 2 {
		argument = os.Args[2]
	}
	if action == "new-session" {
		if _, err := unix.Setsid(); err != nil {
			panic(err)
		}
		panic(unix.Exec(argument, os.Args[2:], os.Environ()))
	}

	// Go's runtime would catch these signals. The tests want to see a program that is killed by them.
	setHandler(unix.SIGSEGV, defaultHandler)
	setHandler(unix.SIGXFSZ, defaultHandler)

	known, err := access(action, argument)
	if !known {
		known, err = consume(action, number(argument))
	}
	switch {
	case !known:
		os.Exit(2)
	case len(os.Args) > 3:
		sleepForever()
	case err != nil:
		os.Exit(1)
	}
}

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n
}

// The kernel's SIG_DFL and SIG_IGN.
const (
	defaultHandler = 0
	ignoreHandler  = 1
)

// setHandler tells the kernel directly what to do with a signal, since os/signal cannot remove Go's own handler.
func setHandler(signal unix.Signal, handler uint64) {
	const maskSize = 8
	action := [4]uint64{handler} // a struct sigaction, whose first field is the handler
	_, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&action)), 0, maskSize, 0, 0)
	if errno != 0 {
		panic(errno)
	}
}
