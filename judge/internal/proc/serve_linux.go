package proc

import (
	"errors"
	"fmt"
	"os"
	"os/signal"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/proc/confine"
	"cpjudge/judge/internal/proc/scratch"
	"cpjudge/judge/internal/proc/tree"
)

// supervisorFlag is a flag so that a test binary that forgets to call Main
// rejects it, and does not run its tests again.
const supervisorFlag = "-internal-supervisor"

// Main turns this process into a supervisor, and never returns, if it was
// started as one. It must come first in main and in a TestMain.
func Main() {
	if len(os.Args) != 2 || os.Args[1] != supervisorFlag {
		return
	}
	s := server{channel: channel{fd: unix.Stdin}}
	if err := s.channel.receive(&s.setup); err != nil {
		unix.Exit(2)
	}
	err := s.prepare()
	if err == nil {
		onSpareThread(func() { err = s.serve() })
	}
	if err != nil {
		_ = s.channel.send(&greeting{failure: err.Error()}) // nobody else to tell
	}
	if s.scratch != nil && !s.namespaces && scratch.Remove(s.scratch.Path) != nil {
		unix.Exit(1)
	}
	unix.Exit(0)
}

// server is the supervisor's own state.
type server struct {
	setup
	channel   channel
	view      confine.View
	scratch   *scratch.Folder
	footprint *footprint
	spawner   spawner
	tree      tree.Tree
}

// prepare does the setting up that concerns the whole process.
func (s *server) prepare() (err error) {
	if s.footprint, err = newFootprint(); err != nil {
		return err
	}
	if err := errors.Join(forgetInheritance(), unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)); err != nil {
		return err
	}
	if s.isolated {
		reserveThreads()
		s.view = confine.NewView(s.sandbox.Read, s.sandbox.Write, s.sandbox.Hide)
	}
	path := confine.Scratch
	if s.namespaces {
		err = s.view.Enter(maxDisk+diskSlack, 2*scratch.MaxEntries)
	} else {
		s.leaveOnSignal()
		path, err = scratch.New(s.tempDir)
	}
	if err != nil {
		return err
	}
	if s.scratch, err = scratch.Open(path, s.namespaces); err != nil {
		return err
	}
	return s.spawner.open(s.isolated)
}

// leaveOnSignal treats a request to end like the judge's departure. In a
// namespace there is no need, as the kernel cleans up.
func (s *server) leaveOnSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, unix.SIGTERM, unix.SIGINT, unix.SIGHUP)
	go func() {
		<-signals
		_ = unix.Shutdown(s.channel.fd, unix.SHUT_RDWR) // cannot fail on an open socket
	}()
}

// serve confines the calling thread and runs programs from it until the judge
// goes away. An error means that it could not begin.
func (s *server) serve() error {
	support, err := s.confine()
	if err = errors.Join(err, unix.PthreadSigmask(unix.SIG_SETMASK, &unix.Sigset_t{}, nil)); err != nil {
		return err
	}
	var req request
	var rep report
	err = s.channel.send(&greeting{scratch: s.scratch.Path, support: support})
	for slow := true; err == nil; {
		s.footprint.trim(slow)
		if next := []unix.PollFd{readable(s.channel.fd)}; !awaitBriefly(minTick, next) {
			await(next)
		}
		if err = s.channel.receive(&req); err == nil {
			rep, slow = s.run(&req, s.channel.files)
			err = s.channel.send(&rep)
		}
	}
	return nil
}

func (s *server) confine() (Support, error) {
	support := Support{Level: None, Unenforced: unenforced()}
	if !s.isolated {
		return support, nil
	}
	guards, err := s.view.Restrict(s.scratch.Path, s.namespaces)
	if err != nil {
		return support, err
	}
	switch support.Missing = guards.Missing(); {
	case guards.Namespaces && guards.Landlock && guards.Seccomp:
		support.Level = Full
	case guards.Namespaces || guards.Landlock:
		support.Level = Partial
	}
	return support, capProcesses(guards.Namespaces || guards.OwnUser)
}

func unenforced() (limits []string) {
	if !tree.Visible() {
		limits = append(limits, "This kernel does not list a process's children, so CPU time and memory are checked only when a program ends.")
	}
	var stack unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_STACK, &stack) == nil && stack.Max < maxStack {
		limits = append(limits, fmt.Sprintf("The stack cannot grow past %d MiB, the hard limit (ulimit -Hs) that the judge was started with.", stack.Max>>20))
	}
	return limits
}
