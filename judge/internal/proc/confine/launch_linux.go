package confine

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const namespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID |
	unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS

// A Launcher is os.StartProcess for a process that is to be root of its own namespaces, where it can call Enter.
// attr.Sys must be set, and is changed.
type Launcher func(name string, argv []string, attr *os.ProcAttr) (*os.Process, error)

// Fork is Go's own Launcher. It copies the caller's page tables, so the more memory the caller holds, the slower it is.
func Fork(name string, argv []string, attr *os.ProcAttr) (*os.Process, error) {
	attr.Sys.Cloneflags = namespaces
	attr.Sys.UidMappings, attr.Sys.GidMappings = idMap("uid_map", os.Geteuid()), idMap("gid_map", os.Getegid())
	return os.StartProcess(name, argv, attr)
}

// Vfork is a Launcher that copies nothing. But the process has no ids until Vfork returns, so it must wait to be told
// to go on, and root cannot start a binary that only another user may read.
func Vfork(name string, argv []string, attr *os.ProcAttr) (*os.Process, error) {
	attr.Sys.Cloneflags = namespaces | unix.CLONE_VM | unix.CLONE_VFORK
	// A process that is not yet root keeps only its ambient capabilities when it executes a binary.
	for capability := range uintptr(unix.CAP_LAST_CAP + 1) {
		attr.Sys.AmbientCaps = append(attr.Sys.AmbientCaps, capability)
	}
	process, err := os.StartProcess(name, argv, attr)
	if err != nil {
		return nil, err
	}
	if err := mapIDs(process.Pid); err != nil {
		_ = process.Kill() // it may have ended by itself
		_, _ = process.Wait()
		return nil, err
	}
	return process, nil
}

// mapIDs does for a process what Go does between fork and exec.
func mapIDs(pid int) error {
	write := func(name, content string) error {
		return os.WriteFile(fmt.Sprintf("/proc/%d/%s", pid, name), []byte(content), 0)
	}
	writeMap := func(name string, own int) error {
		var lines strings.Builder
		for _, ids := range idMap(name, own) {
			fmt.Fprintln(&lines, ids.ContainerID, ids.HostID, ids.Size)
		}
		return write(name, lines.String())
	}
	return cmp.Or(writeMap("uid_map", os.Geteuid()), write("setgroups", "deny"), writeMap("gid_map", os.Getegid()))
}

// idMap returns the user or group ids for the new namespace. An ordinary user can map only their own id. Root keeps
// every id in its own map of that name, because it may be judging in another user's folder.
func idMap(name string, own int) []syscall.SysProcIDMap {
	text, err := os.ReadFile("/proc/self/" + name)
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
