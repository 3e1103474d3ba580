//go:build unix

package proc

import (
	"cmp"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

func systemEnvironment() []string {
	return []string{"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8"}
}

func tempVariables() []string { return []string{"TMPDIR"} }

// ending is an Outcome's ExitCode and Signal.
func ending(status syscall.WaitStatus) (code int, signal string) {
	if !status.Signaled() {
		return status.ExitStatus(), ""
	}
	return -1, cmp.Or(unix.SignalName(status.Signal()), "SIG"+strconv.Itoa(int(status.Signal())))
}
