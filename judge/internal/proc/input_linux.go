package proc

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// NewInput copies r to a nameless, read-only file that a program can read, seek or map. The caller closes it.
func NewInput(r io.Reader) (*os.File, error) {
	f, err := newMemoryFile("input")
	if err == nil {
		err = copyInput(f, r)
	}
	if err == nil {
		_, err = f.Seek(0, io.SeekStart)
	}
	if err == nil {
		err = seal(f)
	}
	if err != nil {
		f.Close() // harmless if it is nil
		return nil, findTightLimits().explain(err)
	}
	return f, nil
}

// copyInput is io.Copy, but it spares a small input the large buffer, which would be most of a run's garbage.
func copyInput(f *os.File, r io.Reader) error {
	const small = 1 << 10
	copied, err := io.Copy(f, io.LimitReader(r, small))
	if err == nil && copied == small {
		_, err = io.Copy(f, r)
	}
	return err
}

func newMemoryFile(name string) (*os.File, error) {
	fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(fd), name), nil
}

// seal makes the content and the size of f unchangeable, even for a program that opens it again for writing.
func seal(f *os.File) error {
	const fixed = unix.F_SEAL_SEAL | unix.F_SEAL_SHRINK | unix.F_SEAL_GROW
	// Before Linux 6.7, F_SEAL_WRITE forbids even read-only shared mappings.
	_, err := unix.FcntlInt(f.Fd(), unix.F_ADD_SEALS, fixed|unix.F_SEAL_FUTURE_WRITE)
	if errors.Is(err, unix.EINVAL) {
		_, err = unix.FcntlInt(f.Fd(), unix.F_ADD_SEALS, fixed|unix.F_SEAL_WRITE)
	}
	return os.NewSyscallError("fcntl", err)
}
