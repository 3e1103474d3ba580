package confine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/base/fspath"
)

const (
	// Scratch is the path of the scratch folder after Enter.
	Scratch = "/judge-scratch"
	// newRoot is where the new root is mounted while it is being built. Any existing folder would do.
	newRoot = "/tmp"

	readOnly = unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID
)

// Enter gives a process that was started by a Launcher a new root folder. That holds only v, a /proc for the new
// namespace, and Scratch, which has room for the given number of bytes and files.
func (v View) Enter(bytes int64, files int) error {
	if os.Getpid() != 1 {
		return errors.New("not in a namespace of its own")
	}
	if err := mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return err
	}
	// Mounting newRoot covers any entries of v that lie under it, so keep a way to the old folder.
	covered, err := unix.Open(newRoot, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return &os.PathError{Op: "open", Path: newRoot, Err: err}
	}
	defer unix.Close(covered)
	coveredPath := fspath.Resolve(newRoot)
	if err := errors.Join(mount("tmpfs", newRoot, "tmpfs", 0, "mode=755"), mount("", newRoot, "", unix.MS_UNBINDABLE, "")); err != nil {
		return err
	}
	for _, e := range v {
		source := e.path
		if fspath.Within(e.path, coveredPath) {
			source = "/proc/self/fd/" + strconv.Itoa(covered) + strings.TrimPrefix(e.path, coveredPath)
		}
		if err := e.place(source); err != nil {
			return err
		}
	}
	if err := addSpecialFiles(fmt.Sprintf("mode=700,size=%d,nr_inodes=%d", bytes, files)); err != nil {
		return err
	}
	return v.pivot()
}

// place mounts source at the path of e in the new root. A hidden entry is covered with something empty instead.
func (e entry) place(source string) error {
	at := newRoot + e.path
	if err := e.makeMountPoint(at); err != nil {
		return err
	}
	attributes := uint64(readOnly | unix.MOUNT_ATTR_NODEV)
	switch e.access {
	case link:
		return os.Symlink(e.target, at)
	case device:
		attributes = readOnly
	case write:
		attributes &^= unix.MOUNT_ATTR_RDONLY
	case hidden:
		if e.dir {
			return mount("tmpfs", at, "tmpfs", 0, "mode=755")
		}
		source = "/dev/null" // which cannot even be opened, as the mount forbids devices
	}
	if err := mount(source, at, "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
		return err
	}
	return restrictMount(at, unix.AT_RECURSIVE, attributes)
}

// makeMountPoint creates an empty folder or file to mount e on. For a link it creates only the parent folders.
func (e entry) makeMountPoint(at string) error {
	if e.dir {
		return os.MkdirAll(at, 0o755)
	}
	if err := os.MkdirAll(filepath.Dir(at), 0o755); err != nil || e.access == link {
		return err
	}
	if err := unix.Mknod(at, unix.S_IFREG|0o644, 0); err != nil && !errors.Is(err, unix.EEXIST) {
		return &os.PathError{Op: "create", Path: at, Err: err}
	}
	return nil
}

// addSpecialFiles adds the parts of the new root that do not come from the old one.
func addSpecialFiles(scratchOptions string) error {
	const plain = unix.MS_NOSUID | unix.MS_NODEV
	return errors.Join(
		os.Mkdir(newRoot+"/proc", 0o755),
		mount("proc", newRoot+"/proc", "proc", plain|unix.MS_NOEXEC|unix.MS_RDONLY, "hidepid=ptraceable"),
		os.Mkdir(newRoot+Scratch, 0o755),
		mount("tmpfs", newRoot+Scratch, "tmpfs", plain|unix.MS_NOATIME, scratchOptions),
		os.Symlink("/proc/self/fd", newRoot+"/dev/fd"),
		os.Symlink("fd/0", newRoot+"/dev/stdin"),
		os.Symlink("fd/1", newRoot+"/dev/stdout"),
		os.Symlink("fd/2", newRoot+"/dev/stderr"),
		linkSharedMemory(),
	)
}

// linkSharedMemory makes /dev/shm, where POSIX semaphores are kept, lead to Scratch, unless the view has that path.
func linkSharedMemory() error {
	if err := os.Symlink(Scratch, newRoot+"/dev/shm"); !errors.Is(err, os.ErrExist) {
		return err
	}
	return nil
}

// pivot makes the new root read-only, moves the process into it and unmounts the old root.
func (v View) pivot() error {
	for _, e := range v {
		if e.access == hidden && e.dir {
			if err := restrictMount(newRoot+e.path, 0, readOnly); err != nil {
				return err
			}
		}
	}
	if err := errors.Join(restrictMount(newRoot, 0, readOnly), os.Chdir(newRoot)); err != nil {
		return err
	}
	if err := unix.PivotRoot(".", "."); err != nil {
		return os.NewSyscallError("pivot_root", err)
	}
	return os.NewSyscallError("umount", unix.Unmount(".", unix.MNT_DETACH))
}

func mount(source, at, kind string, flags uintptr, options string) error {
	return os.NewSyscallError("mount "+at, unix.Mount(source, at, kind, flags, options))
}

func restrictMount(at string, flags uint, attributes uint64) error {
	err := unix.MountSetattr(unix.AT_FDCWD, at, flags, &unix.MountAttr{Attr_set: attributes})
	return os.NewSyscallError("mount_setattr "+at, err)
}
