package proc

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	headerSize = 4
	maxFiles   = 3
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
