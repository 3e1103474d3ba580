package proc

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// files makes the named files in a new folder. It returns a function that gives the full path for a name.
func files(t *testing.T, names ...string) func(string) string {
	t.Helper()
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	for _, name := range names {
		must(t, os.MkdirAll(filepath.Dir(at(name)), 0o700))
		must(t, os.WriteFile(at(name), []byte(name), 0o600))
	}
	return at
}

// listen opens a listener of the test's own, and returns its port or path.
func listen(t *testing.T, network, address string) string {
	t.Helper()
	if network == "tcp" {
		l, err := net.Listen(network, address)
		must(t, err)
		t.Cleanup(func() { l.Close() })
		return strconv.Itoa(l.Addr().(*net.TCPAddr).Port)
	}
	l, err := net.ListenPacket(network, address)
	must(t, err)
	t.Cleanup(func() { l.Close() })
	return strings.TrimPrefix(l.LocalAddr().String(), "127.0.0.1:")
}

func TestGuards(t *testing.T) {
	eachLevel(t, func(t *testing.T, level Isolation) { tryGuards(t, level) })
	t.Run("helper", func(t *testing.T) { tryGuards(t, Partial, Self) })
}

// Each attempt must fail in a sandbox. It must also succeed without one, which shows that the sandbox caused the
// failure.
func tryGuards(t *testing.T, level Isolation, readable ...string) {
	at := files(t, "private", "open/file", "open/linked", "open/secret", "open/cases/1.out")
	must(t, os.Symlink("cases/1.out", at("open/alias")))
	socket := listen(t, "unixgram", at("open/socket"))
	s := startAt(t, level, Sandbox{Read: append(readable, at("open")), Hide: []string{at("open/cases"), at("open/secret")}})
	attempts := [][2]string{
		{"read", at("private")}, {"read", at("open") + "/../private"},
		{"read", at("open/secret")}, {"read", at("open/cases/1.out")}, {"read", at("open/alias")},
		{"write", at("open/file")}, {"write", at("open/new")}, {"write", at("open/cases/new")}, {"write", at("new")},
		{"chmod", at("open/file")}, {"utime", at("open/file")}, {"truncate", at("open/file")},
		{"link", at("open/linked")}, {"remove", at("open/file")},
		{"tcp", listen(t, "tcp", "127.0.0.1:0")}, {"udp", listen(t, "udp", "127.0.0.1:0")},
		{"unix", socket}, {"unix-by-pair", socket},
		{"signal", strconv.Itoa(os.Getpid())}, {"read", "/proc/" + strconv.Itoa(os.Getpid()) + "/cmdline"},
		{"supervisor", "signal"}, {"supervisor", "proc"}, {"supervisor", "rlimit"}, {"supervisor", "priority"},
		{"memfd"}, {"shm"},
	}
	want := 1
	if level == None {
		want = 0
	}
	for _, attempt := range attempts {
		if _, got := output(t, s, Command{Args: subject(attempt[:]...)}); got.ExitCode != want {
			t.Errorf("%q: %+v, want exit %d", attempt, got, want)
		}
	}
}

func TestSandboxAllows(t *testing.T) {
	eachLevel(t, func(t *testing.T, level Isolation) {
		at := files(t, "lone file", "open/file", "open/cases/tool/file", "open/cases/out/old", "real/v1/file")
		must(t, os.Symlink("real/v1", at("current")))
		s := startAt(t, level, Sandbox{
			Read:  []string{at("lone file"), at("open"), at("open/cases/tool"), at("current/file"), at("absent")},
			Write: []string{at("open/cases/out")},
			Hide:  []string{at("open/cases"), at("absent")},
		})
		for _, attempt := range [][2]string{
			{"read", at("lone file")}, {"read", at("open")}, {"read", at("open/file")}, {"read", at("open/cases/tool/file")},
			{"read", at("current/file")}, {"read", at("real/v1/file")}, {"read", "/dev/urandom"},
			{"write", at("open/cases/out/new")}, {"remove", at("open/cases/out/old")}, {"write", "scratch"}, {"write", "/dev/null"},
			{"adjust-self"},
		} {
			if _, got := output(t, s, Command{Args: subject(attempt[:]...)}); got.ExitCode != 0 {
				t.Errorf("%q: %+v", attempt, got)
			}
		}
		if _, err := os.Stat(at("open/cases/out/new")); err != nil {
			t.Errorf("the written file did not last: %v", err)
		}
	})
}

func TestSelf(t *testing.T) {
	eachLevel(t, func(t *testing.T, level Isolation) {
		at := files(t, "private")
		s := startAt(t, level, Sandbox{Read: []string{Self}})
		forbidden := []string{at("private"), "/proc/" + strconv.Itoa(os.Getpid()) + "/cmdline"}
		for _, path := range append(forbidden, "/proc/self/maps", "/proc/self/environ") {
			_, got := output(t, s, Command{Args: subject("read", path)})
			if want := level == None || !slices.Contains(forbidden, path); (got.ExitCode == 0) != want {
				t.Errorf("reading %s: %+v, want success to be %v", path, got, want)
			}
		}
		if got, err := s.Run(t.Context(), Command{Args: []string{"/bin/absent"}}); err == nil || !strings.Contains(err.Error(), "no such file") {
			t.Errorf("a program that does not exist: %+v, %v", got, err)
		}
		if _, got := output(t, s, Command{Args: shell("echo 1>&3 || echo 1>&4")}); got.ExitCode == 0 {
			t.Error("the program inherits a file from the helper")
		}
	})
}

func TestAProgramKeepsOneCapability(t *testing.T) {
	s := startAt(t, Full, Sandbox{})
	status, _ := output(t, s, Command{Args: shell("cat /proc/self/status")})
	for _, set := range []string{"CapInh", "CapPrm", "CapEff", "CapAmb"} {
		if want := fmt.Sprintf("%s:\t%016x\n", set, 1<<unix.CAP_DAC_OVERRIDE); !strings.Contains(status, want) {
			t.Errorf("want %q in:\n%s", want, status)
		}
	}
}

// buildC compiles source with gcc, and returns the path of the binary.
func buildC(t *testing.T, source string, flags ...string) string {
	t.Helper()
	if _, err := exec.LookPath("gcc"); err != nil {
		t.Skip("install gcc to run this test")
	}
	binary := filepath.Join(t.TempDir(), "program")
	gcc := exec.Command("gcc", append(flags, "-x", "c", "-o", binary, "-")...)
	gcc.Stdin = strings.NewReader(source)
	if out, err := gcc.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return binary
}

func TestAddressSanitizerReportsOverrunsButNotLeaks(t *testing.T) {
	binary := buildC(t, `#include <stdlib.h>
		int main(int argc, char **argv) { ((char *)malloc(2))[argc] = 1; }`, "-fsanitize=address")
	eachLevel(t, func(t *testing.T, level Isolation) {
		s := startAt(t, level, Sandbox{Read: []string{binary, Self}})
		if _, got := output(t, s, Command{Args: []string{binary}}); got.ExitCode != 0 {
			t.Errorf("a leak: exit status %d\n%s", got.ExitCode, got.Stderr)
		}
		if _, got := output(t, s, Command{Args: []string{binary, "overrun"}}); !strings.Contains(string(got.Stderr), "heap-buffer-overflow") {
			t.Errorf("an overrun: exit status %d\n%s", got.ExitCode, got.Stderr)
		}
	})
}

// The supervisor builds its new root on a mount that covers /tmp. Paths under /tmp must be readable all the same.
func TestTempFolderCanBeRead(t *testing.T) {
	at := files(t, "file", "cases/1.out")
	s := startAt(t, Full, Sandbox{Read: []string{"/tmp", os.TempDir()}, Hide: []string{at("cases")}})
	if stdout, _ := output(t, s, Command{Args: []string{"/bin/cat", at("file"), at("cases/1.out")}}); stdout != "file" {
		t.Errorf("read %q", stdout)
	}
}

func TestMissingWriteFolderIsAnError(t *testing.T) {
	if s, err := Start(&Sandbox{Write: []string{files(t)("absent")}}); err == nil {
		t.Errorf("started with %+v", s.Support())
	}
}
