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

// hangsOnceWrongSource prints the number that it reads, but is wrong from 5 to 999. Once it has been wrong, which
// starts the shrinking, it writes the file "shrinking" and hangs. The format's verb is the folder for its files.
const hangsOnceWrongSource = `package main

import (
	"fmt"
	"os"
	"time"
)

func main() {
	os.Chdir(%q)
	var n int
	fmt.Scan(&n)
	_, err := os.Stat("wrong")
	switch {
	case n == 1000:
	case err == nil:
		os.WriteFile("shrinking", nil, 0o666)
		time.Sleep(100 * time.Second)
	case n >= 5:
		os.WriteFile("wrong", nil, 0o666)
		n = 0
	}
	fmt.Println(n)
}
`

func TestInterruptedShrinkingShowsTheFailure(t *testing.T) {
	t.Parallel()
	dir, cache := t.TempDir(), t.TempDir()
	writeFiles(t, dir, map[string]string{
		"cases/1.in": "1\n", "cases/1.out": "1\n", "cases/format.txt": "N\n---\n1 <= N <= 1000\n",
		"right.go": "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n) }",
		"wrong.go": fmt.Sprintf(hangsOnceWrongSource, dir),
	})
	for command, want := range map[string]string{
		"stress -s wrong.go --oracle right.go":        "this is the smallest failing input seen",
		"stress -s wrong.go --oracle right.go --json": `"got":"0\n"`,
		"compare right.go wrong.go":                   "this is the smallest failing input seen",
	} {
		os.Remove(filepath.Join(dir, "wrong"))
		os.Remove(filepath.Join(dir, "shrinking"))
		judge := exec.Command("judge", strings.Fields(command+" -d cases -t 100 -j 1 --isolate off --seed 1 --for 1m")...)
		judge.Dir, judge.Env = dir, append(os.Environ(), "JUDGE_CACHE="+cache)
		checkInterrupted(t, judge, "shrinking", want)
	}
}

// checkInterrupted starts the judge, and interrupts it once a file appears in its folder. It must then print want.
func checkInterrupted(t *testing.T, judge *exec.Cmd, file, want string) {
	t.Helper()
	var stdout strings.Builder
	judge.Stdout = &stdout
	if err := judge.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the file "+file+" is written", func() bool {
		_, err := os.Stat(filepath.Join(judge.Dir, file))
		return err == nil
	})
	if err := judge.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if err := judge.Wait(); judge.ProcessState.ExitCode() != 130 || !strings.Contains(stdout.String(), want) {
		t.Errorf("%s: got %v and\n%s\nwant exit status 130 and %s", judge, err, &stdout, want)
	}
}
