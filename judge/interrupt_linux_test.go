package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// daemonSource is a program that is hard to clean up after: it leaves its parent's session and ignores SIGTERM.
// It writes its process id to the file "pid", and then sleeps.
const daemonSource = `package main

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	if _, err := syscall.Setsid(); err != nil {
		panic(err)
	}
	signal.Ignore(syscall.SIGTERM)
	os.WriteFile("pid", fmt.Appendln(nil, os.Getpid()), 0o666)
	time.Sleep(100 * time.Second)
}
`

func TestStoppedJudgeLeavesNoProcessOrFile(t *testing.T) {
	t.Parallel()
	buildDir := t.TempDir()
	writeFiles(t, buildDir, map[string]string{"daemon.go": daemonSource})
	daemon := filepath.Join(buildDir, "daemon")
	goBuild(t, daemon, daemon+".go")

	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGKILL: -1} {
		dir, temp := t.TempDir(), t.TempDir()
		writeFiles(t, dir, map[string]string{"cases/1.in": "", "cases/1.out": ""})
		judge := exec.Command("judge", "test", "-d", "cases", "-t", "100", "-c", "'"+daemon+"' & wait")
		judge.Dir, judge.Env = dir, append(os.Environ(), "TMPDIR="+temp, "JUDGE_CACHE="+t.TempDir())
		if err := judge.Start(); err != nil {
			t.Fatal(err)
		}
		var pid []byte
		eventually(t, "the submission has started", func() bool {
			pid, _ = os.ReadFile(filepath.Join(dir, "pid"))
			return strings.HasSuffix(string(pid), "\n")
		})
		if err := judge.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if err := judge.Wait(); judge.ProcessState.ExitCode() != status {
			t.Errorf("%v: got %v, want exit status %d", signal, err, status)
		}
		eventually(t, fmt.Sprintf("no process or file is left after %v", signal), func() bool {
			_, err := os.Stat("/proc/" + strings.TrimSpace(string(pid)))
			left, _ := os.ReadDir(temp)
			return err != nil && len(left) == 0
		})
	}
}
