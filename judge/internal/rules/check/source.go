package check

import (
	"bytes"
	"io"
)

const (
	// maxPiece is the most of a token that is looked at in one step. A token
	// this long or longer is never taken for a number.
	maxPiece = 512
	// historySize is how much passed text is kept, to show a difference in context.
	historySize = 1024
	readSize    = 64 << 10
)

// A source is one of the two texts, seen through a sliding buffer.
type source struct {
	r      io.Reader
	done   bool   // r has ended or failed
	err    error  // why it failed
	buf    []byte // buf[:pos] is passed, buf[pos:] is read ahead
	pos    int
	offset int64 // of buf[0] in the text
	line   int   // of buf[pos], from 1
}

func newSource() source {
	return source{buf: make([]byte, 0, historySize+maxBlock+readSize)}
}

func (s *source) reset(r io.Reader) {
	*s = source{r: r, buf: s.buf[:0], line: 1}
}

// peek returns the next n bytes, or fewer at the end of the text. n is at most
// maxBlock.
func (s *source) peek(n int) []byte {
	if len(s.buf)-s.pos < n && !s.done {
		s.readAhead(n)
	}
	return s.buf[s.pos:min(s.pos+n, len(s.buf))]
}

func (s *source) readAhead(n int) {
	if forgotten := s.pos - historySize; forgotten > 0 {
		s.buf = s.buf[:copy(s.buf, s.buf[forgotten:])]
		s.pos -= forgotten
		s.offset += int64(forgotten)
	}
	for len(s.buf)-s.pos < n && !s.done {
		read, err := s.r.Read(s.buf[len(s.buf) : len(s.buf)+readSize])
		s.buf, s.done = s.buf[:len(s.buf)+read], err != nil
		if err != io.EOF {
			s.err = err
		}
	}
}

// history returns the text just passed, and whether that is all of it.
func (s *source) history() (passed []byte, whole bool) {
	start := max(0, s.pos-historySize)
	return s.buf[start:s.pos], start == 0 && s.offset == 0
}

func (s *source) ended() bool {
	return len(s.peek(1)) == 0
}

func (s *source) atSpace() bool {
	next := s.peek(1)
	return len(next) > 0 && isSpace(next[0])
}

func (s *source) atNewline() bool {
	next := s.peek(1)
	return len(next) > 0 && next[0] == '\n'
}

// piece returns the rest of the current token, up to maxPiece bytes.
func (s *source) piece() []byte {
	next := s.peek(maxPiece)
	return next[:tokenLength(next)]
}

// pass moves over n bytes that peek has returned.
func (s *source) pass(n int) {
	s.line += bytes.Count(s.buf[s.pos:s.pos+n], []byte{'\n'})
	s.pos += n
}

func (s *source) passToken() {
	for n := maxPiece; n == maxPiece; {
		n = len(s.piece())
		s.pos += n
	}
}

// passSpace moves over white space; with keepLine, not over a newline.
func (s *source) passSpace(keepLine bool) {
	for !s.ended() {
		for i, b := range s.buf[s.pos:] {
			if !isSpace(b) || b == '\n' && keepLine {
				s.pos += i
				return
			}
			if b == '\n' {
				s.line++
			}
		}
		s.pos = len(s.buf)
	}
}
