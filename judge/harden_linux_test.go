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

func TestInterruptedHardenShowsWhatIsKnownAndSavesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// The large inputs come after the small ones, so by then the other solution has been caught.
	hangsWhenLarge := fmt.Sprintf("read n; if [ $n = 1000 ]; then : > '%s/large'; sleep 100; fi; echo $n", dir)
	writeFiles(t, dir, map[string]string{
		"problems/languages.toml":         `sh = {extensions = [".sh"], run = ["sh", "{source}"]}`,
		"problems/p/problem.toml":         "[expect]\nsmall = \"WA\"\nsleeper = \"WA\"\n",
		"problems/p/format.txt":           "N\nA[N]\n---\n1 <= N <= 1000\n0 <= A <= 1\n",
		"problems/p/solve.sh":             "read n; echo $n",
		"problems/p/solutions/small.sh":   "echo 1",
		"problems/p/solutions/sleeper.sh": hangsWhenLarge,
		"cases/p/1.in":                    "1\n0\n",
		"cases/p/1.out":                   "1\n",
	})
	var stdout strings.Builder
	judge := exec.Command("judge", strings.Fields("harden p -t 100 --isolate off --seed 1 --for 5m --save")...)
	judge.Dir, judge.Env, judge.Stdout = dir, append(os.Environ(), "JUDGE_CACHE="+t.TempDir()), &stdout
	if err := judge.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "a large input is being tried", func() bool {
		_, err := os.Stat(filepath.Join(dir, "large"))
		return err == nil
	})
	if err := judge.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	const want = "WA  solutions/small.sh"
	if err := judge.Wait(); judge.ProcessState.ExitCode() != 130 || !strings.Contains(stdout.String(), want) {
		t.Errorf("got %v and\n%s\nwant exit status 130 and %s", err, &stdout, want)
	}
	if _, err := os.Stat(filepath.Join(dir, "cases", "p", "hidden")); err == nil {
		t.Error("cases were saved")
	}
}
