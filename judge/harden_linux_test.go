package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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
	judge := exec.Command("judge", strings.Fields("harden p -t 100 --isolate off --seed 1 --for 5m --save")...)
	judge.Dir, judge.Env = dir, append(os.Environ(), "JUDGE_CACHE="+t.TempDir())
	checkInterrupted(t, judge, "large", "WA  solutions/small.sh")
	if _, err := os.Stat(filepath.Join(dir, "cases", "p", "hidden")); err == nil {
		t.Error("cases were saved")
	}
}

func TestInterruptedHardenSaysWhichFailureIsUnconfirmed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	failsOnce := fmt.Sprintf("cd '%s'; read n; if [ -e failed ]; then : > again; sleep 100; fi; [ $n = 1 ] || : > failed; echo 1", dir)
	writeFiles(t, dir, map[string]string{
		"problems/languages.toml":      `sh = {extensions = [".sh"], run = ["sh", "{source}"]}`,
		"problems/p/problem.toml":      "[expect]\nonce = \"WA\"\n",
		"problems/p/format.txt":        "N\n---\n1 <= N <= 2\n",
		"problems/p/solve.sh":          "read n; echo $n",
		"problems/p/solutions/once.sh": failsOnce,
		"cases/p/1.in":                 "1\n",
		"cases/p/1.out":                "1\n",
	})
	judge := exec.Command("judge", strings.Fields("harden p -t 100 --isolate off --seed 1 --for 5m")...)
	judge.Dir, judge.Env = dir, append(os.Environ(), "JUDGE_CACHE="+t.TempDir())
	checkInterrupted(t, judge, "again", "expected WA: failed once")
}
