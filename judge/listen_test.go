//go:build unix

package main

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestListen sends problems to `judge listen` in an empty folder, as the browser extension does, and then judges one.
func TestListen(t *testing.T) {
	dir := t.TempDir()
	judge := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "judge", args...) // TestMain puts it on the PATH
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "JUDGE_CACHE="+filepath.Join(dir, ".cache"))
		return cmd
	}
	const template = "print(input())\n"
	if err := os.WriteFile(filepath.Join(dir, "mine.py"), []byte(template), 0o666); err != nil {
		t.Fatal(err)
	}
	listener := judge("listen", "--port", "0", "--template", "mine.py")
	stdout, err := listener.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := listener.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(stdout)
	// await reads the listener's output up to the next line that matches, and returns the submatches.
	await := func(pattern string) []string {
		t.Helper()
		for lines.Scan() {
			if match := regexp.MustCompile(pattern).FindStringSubmatch(lines.Text()); match != nil {
				return match
			}
		}
		t.Fatalf("the output ended with no line like %s", pattern)
		return nil
	}
	port := await(`^listening on 127.0.0.1:(\d+)`)[1]
	send := func(name string) {
		t.Helper()
		response, err := http.Post("http://127.0.0.1:"+port, "application/json", strings.NewReader(`{
			"name": "`+name+`", "url": "https://example.com/`+name[:1]+`", "timeLimit": 1500, "memoryLimit": 64,
			"tests": [{"input": "yes\n", "output": "YES\n"}], "batch": {"id": "x", "size": 2}}`))
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
	}

	if output, _ := judge("test").CombinedOutput(); !strings.Contains(string(output), "no problems in") {
		t.Errorf("the folder is no workspace before its first problem:\n%s", output)
	}
	send("A. Echo")
	send("B. Echo")
	await(`^\[1 of 2\] made problems/a-echo: 1 sample, 1.5 s, 64 MiB, letter case ignored$`)
	await(`next: write problems/a-echo/solve.py, and run: judge test a-echo`)
	await(`^\[2 of 2\] made problems/b-echo`)
	if source, err := os.ReadFile(filepath.Join(dir, "problems/b-echo/solve.py")); string(source) != template {
		t.Errorf("solve.py is %q, %v; want the template", source, err)
	}
	if err := os.Rename(filepath.Join(dir, "problems/a-echo/solve.py"), filepath.Join(dir, "problems/a-echo/solve.cpp")); err != nil {
		t.Fatal(err)
	}
	send("A. Echo")
	await(`a-echo is here already; nothing was changed`)
	await(`next: write problems/a-echo/solve.cpp`)
	if output, err := judge("test", "a-echo", "-c", "cat").CombinedOutput(); err != nil {
		t.Errorf("judge test: %v\n%s", err, output)
	}

	second := judge("listen", "--port", port)
	if output, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "--port") {
		t.Errorf("a second listener on the port: %v\n%s", second.ProcessState, output)
	}

	if err := listener.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := listener.Wait(); listener.ProcessState.ExitCode() != 130 {
		t.Errorf("after Ctrl-C: %v, want exit status 130", err)
	}
}
