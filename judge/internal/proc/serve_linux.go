package proc

import (
	"errors"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/proc/confine"
	"cpjudge/judge/internal/proc/scratch"
	"cpjudge/judge/internal/proc/tree"
)

// supervisorFlag is the argument that makes the binary a supervisor. It has the form of a flag so that a test binary
// that does not call Main rejects it, instead of running all its tests again.
const supervisorFlag = "-internal-supervisor"

// Main never returns if this process was started as a supervisor or its helper. Otherwise it raises the limits that the
// process has inherited, and exits if they leave too little room. It must be the first call in main and in a TestMain.
func Main() {
	switch {
	case len(os.Args) == 2 && os.Args[1] == supervisorFlag:
		runSupervisor()
	case len(os.Args) > 2 && os.Args[1] == helperFlag:
		runHelper(os.Args[2:])
	default:
		adoptLimits()
	}
}

func runSupervisor() {
	s := server{channel: channel{fd: unix.Stdin}}
	if err := s.channel.receive(&s.setup); err != nil {
		unix.Exit(2)
	}
	err := s.prepare()
	if err == nil {
		onDedicatedThread(func() { err = s.serve() })
	}
	if err != nil {
		_ = s.channel.send(&setupReply{err: err}) // if this fails, the judge has gone
	}
	if s.scratch != nil && !s.namespaces && scratch.Remove(s.scratch.Path) != nil {
		unix.Exit(1)
	}
	unix.Exit(0)
}

// server is the state of the supervisor process.
type server struct {
	setup
	channel   channel
	view      confine.View
	scratch   *scratch.Folder
	footprint *footprint
	spawner   spawner
	tree      tree.Tree
	census    *tree.Census
}

// prepare sets up all that concerns the whole process: its root folder, its scratch folder and its resource limits.
func (s *server) prepare() (err error) {
	s.footprint, err = newFootprint()
	if err != nil {
		return err
	}
	if err := errors.Join(dropInherited(), unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)); err != nil {
		return err
	}
	s.census = tree.NewCensus(maxThreads())
	if s.isolated {
		reserveThreads()
		read := slices.DeleteFunc(slices.Clone(s.sandbox.Read), func(path string) bool { return path == Self })
		s.view = confine.NewView(read, s.sandbox.Write, s.sandbox.Hide)
	}
	path := confine.Scratch
	if s.namespaces {
		err = s.view.Enter(diskCeiling, 2*scratch.MaxEntries)
	} else {
		s.exitOnSignal()
		path, err = scratch.New(s.tempDir)
	}
	if err != nil {
		return err
	}
	s.scratch, err = scratch.Open(path, s.namespaces)
	if err != nil {
		return err
	}
	return s.spawner.open(s.isolated)
}

// exitOnSignal makes a signal close the socket, so that the supervisor cleans up and exits as if the judge had gone.
// With namespaces this is not needed, because the kernel removes the processes and the scratch folder.
func (s *server) exitOnSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, unix.SIGTERM, unix.SIGINT, unix.SIGHUP)
	go func() {
		<-signals
		_ = unix.Shutdown(s.channel.fd, unix.SHUT_RDWR) // cannot fail on an open socket
	}()
}

// serve confines the calling thread, and runs programs from it until the socket closes. It returns an error only if it
// could not begin.
func (s *server) serve() error {
	support, err := s.confine()
	err = errors.Join(err, unix.PthreadSigmask(unix.SIG_SETMASK, &unix.Sigset_t{}, nil))
	if err != nil {
		return err
	}
	var request runRequest
	var reply runReply
	err = s.channel.send(&setupReply{scratch: s.scratch.Path, support: support})
	for lastRunWasSlow := true; err == nil; {
		s.footprint.trim(lastRunWasSlow)
		// The next request usually comes at once, and the short wait is the cheaper one.
		if next := []unix.PollFd{readable(s.channel.fd)}; !pollFor(minSampleInterval, next) {
			poll(next)
		}
		err = s.channel.receive(&request)
		if err == nil {
			reply, lastRunWasSlow = s.run(&request, s.channel.files)
			err = reply.sendOn(&s.channel)
		}
	}
	return nil
}

// confine restricts the calling thread, if isolation was asked for, and reports what is in force.
func (s *server) confine() (Support, error) {
	support := Support{Level: None, Unenforced: unenforced()}
	if !s.isolated {
		return support, nil
	}
	guards, err := s.view.Restrict(s.scratch.Path, s.namespaces, slices.Contains(s.sandbox.Read, Self))
	if err != nil {
		return support, err
	}
	if guards.Listener != nil {
		go guards.Listener.Serve(s.census.Count)
	}
	s.spawner.pendingRules = guards.PendingRules
	support.Missing, support.Quirks = guards.Missing(), guards.Quirks()
	switch {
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
	return limits
}

// reserveThreads makes Go's runtime start some threads, which then stay idle. A process that shares the kernel's cap on
// threads with programs would crash if it needed a new thread while a program had used up the cap.
func reserveThreads() {
	const reserve = 8
	var holding, finished sync.WaitGroup
	holding.Add(reserve)
	for range reserve {
		finished.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			holding.Done()
			holding.Wait()
		})
	}
	finished.Wait()
}

// onDedicatedThread calls f on a thread that is not the main one and that runs nothing else, then or later.
func onDedicatedThread(f func()) {
	onOtherGoroutine(func() {
		runtime.LockOSThread()
		if unix.Gettid() != os.Getpid() {
			f()
			return
		}
		// This is the main thread. While it stays locked, the next goroutine must get another.
		defer runtime.UnlockOSThread()
		onDedicatedThread(f)
	})
}

// onOtherGoroutine calls f on a new goroutine and waits for it. If the caller is locked to the confined thread,
// f therefore runs on a thread that is not confined.
func onOtherGoroutine(f func()) {
	var done sync.WaitGroup
	done.Go(f)
	done.Wait()
}
