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

// TestManual runs the examples in the manual, as a reader would.
//
// A code block after a line that ends in "`PATH`:" is saved to that file. In a block marked "console", each line that
// begins with "$ " is run. It must print the lines below it, in order, though it may print others between them. A
// command with no lines below it must succeed. Lines with no command above them must be printed by the last command
// that was left running, such as `judge test --watch`. Examples that are slow, or whose output varies, are marked
// "text" and are not run.
func TestManual(t *testing.T) {
	for _, page := range []struct {
		path         string
		inRepository bool     // its commands use the example problems; otherwise they start in an empty folder
		tools        []string // what its commands need besides Go
	}{
		{path: "README.md", inRepository: true},
		{path: "docs/bundle.md", inRepository: true},
		{path: "docs/drafts.md", inRepository: true},
		{path: "docs/format.md", inRepository: true},
		{path: "docs/reference.md", inRepository: true},
		{path: "docs/stress.md", inRepository: true},
		{path: "docs/sub-cases.md", inRepository: true},
		{path: "docs/cases.md"},
		{path: "docs/import.md"},
		{path: "docs/isolation.md", tools: []string{"python3"}},
		{path: "docs/languages.md", tools: []string{"python3"}},
		{path: "docs/tools.md", tools: []string{"python3"}},
		{path: "docs/contestant.md", tools: []string{"curl", "g++", "python3"}},
		{path: "docs/setter.md", tools: []string{"python3"}},
		{path: "docs/teacher.md", tools: []string{"python3", "gcc", "node"}},
	} {
		t.Run(page.path, func(t *testing.T) {
			t.Parallel()
			skipUnlessInstalled(t, page.tools...)
			content, err := os.ReadFile(filepath.Join(repository(t), page.path))
			if err != nil {
				t.Fatal(err)
			}
			r := pageRunner{T: t, dir: t.TempDir(), cache: t.TempDir(), address: documentedAddress}
			if page.inRepository {
				r.dir = repository(t)
			}
			r.runPage(string(content))
		})
	}
}

// documentedAddress is where the manual says that `judge listen` listens.
const documentedAddress = "127.0.0.1:27121"

// A pageRunner runs the examples on one page of the manual.
type pageRunner struct {
	*testing.T
	dir, cache       string
	address          string // where the test's own listener is, since another program may have the documented port
	backgroundOutput string // the file with the output of the last command that was left running
	backgroundIdle   string // the line that this command prints when it has no more to do, if it prints one
	comparedCommands int    // how many commands had their output compared with the page
}

func (r *pageRunner) runPage(markdown string) {
	codeBlock := regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w+)\n(.*?)```")
	for _, block := range codeBlock.FindAllStringSubmatch(markdown, -1) {
		path, language, code := block[1], block[2], block[3]
		if language == "console" {
			r.runConsoleBlock(code)
		} else if path != "" {
			writeFiles(r, r.dir, map[string]string{path: code})
		}
	}
	if r.comparedCommands == 0 {
		r.Error("the page shows no command together with its output")
	}
}

func (r *pageRunner) runConsoleBlock(block string) {
	steps := strings.Split("\n"+block, "\n$ ")
	if shown := strings.TrimSpace(steps[0]); shown != "" {
		r.awaitBackground(shown)
	}
	for _, step := range steps[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		if len(comparableLines(shown)) > 0 {
			r.comparedCommands++
		}
		r.run(command, strings.TrimSpace(shown))
	}
}

// run runs one command, and checks that it prints what the page shows.
// A command that never ends by itself is left running until the test ends.
func (r *pageRunner) run(command, shown string) {
	output, err := os.Create(filepath.Join(r.TempDir(), "output"))
	if err != nil {
		r.Fatal(err)
	}
	defer output.Close()
	command = strings.NewReplacer(documentedAddress, r.address, "judge listen", "judge listen --port 0").Replace(command)
	endless := strings.Contains(command, "listen") || strings.Contains(command, "--watch")
	if endless {
		command = "exec " + command // so that a signal reaches the judge, and not only the shell
	}
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.Env = r.dir, output, output, append(os.Environ(), "JUDGE_CACHE="+r.cache, "JUDGE_TEMPLATE=")
	if !endless {
		err := cmd.Run()
		printed, _ := os.ReadFile(output.Name())
		mustSucceed := shown == ""
		if (mustSucceed && err != nil) || !containsLines(string(printed), shown) {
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
	r.backgroundOutput, r.backgroundIdle = output.Name(), ""
	if strings.Contains(command, "--watch") {
		r.backgroundIdle = "waiting for a change to the program, its cases or its settings; Ctrl-C stops"
	}
	printed := r.awaitBackground(shown)
	if address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(printed); address != "" {
		r.address = address
	}
}

// awaitBackground waits until the command that was left running has printed the shown lines, and returns its output.
// Like a reader, it also lets the command finish its work. A save would cancel that, such as precompiling a header.
func (r *pageRunner) awaitBackground(shown string) (printed string) {
	shown += "\n" + r.backgroundIdle
	eventually(r.T, "it prints:\n"+shown, func() bool {
		content, _ := os.ReadFile(r.backgroundOutput)
		printed = string(content)
		return containsLines(printed, shown)
	})
	return printed
}

// containsLines reports whether the shown lines are among the printed ones, in the same order.
func containsLines(printed, shown string) bool {
	rest := comparableLines(printed)
	for _, line := range comparableLines(shown) {
		i := slices.Index(rest, line)
		if i < 0 {
			return false
		}
		rest = rest[i+1:]
	}
	return true
}

// comparableLines splits output into lines, and removes what differs between runs or machines: spacing, times, memory,
// ports and the level of isolation. It drops blank lines, and the "..." with which a page marks an omission.
func comparableLines(output string) []string {
	varying := regexp.MustCompile(`[\d.]+ (ms|MiB|s, seed)|127\.0\.0\.1:\d+|isolation: \w+`)
	var lines []string
	for line := range strings.Lines(varying.ReplaceAllString(output, "_")) {
		line = strings.Join(strings.Fields(line), " ")
		if line != "" && line != "..." {
			lines = append(lines, line)
		}
	}
	return lines
}
