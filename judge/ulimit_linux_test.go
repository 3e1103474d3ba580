package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
)

// The submissions are right, but go wrong under a limit on address space, as a runtime that reserves much of it does.
func TestGradeKeepsNothingThatAnInheritedLimitCaused(t *testing.T) {
	t.Parallel()
	const unlessLimited = "[ $(ulimit -v) = unlimited ] && echo 2 || "
	c := newClassroom(t, "", 1, []submission{{".sh", "AC", unlessLimited + "exit 1"}, {".sh", "AC", unlessLimited + "echo 0"}})
	writeFiles(t, c.dir, map[string]string{"problems/languages.toml": `sh = {extensions = [".sh"], run = ["sh", "{source}"]}`})

	limited := exec.Command("sh", "-c", `ulimit -v 64000000; exec "$0" grade sum class`, c.judge)
	limited.Dir, limited.Env = c.dir, append(os.Environ(), "JUDGE_CACHE="+filepath.Join(c.dir, "cache"))
	// In a user namespace, not even root may raise the limit again.
	limited.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: 1000, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: 1000, HostID: os.Getgid(), Size: 1}},
	}
	output, err := limited.CombinedOutput()
	if limited.Process == nil {
		t.Skipf("allow user namespaces to run this test: %v", err)
	}
	if !regexp.MustCompile(`(?s)s000.sh +JE.*s001.sh +WA.*ulimit -v`).Match(output) {
		t.Errorf("under the limit:\n%s", output)
	}
	c.start().finish()
}
