package check

import (
	"bytes"
	"io"
)

const (
	// Long tokens are compared in pieces of maxPiece bytes.
	maxPiece = 512
	// A token of maxNumber bytes or more is never taken for a number, since a number must fit in the buffer.
	maxNumber = 64 << 10
	// historySize is how much text before the position is kept, to show a difference in context.
	historySize = 1024
	readSize    = 64 << 10
	bufferSize  = historySize + maxNumber + readSize
)

// A source is one of the two texts, read through a buffer of fixed size.
type source struct {
	r      io.Reader
	done   bool   // r has ended or failed
	err    error  // why it failed
	buf    []byte // buf[:pos] has been compared, and buf[pos:] has not
	pos    int
	offset int64 // of buf[0] in the text
	line   int   // of buf[pos], from 1
}

func (s *source) reset(r io.Reader) {
	*s = source{r: r, buf: s.buf[:0], line: 1}
}

// peek returns the next n bytes, or fewer at the end of the text. n must not be over maxNumber.
func (s *source) peek(n int) []byte {
	if len(s.buf)-s.pos < n && !s.done {
		s.readAhead(n)
	}
	return s.buf[s.pos:min(s.pos+n, len(s.buf))]
}

// readAhead drops old text from the buffer, and reads until n bytes lie ahead or the text ends.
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

// history returns the text just before the position, and whether that goes back to the start.
func (s *source) history() (before []byte, whole bool) {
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

// token returns the rest of the current token, up to maxNumber bytes. It reads that far ahead only for a long one.
func (s *source) token() []byte {
	if piece := s.piece(); len(piece) < maxPiece {
		return piece
	}
	next := s.peek(maxNumber)
	return next[:tokenLength(next)]
}

// skip moves over n bytes that peek has returned.
func (s *source) skip(n int) {
	s.line += bytes.Count(s.buf[s.pos:s.pos+n], []byte{'\n'})
	s.pos += n
}

func (s *source) skipToken() {
	for n := maxPiece; n == maxPiece; {
		n = len(s.piece())
		s.pos += n
	}
}

// skipSpace moves over white space. With keepLine, it stops at a newline.
func (s *source) skipSpace(keepLine bool) {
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
