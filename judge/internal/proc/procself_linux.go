package proc

import (
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/proc/confine"
)

// This file lets a program read Self in a sandbox without namespaces. A Landlock rule can name only a file that exists,
// so the program's process must add that rule itself. It therefore starts as the judge's binary, adds the rule to a
// ruleset from the supervisor, confines itself, and only then becomes the program.

// helperFlag is the argument that makes the binary do so. The program's command line follows it.
const helperFlag = "-internal-exec"

// The files that the helper gets after its standard ones.
const (
	helperRuleset = 3
	helperFailure = 4 // a pipe, for the reason why the program could not be started
)

// forkExecByHelper is like forkExec, for a thread that has left it to the helper to enforce rules.
func forkExecByHelper(args []string, attr syscall.ProcAttr, rules *confine.Ruleset) (pid int, err error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return 0, os.NewSyscallError("pipe", err)
	}
	failure := os.NewFile(uintptr(ends[0]), "helper")
	defer failure.Close()
	attr.Files = slices.Concat(attr.Files, []uintptr{rules.FD, uintptr(ends[1])})
	pid, err = forkExec(slices.Concat([]string{ownBinary, helperFlag}, args), &attr)
	closeAll(ends[1])
	if err != nil {
		return 0, err
	}
	if reason, _ := io.ReadAll(failure); len(reason) > 0 {
		closeAll(*attr.Sys.PidFD)
		_, err := unix.Wait4(pid, nil, 0, nil)
		return 0, errors.Join(errors.New(string(reason)), err)
	}
	return pid, nil
}

// runHelper turns this process into the program args, or exits.
func runHelper(args []string) {
	runtime.LockOSThread() // the rules and the signal on the parent's death hold for one thread
	unix.CloseOnExec(helperRuleset)
	unix.CloseOnExec(helperFailure)
	// The kernel carries this process's peak memory over to the program.
	if own, err := newFootprint(); err == nil {
		own.trim(true)
	}
	err := errors.Join(confine.EnforceWithProcSelf(helperRuleset), unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0))
	if err == nil {
		err = retryWhileBusy(func() error { return unix.Exec(args[0], args, os.Environ()) })
	}
	_, _ = unix.Write(helperFailure, []byte(err.Error()))
	unix.Exit(1)
}
