package confine

import (
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// firstSpareUID starts a range of user ids that distributions leave unused.
const firstSpareUID = 0x7000_0000

// Guards says which mechanisms confine a thread.
type Guards struct {
	Namespaces, Landlock, Seccomp bool
	// Signals and Truncation are guarded only by newer versions of Landlock.
	Signals, Truncation bool
	// Moves says that Landlock, if there is any, lets a program move a file from one folder to another.
	Moves bool
	// Listener must be served, or programs will hang. It is nil on old kernels, and in containers that have their own.
	Listener *Listener
	// PendingRules is set if Landlock is not in force yet. Each program's process must then get a new Ruleset from it,
	// and call EnforceWithProcSelf. A shared one would grow with every run, and take ever longer to enforce.
	PendingRules func() (*Ruleset, error)
	// OwnUser says that the thread has a user id that nothing else uses.
	OwnUser bool
}

// Restrict confines the calling thread to v and the folder scratch. The goroutine must be locked to the thread, which
// must not be the main one. entered says that Enter has been called. procSelf says that programs need /proc/self.
func (v View) Restrict(scratch string, entered, procSelf bool) (Guards, error) {
	abi := landlockABI()
	got := Guards{Namespaces: entered, Landlock: abi > 0, Signals: abi >= abiScopes, Truncation: abi >= abiTruncate}
	got.Moves = !got.Landlock || abi >= abiRefer
	// The confined thread shares its memory with the unconfined ones, so programs must not be able to access it.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return got, os.NewSyscallError("prctl", err)
	}
	// Files that outlast the run must belong to the user, so a program that may write such files keeps the user's id.
	keepsFiles := slices.ContainsFunc(v, func(e entry) bool { return e.access == write })
	ownUser, err := dropPrivileges(!keepsFiles)
	if err != nil {
		return got, err
	}
	got.OwnUser = ownUser
	if got.Landlock {
		allowed := v.forLandlock(scratch, entered)
		if procSelf && !entered {
			got.PendingRules = func() (*Ruleset, error) { return allowed.ruleset(abi) }
		} else if err := allowed.enforce(abi); err != nil {
			return got, err
		}
	}
	got.Listener, err = policy(got, true).install(true)
	if err != nil {
		_, err = policy(got, false).install(false)
	}
	got.Seccomp = err == nil
	return got, nil
}

// forLandlock returns the view for Landlock to enforce, which includes scratch.
func (v View) forLandlock(scratch string, entered bool) View {
	if entered { // the new root holds only what may be read, so Landlock needs to limit only writing
		v = slices.DeleteFunc(slices.Clone(v), func(e entry) bool { return e.access != write && e.access != device })
		v.add(read, []string{"/"})
	} else {
		v = slices.Clone(v)
		v.add(read, []string{"/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/sys/vm"})
	}
	v.add(write, []string{scratch})
	return v
}

// dropPrivileges takes all capabilities from the thread except CAP_DAC_OVERRIDE, which root needs to read other users'
// toolchains and sources. The kernel does not cap the number of root's processes, so if changeUser is set, the thread
// also tries to take a spare user id. changed says whether it did.
func dropPrivileges(changeUser bool) (changed bool, err error) {
	const noRoot, noSetuidFixup = 1 << 0, 1 << 2 // SECBIT_NOROOT and SECBIT_NO_SETUID_FIXUP
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return false, os.NewSyscallError("capget", err)
	}
	keep := sets[0].Permitted & (1 << unix.CAP_DAC_OVERRIDE)
	bitsSet := keep != 0 && unix.Prctl(unix.PR_SET_SECUREBITS, noRoot|noSetuidFixup, 0, 0, 0) == nil
	if knownArch := auditArch != 0; bitsSet && changeUser && knownArch {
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

// Quirks has a sentence for each harmless thing that these guards refuse.
func (g Guards) Quirks() []string {
	if g.Moves {
		return nil
	}
	return []string{"Landlock is older than Linux 5.19, so a program cannot rename or link a file from one folder to another, even in its scratch folder."}
}
