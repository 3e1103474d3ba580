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

// group is a job object that holds a program. Closing it kills what it holds,
// so nothing outlives the judge.
type group struct {
	cmd    *exec.Cmd
	job    windows.Handle
	exited chan struct{}
	err    error // of waiting, once exited
}

// jobAccounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type jobAccounting struct {
	user, kernel int64 // in units of 100 ns
	_            [2]int64
	_            [2]uint32
	active       uint32
	_            uint32
}

// startGroup starts cmd suspended, so that it cannot spawn outside the job.
func startGroup(cmd *exec.Cmd) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, os.NewSyscallError("CreateJobObject", err)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	g := &group{cmd: cmd, job: job, exited: make(chan struct{})}
	if err := g.adopt(); err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait(), windows.CloseHandle(job))
	}
	go func() {
		g.err = cmd.Wait()
		close(g.exited)
	}()
	return g, nil
}

func (g *group) adopt() error {
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	err := jobCall("SetInformationJobObject", g.job, windows.JobObjectExtendedLimitInformation, limits)
	if err != nil {
		return err
	}
	return errors.Join(g.cmd.Process.WithHandle(func(process uintptr) {
		if err = windows.AssignProcessToJobObject(g.job, windows.Handle(process)); err != nil {
			return
		}
		if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(process); status != 0 {
			err = windows.NTStatus(status)
		}
	}), err)
}

// jobCall sets or queries info. The wrappers in x/sys take its address as a
// number, which would go stale if the stack moved.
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

// end kills what is left and gives the final figures.
func (g *group) end() (Outcome, error) {
	defer windows.CloseHandle(g.job) //nolint:errcheck // nothing is left to lose
	if err := windows.TerminateJobObject(g.job, 1); err != nil {
		return Outcome{}, os.NewSyscallError("TerminateJobObject", err)
	}
	if <-g.exited; g.cmd.ProcessState == nil {
		return Outcome{}, g.err
	}
	// Until its processes are gone, the scratch folder cannot be emptied.
	for deadline := time.Now().Add(strayPatience); ; time.Sleep(time.Millisecond) {
		outcome, active, err := g.query()
		if !active || time.Now().After(deadline) {
			outcome.ExitCode = g.cmd.ProcessState.ExitCode()
			return outcome, err
		}
	}
}
