package build

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

// TestFullDisk runs itself again in new namespaces, where it can mount small disks that no other process sees.
func TestFullDisk(t *testing.T) {
	const marker = "JUDGE_TEST_MAY_MOUNT"
	if os.Getenv(marker) == "" {
		t.Parallel()
		again := exec.Command(os.Args[0], "-test.run=^TestFullDisk$")
		again.Env = append(os.Environ(), marker+"=1")
		again.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags: syscall.CLONE_NEWUSER, Unshareflags: syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		if output, err := again.CombinedOutput(); again.Process == nil {
			t.Skipf("allow user namespaces to run this test: %v", err)
		} else if err != nil {
			t.Errorf("%v\n%s", err, output)
		}
		return
	}
	smallDisk := func(options string) string {
		dir := t.TempDir()
		must(t, syscall.Mount("tmpfs", dir, "tmpfs", 0, options))
		t.Cleanup(func() { must(t, syscall.Unmount(dir, 0)) })
		return dir
	}
	// The compiler runs the source. So the trial program, an empty file, always fits.
	builder := func(cacheDir string) *Builder {
		b := newBuilder(t, shellLanguage(`: >"$2"; . "$1"`))
		b.options.CacheDir, b.options.Isolate = cacheDir, false
		return New(b.options)
	}
	small := builder(smallDisk("size=1m"))
	wantIn(t, judgeError(t, small, sourceOf(t, "a.s", `head -c 2000000 /dev/zero >"$2"`)), "too little room", "JUDGE_CACHE")
	wantIn(t, compileError(t, small, sourceOf(t, "a.s", `echo "a.s:1: error in 'Not enough space'"; exit 1`)), "a.s:1: error")

	fewFiles := builder(smallDisk("nr_inodes=40"))
	wantIn(t, judgeError(t, fewFiles, sourceOf(t, "a.s", `touch $(seq 50)`)), "too little room", "JUDGE_CACHE")

	roomy, src := builder(t.TempDir()), sourceOf(t, "a.s", `head -c 2000000 /dev/zero >"$TMPDIR/a.o"`)
	t.Setenv("TMPDIR", smallDisk("size=1m"))
	wantIn(t, judgeError(t, roomy, src), "too little room", "set TMPDIR")
}
