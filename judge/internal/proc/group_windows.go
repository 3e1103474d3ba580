package proc

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func unenforced() []string {
	return []string{
		"Memory is counted as it is committed, not as it is touched.",
		"The stack keeps the size that the program was linked with.",
	}
}

// group is a job object that holds all processes of a program. Windows kills them when its handle is closed, so none
// outlives the judge.
type group struct {
	cmd *exec.Cmd
	job windows.Handle
}

// jobAccounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type jobAccounting struct {
	user, kernel int64 // in units of 100 ns
	_            [2]int64
	_            [2]uint32
	active       uint32
	_            uint32
}

// startGroup starts cmd suspended, so that it cannot start other processes before it is in the job.
func startGroup(cmd *exec.Cmd) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, os.NewSyscallError("CreateJobObject", err)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	g := &group{cmd: cmd, job: job}
	if err := g.assignAndResume(); err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait(), windows.CloseHandle(job))
	}
	return g, nil
}

func (g *group) assignAndResume() error {
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	err := jobCall("SetInformationJobObject", g.job, windows.JobObjectExtendedLimitInformation, limits)
	if err != nil {
		return err
	}
	return errors.Join(g.cmd.Process.WithHandle(func(process uintptr) {
		err = windows.AssignProcessToJobObject(g.job, windows.Handle(process))
		if err != nil {
			return
		}
		if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(process); status != 0 {
			err = windows.NTStatus(status)
		}
	}), err)
}

// jobCall sets or queries info. It avoids the wrappers in x/sys, which take the address of info as an integer. That
// address would be wrong if Go moved the stack.
func jobCall[T any](name string, job windows.Handle, class uintptr, info *T) error {
	call := windows.NewLazySystemDLL("kernel32.dll").NewProc(name)
	if ok, _, err := call.Call(uintptr(job), class, uintptr(unsafe.Pointer(info)), unsafe.Sizeof(*info), 0); ok == 0 {
		return os.NewSyscallError(name, err)
	}
	return nil
}

func (g *group) query() (used Outcome, active bool, err error) {
	var times jobAccounting
	var memory windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	err = errors.Join(
		jobCall("QueryInformationJobObject", g.job, windows.JobObjectBasicAccountingInformation, &times),
		jobCall("QueryInformationJobObject", g.job, windows.JobObjectExtendedLimitInformation, &memory))
	return Outcome{CPU: time.Duration(times.user+times.kernel) * 100, Memory: int64(memory.PeakJobMemoryUsed)}, times.active > 0, err
}

func (g *group) usage() Outcome {
	used, _, _ := g.query() // end reports a failure
	return used
}

// end kills the processes that are left, calls wait for the first one, and returns what the program used.
func (g *group) end(wait func() error) (Outcome, error) {
	defer windows.CloseHandle(g.job) //nolint:errcheck // the job has ended by then
	if err := windows.TerminateJobObject(g.job, 1); err != nil {
		return Outcome{}, os.NewSyscallError("TerminateJobObject", err)
	}
	if err := wait(); g.cmd.ProcessState == nil {
		return Outcome{}, err
	}
	// Until its processes are gone, the scratch folder cannot be emptied.
	for deadline := time.Now().Add(leftoverTimeout); ; time.Sleep(time.Millisecond) {
		outcome, active, err := g.query()
		if !active || time.Now().After(deadline) {
			outcome.ExitCode = g.cmd.ProcessState.ExitCode()
			return outcome, err
		}
	}
}
