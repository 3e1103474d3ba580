package runner

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/rules/verdict"
)

// A speaker marks the lines of one side of a dialogue. The marks are equally wide.
type speaker string

const (
	byProgram    speaker = "   program: "
	byInteractor speaker = "interactor: "
)

const (
	keptLines = 30
	keptWidth = 60       // with the mark and a note of the rest, a line fits a field of a report
	maxLine   = 64 << 10 // a longer line is recorded as several
)

// A recorder turns what the two sides send into marked lines. It is safe for concurrent use.
type recorder struct {
	live io.Writer // if set, gets every line in full as it comes

	mu      sync.Mutex
	lines   []spokenLine // the last ones
	earlier int
	open    spokenLine // a line that has not ended yet
	bytes   int64      // that both sides have sent
	closed  bool
}

type spokenLine struct {
	by      speaker
	text    string
	unended bool
}

// shown returns l on one line, given its text as that is to be shown.
func (l spokenLine) shown(text string) string {
	if l.unended {
		text += "   (no line break)"
	}
	return strings.TrimRight(string(l.by)+text, " ") + "\n"
}

// hear records what one side has sent.
func (r *recorder) hear(by speaker, sent []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return
	}
	r.bytes += int64(len(sent))
	if r.open.by != by {
		r.endOpenLine()
	}
	for part := range bytes.Lines(sent) {
		part, ended := bytes.CutSuffix(part, []byte("\n"))
		r.open = spokenLine{by, r.open.text + string(part), !ended}
		if ended || len(r.open.text) >= maxLine {
			r.endOpenLine()
		}
	}
}

func (r *recorder) endOpenLine() {
	line := r.open
	if line.by == "" {
		return
	}
	if r.live != nil {
		fmt.Fprint(r.live, line.shown(line.text))
	}
	r.lines, r.open = append(r.lines, line), spokenLine{}
	if len(r.lines) > keptLines {
		r.lines, r.earlier = slices.Delete(r.lines, 0, 1), r.earlier+1
	}
}

// restart forgets what was said, because the interaction is about to be run again.
func (r *recorder) restart() {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.endOpenLine()
	if r.live != nil {
		fmt.Fprintln(r.live, "(the interactor is slow, so both start again with more time)")
	}
	r.lines, r.earlier = nil, 0
}

// close ends the recording, and returns its last lines.
func (r *recorder) close() verdict.Dialogue {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.endOpenLine()
	r.closed = true
	dialogue := verdict.Dialogue{Earlier: r.earlier}
	for _, line := range r.lines {
		dialogue.Lines += line.shown(text.Excerpt(line.text, 1, keptWidth))
	}
	if dialogue.Lines == "" {
		dialogue.Lines = "(neither side sent anything)\n"
	}
	return dialogue
}
