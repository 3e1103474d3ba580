// Package report writes results for people and for programs.
package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"golang.org/x/term"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// A style is the ANSI code of a colour or a weight.
type style string

const (
	bold    style = "1"
	dim     style = "2"
	red     style = "31"
	green   style = "32"
	yellow  style = "33"
	magenta style = "35"
	cyan    style = "36"
)

const (
	eraseLine      = "\r\x1b[K"
	clearScreen    = "\x1b[H\x1b[2J"
	statusInterval = 50 * time.Millisecond
)

// Terminal writes results to stdout, and warnings, errors and progress to stderr.
// It is plain when piped or under NO_COLOR, and safe for concurrent use.
type Terminal struct {
	out      io.Writer
	err      *os.File
	colorOut bool
	colorErr bool   // also whether progress is shown
	here     string // the current folder, with a final separator

	mu          sync.Mutex
	status      string
	statusShown time.Time
}

// NewTerminal returns a Terminal on the two streams.
func NewTerminal(stdout, stderr *os.File) *Terminal {
	t := &Terminal{out: stdout, err: stderr, colorOut: takesColor(stdout), colorErr: takesColor(stderr)}
	if dir, err := os.Getwd(); err == nil && dir != filepath.Dir(dir) {
		t.here = dir + string(filepath.Separator)
	}
	return t
}

// plainTerminal formats text for a report file as it would be formatted for the screen, but with no colour.
func plainTerminal() *Terminal {
	t := NewTerminal(os.Stdout, os.Stderr)
	t.colorOut = false
	return t
}

func takesColor(file *os.File) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd())) && enableEscapes(file)
}

// Mute stops all output to stdout, so that a JSON document can be the only thing there.
func (t *Terminal) Mute() { t.out = io.Discard }

// Changed begins a run under --watch: it clears the screen, unless the output is plain, and names the files that changed.
func (t *Terminal) Changed(paths []string) {
	if t.colorOut {
		t.print(clearScreen)
	}
	if len(paths) > 0 {
		t.Note("\n%s  %s changed\n", time.Now().Format(time.TimeOnly), text.ListFew(paths, 1))
	}
}

// Say prints a line of plain text.
func (t *Terminal) Say(format string, args ...any) {
	t.print(t.readable(fmt.Sprintf(format, args...)) + "\n")
}

// Note prints a line to stderr, where it cannot get into output that the user pipes or saves.
func (t *Terminal) Note(format string, args ...any) {
	t.write(t.err, t.readable(fmt.Sprintf(format, args...))+"\n")
}

// Warn prints a warning.
func (t *Terminal) Warn(message string) {
	t.write(t.err, painted(t.colorErr, yellow, "warning: ")+t.readable(message)+"\n")
}

// Error prints an error.
func (t *Terminal) Error(err error) {
	t.write(t.err, painted(t.colorErr, red, "judge: ")+t.readable(strings.TrimRight(err.Error(), "\n"))+"\n")
}

// Table prints rows of equal length in aligned columns, the first as a heading.
func (t *Terminal) Table(rows [][]string) {
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(columns, text.Escape(cell), "\t")
		}
		fmt.Fprintln(columns)
	}
	columns.Flush()
	trimmed := regexp.MustCompile(` +\n`).ReplaceAllString(aligned.String(), "\n")
	heading, rest, _ := strings.Cut(trimmed, "\n")
	t.print(t.paint(bold, heading) + "\n" + rest)
}

// Status shows what is going on, on a line that later output pushes down. "" removes it.
func (t *Terminal) Status(status string) { t.setStatus(status, 0) }

// Progress is Status for updates that may come too fast to draw each one.
func (t *Terminal) Progress(format string, args ...any) {
	t.setStatus(fmt.Sprintf(format, args...), statusInterval)
}

// Searching shows what a search among fresh inputs has tried so far. With Shrinking, it implements search.Progress.
func (t *Terminal) Searching(tally search.Tally) { t.Progress("%s", describeTally(tally)) }

// Shrinking shows the size of the smallest failing input so far.
func (t *Terminal) Shrinking(found verdict.Verdict, bytes int) {
	t.Status(fmt.Sprintf("%s found; shrinking its input, now %s", found, countWithCommas(bytes, "byte")))
}

// setStatus draws the new status at once, unless the last one was drawn less than interval ago.
func (t *Terminal) setStatus(status string, interval time.Duration) {
	if !t.colorErr {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.status = status
	if time.Since(t.statusShown) >= interval {
		t.drawStatus()
	}
}

func (t *Terminal) drawStatus() {
	line := []rune(text.Escape(t.status))
	if width, _, err := term.GetSize(int(t.err.Fd())); err == nil && width > 1 {
		line = line[:min(len(line), width-1)]
	}
	fmt.Fprint(t.err, eraseLine+painted(true, dim, string(line)))
	t.statusShown = time.Now()
}

// print writes text that is already escaped and painted.
func (t *Terminal) print(s string) { t.write(t.out, s) }

func (t *Terminal) write(w io.Writer, s string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.status != "" {
		fmt.Fprint(t.err, eraseLine)
		defer t.drawStatus()
	}
	fmt.Fprint(w, s)
}

// readable escapes s, and shortens the paths in it that lie under the current folder.
func (t *Terminal) readable(s string) string {
	if t.here != "" {
		s = strings.TrimPrefix(s, t.here)
		for _, before := range []string{" ", "\n", "\t", `"`, "(", "`"} {
			s = strings.ReplaceAll(s, before+t.here, before)
		}
	}
	return text.EscapeLines(s)
}

func (t *Terminal) paint(s style, content string) string { return painted(t.colorOut, s, content) }

func painted(color bool, s style, content string) string {
	if !color || content == "" {
		return content
	}
	return "\x1b[" + string(s) + "m" + content + "\x1b[0m"
}

// badge is a verdict in its colour, padded to width.
func (t *Terminal) badge(v verdict.Verdict, width int) string {
	colors := map[verdict.Verdict]style{
		verdict.AC: green, verdict.TLE: yellow, verdict.MLE: yellow, verdict.OLE: yellow, verdict.JE: magenta, verdict.Skip: dim,
	}
	return t.paint(cmp.Or(colors[v], red), string(v)) + strings.Repeat(" ", max(0, width-len(v)))
}
