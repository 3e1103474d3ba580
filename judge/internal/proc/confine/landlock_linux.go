package confine

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/base/fspath"
)

// The versions of Landlock that brought each feature.
const (
	abiRefer    = 2
	abiTruncate = 3
	abiTCP      = 4
	abiScopes   = 6
)

const (
	readRights = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR
	fileRights = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	version1Rights = unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1 // all bits up to MAKE_SYM
)

// landlockABI is the kernel's version of Landlock, or 0 without it.
func landlockABI() int {
	abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(abi)
}

// Ruleset is a set of Landlock rules that is not yet in force.
type Ruleset struct {
	FD      uintptr
	handled uint64 // the rights that are denied wherever no rule allows them
}

// Close releases r. Threads that have enforced it stay limited.
func (r *Ruleset) Close() { unix.Close(int(r.FD)) }

// enforce limits the calling thread to v.
func (v View) enforce(abi int) error {
	rules, err := v.ruleset(abi)
	if err != nil {
		return err
	}
	defer rules.Close()
	return rules.enforce()
}

// ruleset returns the rules that limit a thread to v.
func (v View) ruleset(abi int) (*Ruleset, error) {
	attr := unix.LandlockRulesetAttr{Handled_access_fs: version1Rights}
	if abi >= abiRefer {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if abi >= abiTruncate {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if abi >= abiTCP {
		attr.Handled_access_net = unix.LANDLOCK_ACCESS_NET_BIND_TCP | unix.LANDLOCK_ACCESS_NET_CONNECT_TCP
	}
	if abi >= abiScopes {
		attr.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return nil, os.NewSyscallError("landlock_create_ruleset", errno)
	}
	rules := &Ruleset{FD: fd, handled: attr.Handled_access_fs}
	for _, e := range v {
		if e.access == link || e.access == hidden {
			continue
		}
		if err := rules.allowExceptHidden(e, v); err != nil {
			rules.Close()
			return nil, err
		}
	}
	return rules, nil
}

// enforce puts r in force for the calling thread.
func (r *Ruleset) enforce() error {
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, r.FD, 0, 0); errno != 0 {
		return os.NewSyscallError("landlock_restrict_self", errno)
	}
	return nil
}

// EnforceWithProcSelf limits the calling thread to the Ruleset whose FD it has inherited, and to those files of
// /proc/self that runtimes read. The rest of that folder tells of the machine's network and mounts.
func EnforceWithProcSelf(fd uintptr) error {
	rules := Ruleset{FD: fd, handled: version1Rights}
	for _, name := range []string{"cmdline", "environ", "maps", "stat", "statm", "status"} {
		if err := rules.allow("/proc/self/"+name, unix.LANDLOCK_ACCESS_FS_READ_FILE); err != nil {
			return err
		}
	}
	return rules.enforce()
}

// allowExceptHidden allows e, except for the paths that v hides. A Landlock rule cannot have exceptions, so a folder
// with something hidden inside gets a rule for each of its other children.
func (r *Ruleset) allowExceptHidden(e entry, v View) error {
	if slices.ContainsFunc(v, func(h entry) bool { return h.access == hidden && h.path == e.path }) {
		return nil
	}
	if !slices.ContainsFunc(v, func(h entry) bool { return h.access == hidden && fspath.Within(h.path, e.path) }) {
		return r.allow(e.path, e.rights())
	}
	children, _ := os.ReadDir(e.path) // the children of a folder that cannot be listed stay forbidden
	for _, child := range children {
		if child.Type()&os.ModeSymlink != 0 {
			continue
		}
		if err := r.allowExceptHidden(entry{path: filepath.Join(e.path, child.Name()), access: e.access, dir: child.IsDir()}, v); err != nil {
			return err
		}
	}
	return r.allow(e.path, unix.LANDLOCK_ACCESS_FS_READ_DIR)
}

func (e entry) rights() uint64 {
	rights := uint64(readRights)
	if e.access != read {
		rights = ^uint64(unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK)
	}
	if !e.dir {
		rights &= fileRights
	}
	return rights
}

// allow grants rights at and below path. It skips a path that is missing or that the judge itself cannot reach.
func (r *Ruleset) allow(path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if errors.Is(err, unix.ENOENT) || errors.Is(err, unix.EACCES) {
		return nil
	}
	if err != nil {
		return &os.PathError{Op: "open", Path: path, Err: err}
	}
	defer unix.Close(fd)
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights & r.handled, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, r.FD, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return &os.PathError{Op: "landlock_add_rule", Path: path, Err: errno}
	}
	return nil
}
