package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A session is `judge run` on a pseudo-terminal, at which the test types.
type session struct {
	*testing.T
	cmd      *exec.Cmd
	terminal *os.File
	unread   string // what is on the screen after the last text that was expected
}

func startSession(t *testing.T, dir string) *session {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	must(err)
	s := &session{T: t, terminal: os.NewFile(uintptr(fd), "terminal")}
	t.Cleanup(func() { s.terminal.Close() })
	must(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	must(err)
	far, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(err)
	defer far.Close()

	s.cmd = exec.CommandContext(t.Context(), "judge", "run", "p", "-t", "0.1")
	s.cmd.Dir, s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr = dir, far, far, far
	s.cmd.Env = append(os.Environ(), "NO_COLOR=1", "JUDGE_CACHE="+filepath.Join(dir, "cache"))
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(s.cmd.Start())
	s.expect("number? ")
	return s
}

// expect waits until the text appears.
func (s *session) expect(text string) {
	s.Helper()
	_ = s.terminal.SetReadDeadline(time.Now().Add(2 * time.Minute)) // without it, the test's own timeout applies
	for buf := make([]byte, 4096); !strings.Contains(s.unread, text); {
		n, err := s.terminal.Read(buf)
		if err != nil {
			s.Fatalf("%v before %q came; the screen ends with:\n%s", err, text, s.unread)
		}
		s.unread += string(buf[:n])
	}
	_, s.unread, _ = strings.Cut(s.unread, text)
}

func (s *session) press(keys, thenExpect string) {
	s.Helper()
	if _, err := s.terminal.WriteString(keys); err != nil {
		s.Fatal(err)
	}
	s.expect(thenExpect)
}

func TestRunStreamsOnATerminal(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"problems/p/solve.go": `package main
import "fmt"
func main() {
	for n := 0; ; fmt.Println("twice:", 2*n) {
		fmt.Print("number? ")
		if _, err := fmt.Scan(&n); err != nil || n == 0 {
			fmt.Println("bye", err)
			return
		}
		for n < 0 {}
	}
}`})
	for name, end := range map[string]struct {
		think       time.Duration
		keys, shown string
		status      int
	}{
		"the program ends":   {1500 * time.Millisecond, "0\n", "bye <nil>", 0}, // the wall-clock limit would be 1.2 s
		"Ctrl-D":             {0, "\x04", "bye EOF", 0},
		"Ctrl-C":             {0, "\x03", "interrupted", 130},
		"it uses up its CPU": {0, "-1\n", "over the time limit", 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := startSession(t, dir)
			s.press("21\n", "twice: 42\r\nnumber? ")
			time.Sleep(end.think)
			s.press(end.keys, end.shown)
			if err := s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != end.status {
				t.Errorf("it ended with %v, want status %d", err, end.status)
			}
		})
	}
}
