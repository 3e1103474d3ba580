// Command testreport reads the output of `go test -json` on stdin. It prints what plain `go test` would: a line for
// each package, and the output of each test that failed. It also lists the skipped tests.
//
// It exits with status 1 if a test failed, if none passed, or if one was skipped. With -allow-missing-tools, a test
// may skip if its message says what to install, as in "install gcc to run this test".
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"strings"
)

// An event is one line of `go test -json`. Test is empty in an event about a whole package.
type event struct{ Action, Package, Test, Output string }

var (
	progressLine = regexp.MustCompile(`^(=== (RUN|PAUSE|CONT|NAME) |PASS\n)`) // printed only because -json implies -v
	logLine      = regexp.MustCompile(`^    \w+\.go:\d+: `)
)

func main() {
	allowMissingTools := flag.Bool("allow-missing-tools", false, `allow a skip whose message says "install NAME"`)
	flag.Parse()

	output := map[string][]string{} // the lines of each test that has not ended, by package and test
	var passed, failed, allowedSkips int
	var forbiddenSkips []string
	for events := json.NewDecoder(os.Stdin); ; {
		var e event
		if err := events.Decode(&e); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		name := e.Package + " " + e.Test
		switch {
		case progressLine.MatchString(e.Output):
		case e.Test == "" && e.Action == "fail":
			failed++
			printUnfinished(output, e.Package)
		case e.Test == "":
			fmt.Print(e.Output)
		case e.Action == "output":
			output[name] = append(output[name], e.Output)
		case e.Action == "pass":
			passed++
			delete(output, name)
		case e.Action == "fail":
			fmt.Print(strings.Join(output[name], ""))
			delete(output, name)
		case e.Action == "skip":
			reason := messages(output[name])
			if *allowMissingTools && strings.Contains(reason, "install ") {
				allowedSkips++
			} else {
				forbiddenSkips = append(forbiddenSkips, name+"\n"+reason)
			}
			delete(output, name)
		}
	}

	for _, skip := range forbiddenSkips {
		fmt.Print("--- SKIP, which is not allowed: ", skip)
	}
	fmt.Printf("%d tests passed, %d skipped; %d packages failed\n", passed, allowedSkips+len(forbiddenSkips), failed)
	if failed > 0 || passed == 0 || len(forbiddenSkips) > 0 {
		os.Exit(1)
	}
}

// printUnfinished prints the output of a package's tests that never ended, as happens after a panic or a timeout.
func printUnfinished(output map[string][]string, pkg string) {
	for name, lines := range output {
		if strings.HasPrefix(name, pkg+" ") {
			fmt.Printf("--- UNFINISHED: %s\n%s", name, strings.Join(lines, ""))
		}
	}
}

// messages returns the first line of each message that a test logged, including the one that it gave to Skip.
func messages(lines []string) string {
	var logged strings.Builder
	for _, line := range lines {
		if logLine.MatchString(line) {
			logged.WriteString(line)
		}
	}
	return logged.String()
}
