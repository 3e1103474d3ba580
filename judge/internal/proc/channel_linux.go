package proc

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/proc/confine"
)

const (
	headerSize = 4 // bytes, which hold the length of a message
	maxFiles   = 3 // stdout, stderr and stdin
)

// channel is one end of the socket between the judge and its supervisor. Each message is sent as its length and then
// its encoding, together with up to maxFiles file descriptors.
type channel struct {
	fd      int
	out, in codec
	buf     []byte
	files   []int // the descriptors that came with the last message, which the receiver must close
}

func (c *channel) send(m message, files ...int) error {
	c.out.data = append(c.out.data[:0], make([]byte, headerSize)...)
	m.fields(&c.out)
	binary.NativeEndian.PutUint32(c.out.data, uint32(len(c.out.data)-headerSize))
	var rights []byte
	if len(files) > 0 {
		rights = unix.UnixRights(files...)
	}
	for rest := c.out.data; len(rest) > 0; {
		n, err := unix.SendmsgN(c.fd, rest, rights, nil, unix.MSG_NOSIGNAL)
		if err == nil {
			rest, rights = rest[n:], nil
		} else if !errors.Is(err, unix.EINTR) {
			return err
		}
	}
	return nil
}

// receive decodes the next message into m. It skips stop requests, which by then refer to a run that is over.
func (c *channel) receive(m message) error {
	c.files = c.files[:0]
	size := 0
	for size == 0 {
		if err := c.readFull(headerSize); err != nil {
			return err
		}
		size = int(binary.NativeEndian.Uint32(c.buf))
	}
	if err := c.readFull(size); err != nil {
		return err
	}
	c.in = codec{data: c.buf, reading: true}
	m.fields(&c.in)
	return nil
}

// readFull reads size bytes into c.buf, and adds any descriptors that come with them to c.files. It avoids
// unix.Recvmsg, which allocates on every call and so would make the supervisor grow.
func (c *channel) readFull(size int) error {
	c.buf = slices.Grow(c.buf[:0], size)[:size]
	for rest := c.buf; len(rest) > 0; {
		var control struct {
			unix.Cmsghdr
			files [maxFiles]int32
		}
		vector := unix.Iovec{Base: &rest[0]}
		vector.SetLen(len(rest))
		header := unix.Msghdr{Iov: &vector, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&control))}
		header.SetControllen(int(unsafe.Sizeof(control)))
		n, _, errno := unix.Syscall(unix.SYS_RECVMSG, uintptr(c.fd), uintptr(unsafe.Pointer(&header)), unix.MSG_CMSG_CLOEXEC)
		switch {
		case errno == unix.EINTR:
			continue
		case errno != 0:
			return errno
		case n == 0:
			return io.EOF
		}
		for i := range (int(control.Len) - unix.SizeofCmsghdr) / int(unsafe.Sizeof(control.files[0])) {
			c.files = append(c.files, int(control.files[i]))
		}
		rest = rest[n:]
	}
	return nil
}

// A message goes between the judge and its supervisor. Its fields method lists its fields for a codec, and serves both
// to encode and to decode it. Both sides are the same binary, so the encoding needs no version or checks.
type message interface{ fields(*codec) }

// setup is the judge's first message.
type setup struct {
	tempDir              string
	isolated, namespaces bool
	sandbox              Sandbox
	// launcher starts a supervisor that has namespaces. It is not sent.
	launcher confine.Launcher
}

func (m *setup) fields(c *codec) {
	text(c, &m.tempDir)
	c.flags(&m.isolated, &m.namespaces)
	c.lists(&m.sandbox.Read, &m.sandbox.Write, &m.sandbox.Hide)
}

// setupReply answers setup.
type setupReply struct {
	err     error
	scratch string
	support Support
}

func (m *setupReply) fields(c *codec) {
	c.failure(&m.err)
	text(c, &m.scratch)
	text(c, &m.support.Level)
	c.lists(&m.support.Missing, &m.support.Unenforced, &m.support.Quirks)
}

// runRequest asks for a run. It is sent with the descriptors of stdout, stderr and, if there is one, stdin.
type runRequest struct {
	args, env []string
	dir       string
	named     NamedFiles
	limits    Limits
	// judgeReads says that stdout leads to the judge, not to another program.
	judgeReads bool
	// files is how many descriptors were sent. The kernel drops those that the supervisor has no room for.
	files int
}

func (m *runRequest) fields(c *codec) {
	c.lists(&m.args, &m.env)
	text(c, &m.dir)
	text(c, &m.named.Input)
	text(c, &m.named.Output)
	number(c, &m.limits.CPU, &m.limits.Wall)
	number(c, &m.limits.Memory, &m.limits.Output, &m.limits.fileRoom)
	c.flags(&m.judgeReads, &m.limits.Coarse)
	number(c, &m.files)
}

// stopRequest ends the current run, if there still is one. It is the only empty message, and has no reply.
type stopRequest struct{}

func (stopRequest) fields(*codec) {}

// runReply answers runRequest, once no process of the run is left.
type runReply struct {
	err     error
	outcome Outcome
	// outputFile goes with the message as a descriptor. It is nil unless outcome.OutputFile is PlainFile.
	outputFile *os.File
}

// sendOn sends m, and closes its file.
func (m *runReply) sendOn(c *channel) error {
	if m.outputFile == nil {
		return c.send(m)
	}
	defer m.outputFile.Close()
	return c.send(m, int(m.outputFile.Fd()))
}

func (m *runReply) fields(c *codec) {
	c.failure(&m.err)
	text(c, &m.outcome.Signal)
	text(c, &m.outcome.Exceeded)
	text(c, &m.outcome.OutputFile)
	number(c, &m.outcome.ExitCode)
	number(c, &m.outcome.CPU, &m.outcome.Wall)
	number(c, &m.outcome.Memory)
}
