package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// TestManual follows the README and the walk-throughs as a reader would.
//
// A code block after a line that ends in "`PATH`:" is saved to that file. In a console block,
// each line after "$ " is run, and must print the lines below it in order, with others between
// them allowed. A command with no lines below it must succeed. Output with no command above
// it comes from the last one that was left running.
func TestManual(t *testing.T) {
	for _, page := range []string{"README.md", "docs/contestant.md", "docs/setter.md", "docs/teacher.md"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(filepath.Join(repository(t), page))
			if err != nil {
				t.Fatal(err)
			}
			r := reader{T: t, dir: t.TempDir(), cache: t.TempDir(), address: documentedAddress}
			if page == "README.md" {
				r.dir = repository(t)
			}
			blocks := regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(content), -1)
			for _, block := range blocks {
				if path, language, code := block[1], block[2], block[3]; language == "console" {
					r.follow(code)
				} else if path != "" {
					writeFiles(t, r.dir, map[string]string{path: code})
				}
			}
			if r.commands == 0 {
				t.Error("the page has no commands")
			}
		})
	}
}

const documentedAddress = "127.0.0.1:27121"

type reader struct {
	*testing.T
	dir, cache string
	address    string // where the test's own listener is, since the documented port may be someone else's
	running    string // the output file of the last command that was left running
	commands   int
}

func (r *reader) follow(console string) {
	steps := strings.Split("\n"+console, "\n$ ")
	if shown := strings.TrimSpace(steps[0]); shown != "" {
		r.await(r.running, shown)
	}
	for _, step := range steps[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		r.commands++
		r.run(command, strings.TrimSpace(shown))
	}
}

func (r *reader) run(command, shown string) {
	output, err := os.Create(filepath.Join(r.TempDir(), "output"))
	if err != nil {
		r.Fatal(err)
	}
	defer output.Close()
	command = strings.NewReplacer(documentedAddress, r.address, "judge listen", "judge listen --port 0").Replace(command)
	endless := strings.Contains(command, "listen") || strings.Contains(command, "--watch")
	if endless {
		command = "exec " + command
	}
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.Env = r.dir, output, output, append(os.Environ(), "JUDGE_CACHE="+r.cache)
	if !endless {
		err := cmd.Run()
		if printed, _ := os.ReadFile(output.Name()); shown == "" && err != nil || !shows(string(printed), shown) {
			r.Fatalf("$ %s\n%s(%v)\nbut the page shows:\n%s", command, printed, err, shown)
		}
		return
	}

	if err := cmd.Start(); err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() {
		if err := cmd.Process.Signal(syscall.SIGINT); err != nil || cmd.Wait() == nil {
			r.Errorf("%s had already ended", command)
		}
	})
	r.running = output.Name()
	if address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(r.await(r.running, shown)); address != "" {
		r.address = address
	}
}

func (r *reader) await(file, shown string) (printed string) {
	eventually(r.T, "it prints:\n"+shown, func() bool {
		content, _ := os.ReadFile(file)
		printed = string(content)
		return shows(printed, shown)
	})
	return printed
}

// shows reports whether the shown lines are among the printed ones, apart from spacing and measurements.
func shows(printed, shown string) bool {
	varying := regexp.MustCompile(`[\d.]+ (ms|MiB)|127\.0\.0\.1:\d+|isolation: \w+`)
	lines := func(text string) (lines []string) {
		for line := range strings.Lines(varying.ReplaceAllString(text, "_")) {
			if line = strings.Join(strings.Fields(line), " "); line != "" && line != "..." {
				lines = append(lines, line)
			}
		}
		return lines
	}
	rest := lines(printed)
	for _, line := range lines(shown) {
		i := slices.Index(rest, line)
		if i < 0 {
			return false
		}
		rest = rest[i+1:]
	}
	return true
}
