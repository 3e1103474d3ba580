package format

import (
	"bytes"
	"io"
)

// blockSize is how much of a stream is read at a time.
const blockSize = 64 << 10

// scanner reads the words of an input. It moves to the next line only when told to.
//
// It looks at the input through a window of whole lines. For an input in memory, the window is all of it. For a stream,
// the window moves on when its last line is ended. So pos is at the end of the window only on the input's last line.
type scanner struct {
	window  []byte
	pos     int
	line    int  // the one that pos is on, from 1
	started bool // a word has been taken from this line

	stream  io.Reader // nil once all of the input has been read
	ahead   []byte    // what has been read beyond the window
	size    int64     // how many bytes have been read
	readErr error     // why the stream ended early
}

func scanBytes(input []byte) scanner {
	return scanner{window: input, line: 1, size: int64(len(input))}
}

func scanStream(input io.Reader) scanner {
	s := scanner{stream: input, line: 1}
	s.moveWindow()
	return s
}

// moveWindow replaces the window with the lines that follow it. At the end of the input, that leaves it empty.
func (s *scanner) moveWindow() {
	for s.stream != nil && bytes.IndexByte(s.ahead, '\n') < 0 {
		s.readAhead()
	}
	end := len(s.ahead)
	if s.stream != nil {
		end = bytes.LastIndexByte(s.ahead, '\n') + 1
	}
	s.window, s.ahead, s.pos = s.ahead[:end], s.ahead[end:], 0
}

// readAhead reads more of the stream. It does so into new memory, since the current sub-case's strings lie in the old.
func (s *scanner) readAhead() {
	block := make([]byte, max(blockSize, 2*len(s.ahead)))
	filled := copy(block, s.ahead)
	var err error
	for filled < len(block) && err == nil {
		var n int
		n, err = s.stream.Read(block[filled:])
		filled += n
		s.size += int64(n)
	}
	s.ahead = block[:filled]
	if err != nil {
		s.stream = nil
	}
	if err != io.EOF { // a wrapped EOF is a failed read
		s.readErr = err
	}
}

// hasSize reports whether the whole input has at least n bytes.
func (s *scanner) hasSize(n int64) bool {
	for s.stream != nil && s.size < n {
		s.readAhead()
	}
	return s.size >= n
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' }

// word takes the next word of the line. At the end of the line, the word is empty.
func (s *scanner) word() []byte {
	window, start := s.window, s.pos
	for start < len(window) && isSpace(window[start]) {
		start++
	}
	end := start
	for end < len(window) && (window[end] > ' ' || !isSpace(window[end]) && window[end] != '\n') {
		end++
	}
	s.pos, s.started = end, s.started || end > start
	return window[start:end:end]
}

// endLine moves to the next line, if only white space is left on this one, and reports whether it did.
func (s *scanner) endLine() bool {
	pos := s.pos
	for pos < len(s.window) && isSpace(s.window[pos]) {
		pos++
	}
	moreOnLine := pos < len(s.window) && s.window[pos] != '\n'
	noLineLeft := pos == len(s.window) && !s.started
	if moreOnLine || noLineLeft {
		return false
	}
	s.pos, s.started = min(pos+1, len(s.window)), false
	s.line++
	if s.pos == len(s.window) && s.hasMore() {
		s.moveWindow()
	}
	return true
}

// hasMore reports whether anything may follow the window.
func (s *scanner) hasMore() bool { return s.stream != nil || len(s.ahead) > 0 }

func (s *scanner) skipBlankLines() {
	for !s.started && s.endLine() {
		continue
	}
}

// restIsBlank reports whether only white space is left in the input. It may move the window, so reading cannot go on.
func (s *scanner) restIsBlank() bool {
	for len(bytes.TrimSpace(s.window[s.pos:])) == 0 {
		if !s.hasMore() {
			return true
		}
		s.moveWindow()
	}
	return false
}
