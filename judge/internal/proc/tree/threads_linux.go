package tree

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// MachineThreads returns how many threads the whole machine has.
func MachineThreads() int {
	var system unix.Sysinfo_t
	_ = unix.Sysinfo(&system) // fails only for a bad address
	return int(system.Procs)
}

// UserThreads returns how many threads this user has, as far as /proc shows them.
func UserThreads() (threads int) {
	const ownLinks = 2 // a process's folder of tasks has these, and one more for each thread
	var fs procfs
	for _, name := range fs.list("/proc") {
		var tasks unix.Stat_t
		if _, err := strconv.Atoi(name); err == nil && unix.Stat("/proc/"+name+"/task", &tasks) == nil && int(tasks.Uid) == os.Getuid() {
			threads += int(tasks.Nlink) - ownLinks
		}
	}
	return threads
}
