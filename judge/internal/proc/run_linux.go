package proc

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

const (
	pipeSize = 64 << 10
	// grownPipeSize saves switches between the program and the judge, once
	// the output has proved large.
	grownPipeSize = 1 << 20
)

// run is the judge's side of one run. It reads as the program's stdout, and
// attends to stderr and the supervisor whenever that has to wait.
type run struct {
	s      *Supervisor
	name   string
	stdout pipe
	stderr pipe
	quota  quota
	errors excerpt
	grown  bool
	// stopping lets only one stop be sent, and none once the run is over.
	stopping sync.Once
	over     bool
	report   report
	err      error
}

// pipe is read without blocking. The judge keeps both ends, since it is the
// report that ends a run, and an end of file would only wake it twice.
type pipe struct{ r, w int }

func (p *pipe) open() error {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return os.NewSyscallError("pipe", err)
	}
	p.r, p.w = ends[0], ends[1]
	_, err := unix.FcntlInt(uintptr(p.r), unix.F_SETFL, unix.O_NONBLOCK)
	return os.NewSyscallError("fcntl", err)
}

// read returns 0 if the pipe is empty, or was never opened.
func (p *pipe) read(buf []byte) int {
	n, _ := unix.Read(p.r, buf)
	return max(n, 0)
}

func (s *Supervisor) begin(cmd Command) (*run, error) {
	r := &run{
		s: s, name: cmd.Args[0], stdout: pipe{-1, -1}, stderr: pipe{-1, -1},
		quota: quota{limit: cmd.Limits.Output}, errors: excerpt{copyTo: cmd.Stderr},
	}
	if err := r.request(cmd); err != nil {
		r.over = true
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *run) request(cmd Command) error {
	err := r.stderr.open()
	if err == nil && cmd.Stdout == nil {
		err = r.stdout.open()
	}
	if err != nil {
		return err
	}
	files := []int{r.stdout.w, r.stderr.w}
	if cmd.Stdout != nil {
		files[0] = int(cmd.Stdout.Fd())
	}
	if cmd.Stdin != nil {
		files = append(files, int(cmd.Stdin.Fd()))
	}
	defer runtime.KeepAlive(&cmd)
	return lost(r.s.channel.send(&request{
		args: cmd.Args, env: cmd.environment(r.s.scratch), dir: cmp.Or(cmd.Dir, r.s.scratch),
		limits: cmd.Limits, judgeReads: cmd.Stdout == nil,
	}, files...))
}

func lost(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot reach the supervisor: %w", err)
}

func (r *run) Read(p []byte) (int, error) {
	for len(p) > 0 {
		if r.quota.exceeded() {
			r.stop()
			return 0, io.EOF
		}
		if n := r.stdout.read(p); n > 0 {
			r.grow()
			if n = r.quota.take(n); n > 0 {
				return n, nil
			}
		} else if r.over {
			return 0, io.EOF
		} else {
			r.wait(r.stdout.r)
		}
	}
	return 0, nil
}

func (r *run) grow() {
	if !r.grown && r.quota.used >= pipeSize {
		r.grown = true
		_, _ = unix.FcntlInt(uintptr(r.stdout.r), unix.F_SETPIPE_SZ, grownPipeSize) // only slower without
	}
}

// wait returns when stdout, which may be -1, has data or something else happens.
func (r *run) wait(stdout int) {
	fds := [...]unix.PollFd{readable(stdout), readable(r.stderr.r), readable(r.s.channel.fd)}
	await(fds[:])
	if fds[1].Revents != 0 {
		r.readStderr()
	}
	if fds[2].Revents != 0 {
		r.over, r.err = true, lost(r.s.channel.receive(&r.report))
	}
}

func (r *run) readStderr() (more bool) {
	n := r.stderr.read(r.s.buf)
	r.errors.add(r.s.buf[:n])
	return n > 0
}

// drain takes all remaining output and the report.
func (r *run) drain() {
	for {
		if _, err := r.Read(r.s.buf); errors.Is(err, io.EOF) || r.err != nil {
			break
		}
	}
	for !r.over {
		r.wait(-1)
	}
	for r.readStderr() && r.err == nil {
		continue // without a supervisor, a writer may be left that never ends
	}
}

// stop asks for the tree to be killed. Any goroutine may call it.
func (r *run) stop() {
	r.stopping.Do(func() { _ = r.s.channel.send(stop{}) }) // wait notices a lost supervisor
}

// close leaves the supervisor ready for another run, even if the caller's
// reader panicked.
func (r *run) close() {
	for !r.over {
		r.stop()
		r.wait(-1)
	}
	r.stopping.Do(func() {})
	closeAll(r.stdout.r, r.stdout.w, r.stderr.r, r.stderr.w)
}

func (r *run) result() (Outcome, error) {
	if err := cmp.Or(r.err, textError(r.report.failure)); err != nil {
		return Outcome{}, fmt.Errorf("run %s: %w", r.name, err)
	}
	outcome := r.report.outcome
	outcome.Stderr = r.errors.bytes()
	if r.quota.exceeded() {
		outcome.Exceeded = OutputLimit
	}
	return outcome, nil
}
