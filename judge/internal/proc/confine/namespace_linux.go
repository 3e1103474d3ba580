package confine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	// Scratch is the writable folder in a root that Enter has made.
	Scratch = "/judge-scratch"
	// stage is where the new root is put together. Any folder would do.
	stage = "/tmp"

	namespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID |
		unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS
	readOnly = unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID
)

// Unshare makes attr start a process as root of its own namespaces, where it
// can call Enter.
func Unshare(attr *syscall.SysProcAttr) {
	attr.Cloneflags = namespaces
	attr.UidMappings = idMap("/proc/self/uid_map", os.Geteuid())
	attr.GidMappings = idMap("/proc/self/gid_map", os.Getegid())
}

// idMap keeps every id for root, who may be judging in another user's folder.
// An ordinary user can map only their own.
func idMap(current string, own int) []syscall.SysProcIDMap {
	text, err := os.ReadFile(current)
	if err != nil || os.Geteuid() != 0 {
		return []syscall.SysProcIDMap{{ContainerID: 0, HostID: own, Size: 1}}
	}
	var ids []syscall.SysProcIDMap
	for line := range strings.Lines(string(text)) {
		var first, outer, size int
		if _, err := fmt.Sscan(line, &first, &outer, &size); err == nil {
			ids = append(ids, syscall.SysProcIDMap{ContainerID: first, HostID: first, Size: size})
		}
	}
	return ids
}

// Enter replaces the root of a process started with Unshare by one that holds
// only v, its own /proc, and a Scratch of the given capacity.
func (v View) Enter(bytes int64, files int) error {
	if os.Getpid() != 1 {
		return errors.New("not in a namespace of its own")
	}
	if err := mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return err
	}
	// The stage covers a folder that may hold some sources, so open them first.
	sources := make([]string, len(v))
	for i, e := range v {
		fd, err := unix.Open(e.path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		if err != nil {
			return &os.PathError{Op: "open", Path: e.path, Err: err}
		}
		defer unix.Close(fd)
		sources[i] = "/proc/self/fd/" + strconv.Itoa(fd)
	}
	if err := errors.Join(mount("tmpfs", stage, "tmpfs", 0, "mode=755"), mount("", stage, "", unix.MS_UNBINDABLE, "")); err != nil {
		return err
	}
	for i, e := range v {
		if err := e.place(sources[i]); err != nil {
			return err
		}
	}
	if err := furnish(fmt.Sprintf("mode=700,size=%d,nr_inodes=%d", bytes, files)); err != nil {
		return err
	}
	return v.pivot()
}

// place puts e into the new root.
func (e entry) place(source string) error {
	at := stage + e.path
	if err := e.makeRoom(at); err != nil {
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
		source = "/dev/null" // cannot be opened where devices are forbidden
	}
	if err := mount(source, at, "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
		return err
	}
	return restrictMount(at, unix.AT_RECURSIVE, attributes)
}

// makeRoom creates what must exist before e can be placed.
func (e entry) makeRoom(at string) error {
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

// furnish adds the parts of the new root that do not come from the old one.
func furnish(scratchOptions string) error {
	const plain = unix.MS_NOSUID | unix.MS_NODEV
	return errors.Join(
		os.Mkdir(stage+"/proc", 0o755),
		mount("proc", stage+"/proc", "proc", plain|unix.MS_NOEXEC|unix.MS_RDONLY, "hidepid=ptraceable"),
		os.Mkdir(stage+Scratch, 0o755),
		mount("tmpfs", stage+Scratch, "tmpfs", plain|unix.MS_NOATIME, scratchOptions),
		os.Symlink("/proc/self/fd", stage+"/dev/fd"),
		os.Symlink("fd/0", stage+"/dev/stdin"),
		os.Symlink("fd/1", stage+"/dev/stdout"),
		os.Symlink("fd/2", stage+"/dev/stderr"),
		sharedMemory(),
	)
}

// sharedMemory sends POSIX semaphores and the like to the scratch folder,
// unless the view has something of its own in their place.
func sharedMemory() error {
	if err := os.Symlink(Scratch, stage+"/dev/shm"); !errors.Is(err, os.ErrExist) {
		return err
	}
	return nil
}

// pivot seals the new root, moves into it and lets go of the old one.
func (v View) pivot() error {
	for _, e := range v {
		if e.access == hidden && e.dir {
			if err := restrictMount(stage+e.path, 0, readOnly); err != nil {
				return err
			}
		}
	}
	if err := errors.Join(restrictMount(stage, 0, readOnly), os.Chdir(stage)); err != nil {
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
