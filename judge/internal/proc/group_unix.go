//go:build unix && !linux

package proc

import (
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// psInterval is the least time between two samples, each of which has to start ps.
const psInterval = 100 * time.Millisecond

func unenforced() []string {
	return []string{
		"CPU time and memory are sampled only ten times a second, and not for processes that leave the program's group.",
		"The stack keeps the system's own limit.",
	}
}

// group is a program's process group.
type group struct {
	cmd     *exec.Cmd
	sampled time.Time
	peak    Outcome
}

func startGroup(cmd *exec.Cmd) (*group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	err := cmd.Start()
	return &group{cmd: cmd, sampled: time.Now()}, err
}

// usage returns the CPU time and the peak memory so far. It runs ps, because these systems share no other interface.
func (g *group) usage() Outcome {
	if time.Since(g.sampled) < psInterval {
		return g.peak
	}
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "rss=", "-o", "time=").Output() // end measures again
	var now Outcome
	for line := range strings.Lines(string(table)) {
		if row := strings.Fields(line); len(row) == 3 && row[0] == strconv.Itoa(g.cmd.Process.Pid) {
			kib, _ := strconv.ParseInt(row[1], 10, 64)
			now.Memory += kib << 10
			now.CPU += parseClock(row[2])
		}
	}
	g.record(now.CPU, now.Memory)
	g.sampled = time.Now()
	return g.peak
}

// parseClock reads [hours:]minutes:seconds.
func parseClock(text string) (total time.Duration) {
	for part := range strings.SplitSeq(text, ":") {
		value, _ := strconv.ParseFloat(part, 64)
		total = 60*total + time.Duration(value*float64(time.Second))
	}
	return total
}

func (g *group) record(cpu time.Duration, memory int64) {
	g.peak.CPU, g.peak.Memory = max(g.peak.CPU, cpu), max(g.peak.Memory, memory)
}

// end kills the processes that are left, calls wait for the first one, and returns what the program used.
func (g *group) end(wait func() error) (Outcome, error) {
	_ = syscall.Kill(-g.cmd.Process.Pid, syscall.SIGKILL) // the group may be empty
	_ = g.cmd.Process.Kill()                              // it may have left the group
	err := wait()
	state := g.cmd.ProcessState
	if state == nil {
		return Outcome{}, err
	}
	memory := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // its type varies by architecture
	if runtime.GOOS != "darwin" {                              // macOS counts in bytes, the others in KiB
		memory <<= 10
	}
	g.record(state.UserTime()+state.SystemTime(), memory)
	g.peak.ExitCode, g.peak.Signal = decodeStatus(state.Sys().(syscall.WaitStatus))
	return g.peak, nil
}
