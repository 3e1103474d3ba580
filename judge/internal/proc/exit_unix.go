//go:build unix

package proc

import (
	"cmp"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// decodeStatus returns the ExitCode and Signal of an Outcome.
func decodeStatus(status syscall.WaitStatus) (code int, signal string) {
	if !status.Signaled() {
		return status.ExitStatus(), ""
	}
	return -1, cmp.Or(unix.SignalName(status.Signal()), "SIG"+strconv.Itoa(int(status.Signal())))
}
