package proc

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

const (
	pipeSize = 64 << 10 // the kernel's default
	// grownPipeSize is used once the output has proved large. The program then waits for the judge less often.
	grownPipeSize = 1 << 20
)

// activeRun is the judge's side of one run. It is an io.Reader of the program's stdout. Whenever Read has to wait, it
// also collects stderr and listens for the supervisor's reply, so a run needs no other goroutine.
type activeRun struct {
	*connection
	stdout, stderr pipe
	stdoutQuota    quota
	stdoutGrown    bool
	stderrText     excerpt
	stopOnce       sync.Once // lets at most one stop request be sent, and none after close
	over           bool      // the reply has come, or never will
	reply          runReply
	err            error // of reaching the supervisor
}

// run has the supervisor process run cmd, whose Dir and Env are complete.
func (s *Supervisor) run(ctx context.Context, cmd Command) (Outcome, error) {
	var err error
	cmd.Limits.fileRoom, err = cmd.roomForFiles()
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := s.exchange(ctx, cmd)
	if err != nil {
		return Outcome{}, s.tight.explain(err)
	}
	outcome.Inherited = s.tight.blame(cmd.Limits, outcome)
	return outcome, s.renewIfWorn()
}

// exchange sends the request for cmd, and reads the program's output and the reply.
func (c *connection) exchange(ctx context.Context, cmd Command) (Outcome, error) {
	r := &activeRun{
		connection: c, stdout: pipe{-1, -1}, stderr: pipe{-1, -1},
		stdoutQuota: quota{limit: cmd.Limits.Output}, stderrText: excerpt{copyTo: cmd.Stderr},
	}
	defer r.close()
	if err := r.start(cmd); err != nil {
		r.over = true
		return Outcome{}, err
	}
	if cmd.HandedOver != nil {
		cmd.HandedOver()
	}
	defer context.AfterFunc(ctx, r.stop)()
	if cmd.ReadStdout != nil && cmd.Stdout == nil {
		cmd.ReadStdout(r)
	}
	r.drain()
	if err := cmp.Or(r.err, r.reply.err); err != nil {
		return Outcome{}, err
	}
	outcome := r.reply.outcome
	if outcome.OutputFile == PlainFile && r.reply.outputFile == nil {
		return Outcome{}, os.NewSyscallError("recvmsg", unix.EMFILE)
	}
	cmd.deliverOutput(r.reply.outputFile)
	outcome.Stderr = r.stderrText.bytes()
	if r.stdoutQuota.exceeded() {
		outcome.Exceeded = OutputLimit
	}
	return outcome, nil
}

// start opens the pipes and sends the request.
func (r *activeRun) start(cmd Command) error {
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
	request := runRequest{args: cmd.Args, env: cmd.Env, dir: cmd.Dir, named: cmd.Files, limits: cmd.Limits, judgeReads: cmd.Stdout == nil, files: len(files)}
	return r.lost(r.channel.send(&request, files...))
}

// Read reads the program's stdout. At the output limit it stops the program and returns io.EOF.
func (r *activeRun) Read(p []byte) (int, error) {
	for len(p) > 0 {
		if r.stdoutQuota.exceeded() {
			r.stop()
			return 0, io.EOF
		}
		switch n := r.stdout.read(p); {
		case n > 0:
			if !r.stdoutGrown && r.stdoutQuota.used >= pipeSize {
				r.stdoutGrown = true
				_, _ = unix.FcntlInt(uintptr(r.stdout.r), unix.F_SETPIPE_SZ, grownPipeSize) // a small pipe works too
			}
			allowed := r.stdoutQuota.take(n)
			if allowed > 0 {
				return allowed, nil
			}
		case r.over:
			return 0, io.EOF
		default:
			r.wait(r.stdout.r)
		}
	}
	return 0, nil
}

// wait blocks until stdout has data, or until it has read some stderr or the reply. A stdout of -1 is ignored.
func (r *activeRun) wait(stdout int) {
	fds := [...]unix.PollFd{readable(stdout), readable(r.stderr.r), readable(r.channel.fd)}
	poll(fds[:])
	if fds[1].Revents != 0 {
		r.readStderr()
	}
	if fds[2].Revents != 0 {
		r.over, r.err = true, r.lost(r.channel.receive(&r.reply))
		if len(r.channel.files) > 0 {
			r.reply.outputFile = os.NewFile(uintptr(r.channel.files[0]), "output")
		}
	}
}

// readStderr reads from stderr once, and reports whether there was anything.
func (r *activeRun) readStderr() bool {
	n, _ := r.stderrText.Write(r.buf[:r.stderr.read(r.buf)])
	return n > 0
}

// drain reads the rest of the output, and the reply. If the supervisor has died, it does not read the output to its
// end, because a program may be left that writes for ever.
func (r *activeRun) drain() {
	for {
		if _, err := r.Read(r.buf); errors.Is(err, io.EOF) || r.err != nil {
			break
		}
	}
	for !r.over {
		r.wait(-1)
	}
	for r.readStderr() && r.err == nil {
		continue
	}
}

// stop asks the supervisor to kill the program. Any goroutine may call it.
func (r *activeRun) stop() {
	r.stopOnce.Do(func() { _ = r.channel.send(stopRequest{}) }) // if the supervisor has died, wait reports that
}

// close leaves the supervisor ready for another run, even if the caller's ReadStdout panicked.
func (r *activeRun) close() {
	for !r.over {
		r.stop()
		r.wait(-1)
	}
	r.stopOnce.Do(func() {})
	r.reply.outputFile.Close() // harmless if it is nil or closed
	closeAll(r.stdout.r, r.stdout.w, r.stderr.r, r.stderr.w)
}
