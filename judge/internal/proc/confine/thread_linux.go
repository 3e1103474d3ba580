package confine

import (
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// firstSpareUID starts a range of user ids that distributions leave unused.
const firstSpareUID = 0x7000_0000

// Guards says which mechanisms hold a thread.
type Guards struct {
	Namespaces, Landlock, Seccomp bool
	// Signals and Truncation are guarded only by newer versions of Landlock.
	Signals, Truncation bool
	// OwnUser says that the thread has a user id that nothing else uses.
	OwnUser bool
}

// Restrict confines the calling thread, which must be locked and not the main
// one, to v and the folder scratch. entered says that Enter has been called.
func (v View) Restrict(scratch string, entered bool) (Guards, error) {
	abi := landlockABI()
	got := Guards{Namespaces: entered, Landlock: abi > 0, Signals: abi >= abiScopes, Truncation: abi >= abiTruncate}
	// The thread shares its memory with the free ones: keep programs out of it.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return got, os.NewSyscallError("prctl", err)
	}
	keepsFiles := slices.ContainsFunc(v, func(e entry) bool { return e.access == write })
	var err error
	if got.OwnUser, err = dropPrivileges(!keepsFiles); err != nil {
		return got, err
	}
	if got.Landlock {
		if err := v.with(scratch, entered).landlock(abi); err != nil {
			return got, err
		}
	}
	got.Seccomp = policy(got).install() == nil
	return got, nil
}

// with is the view that Landlock enforces.
func (v View) with(scratch string, entered bool) View {
	if entered { // the mounts hide all that is to be hidden
		v = slices.DeleteFunc(slices.Clone(v), func(e entry) bool { return e.access != write && e.access != device })
		v.add(read, []string{"/"})
	} else {
		v = slices.Clone(v)
		v.add(read, []string{"/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/sys/vm"})
	}
	v.add(write, []string{scratch})
	return v
}

// dropPrivileges leaves the thread no capability but that of passing file
// modes, by which root reads other users' toolchains and sources. The kernel
// never limits root's processes, so the thread also takes a spare user id if
// that is wanted and possible.
func dropPrivileges(changeUser bool) (changed bool, err error) {
	const noRoot, noSetuidFixup = 1 << 0, 1 << 2
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return false, os.NewSyscallError("capget", err)
	}
	keep := sets[0].Permitted & (1 << unix.CAP_DAC_OVERRIDE)
	if keep != 0 && unix.Prctl(unix.PR_SET_SECUREBITS, noRoot|noSetuidFixup, 0, 0, 0) == nil && changeUser && auditArch != 0 {
		uid := uintptr(firstSpareUID + os.Getpid())
		_, _, errno := unix.RawSyscall(unix.SYS_SETRESUID, uid, uid, uid) // unix.Setresuid changes all threads
		changed = errno == 0
	}
	sets = [2]unix.CapUserData{{Effective: keep, Permitted: keep, Inheritable: keep}}
	if err := unix.Capset(&header, &sets[0]); err != nil {
		return false, os.NewSyscallError("capset", err)
	}
	if keep != 0 {
		if err := unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_RAISE, unix.CAP_DAC_OVERRIDE, 0, 0); err != nil {
			return false, os.NewSyscallError("prctl", err)
		}
	}
	return changed, os.NewSyscallError("prctl", unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
}

// Missing has a sentence for each guard that is absent and matters.
func (g Guards) Missing() []string {
	var missing []string
	add := func(absent bool, sentence string) {
		if absent {
			missing = append(missing, sentence)
		}
	}
	add(!g.Namespaces && g.Landlock, "User namespaces are unavailable, so a program can learn the names and sizes of your files, though not read them.")
	add(!g.Namespaces && !g.Landlock, "User namespaces and Landlock are unavailable, so a program can read and change your files.")
	add(g.Namespaces && !g.Landlock, "Landlock is unavailable, so namespaces alone guard your files.")
	add(!g.Namespaces && g.Landlock && !g.Truncation, "Landlock is older than Linux 6.2, so a program can empty the files that it may read.")
	add(!g.Namespaces && !g.Signals, "Landlock's guard on signals (Linux 6.12) is unavailable, so a program can signal your other processes.")
	add(!g.Seccomp && g.Namespaces, "Seccomp is unavailable, so a program can disturb its supervisor and leave state for its next case.")
	add(!g.Seccomp && !g.Namespaces, "Seccomp is unavailable, so a program can use the network, change file modes and disturb the judge.")
	return missing
}
