package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// newEchoWorkspace has two problems whose answer is the input: "checked" has a format and a validator, and "bare" has
// neither. Its file big.txt is a valid input of about size bytes, made of small sub-cases.
func newEchoWorkspace(tb testing.TB, binary string, size int) benchWorkspace {
	const subCase = "4\n123456789 23456789 3456789 456789\nabcdefghijklmnopqrstuvwxyz\n"
	const settings = "reference = \"echo\"\ntime_limit = 30\noutput_limit = 256\n"
	w := benchWorkspace{TB: tb, dir: tb.TempDir(), binary: binary}
	count := size / len(subCase)
	writeFiles(tb, w.dir, map[string]string{
		"big.txt":                            fmt.Sprintln(count) + strings.Repeat(subCase, count),
		"problems/languages.toml":            "[sh]\nextensions = [\".sh\"]\nrun = [\"sh\", \"{source}\"]\n",
		"problems/bare/problem.toml":         settings,
		"problems/bare/solutions/echo.sh":    "exec cat\n",
		"problems/checked/problem.toml":      settings + "protocol = \"testlib\"\nvalidator = \"validate.sh\"\n",
		"problems/checked/solutions/echo.sh": "exec cat\n",
		"problems/checked/validate.sh":       "exec cat >/dev/null\n",
		"problems/checked/format.txt":        "T cases; N; A[N]; S; ---; chars(S, \"a-z\"); 1 <= N <= 9; 1 <= A <= 1e9; total(N) <= 1e9\n",
	})
	return w
}

// largeInputCommands lists the commands that handle big.txt in an echo workspace, in an order in which they succeed.
func largeInputCommands() [][]string {
	return [][]string{
		{"add", "checked", "-", "--solve", "--name", "big", "--force"},
		{"verify", "checked"},
		{"add", "bare", "big.txt", "--answer", "big.txt", "--force"},
		{"verify", "bare"},
	}
}

// peakOnBigInput runs the judge with big.txt as its stdin.
func (w benchWorkspace) peakOnBigInput(args []string) float64 {
	stdin, err := os.Open(filepath.Join(w.dir, "big.txt"))
	if err != nil {
		w.Fatal(err)
	}
	defer stdin.Close()
	return w.peakMiB(stdin, args...)
}

func TestLargeInputIsNotHeldInMemory(t *testing.T) {
	t.Parallel()
	const mebibytes = 40
	w := newEchoWorkspace(t, "judge", mebibytes<<20)
	for _, args := range largeInputCommands() {
		if peak := w.peakOnBigInput(args); peak >= mebibytes {
			t.Errorf("%v: the judge peaks at %.0f MiB on an input of %d MiB", args, peak, mebibytes)
		}
	}
}

// BenchmarkLargeInput reports the judge's peak memory on an input of 200 MB.
func BenchmarkLargeInput(b *testing.B) {
	w := newEchoWorkspace(b, buildJudge(b), 200e6)
	for b.Loop() {
		for _, args := range largeInputCommands() {
			b.ReportMetric(w.peakOnBigInput(args), args[0]+"-"+args[1]+"-MiB")
		}
	}
}
