// Package text converts files to UTF-8 with Unix line ends, and makes untrusted text safe to show on a terminal.
package text

import (
	"bytes"
	"encoding/binary"
	"io"

	"golang.org/x/text/encoding/unicode"
)

// Clean returns the contents of r as UTF-8 with Unix line ends: a byte-order
// mark is dropped, UTF-16 is decoded, CRLF and CR become LF, and a final
// newline is supplied unless the text is empty. Other bytes, valid UTF-8 or
// not, pass through unchanged.
func Clean(r io.Reader) io.Reader {
	return &cleaner{source: decoder{r: r}}
}

// CleanBytes is [Clean] for text in memory. It leaves b as it is.
func CleanBytes(b []byte) []byte {
	clean := bytes.NewBuffer(make([]byte, 0, len(b)+bytes.MinRead))
	_, _ = clean.ReadFrom(Clean(bytes.NewReader(b))) // reading memory cannot fail
	return clean.Bytes()
}

// A cleaner converts line ends in place, in the buffer that is passed to Read, so that the text is not copied.
type cleaner struct {
	source   decoder
	previous byte // CR if that was the last byte read, so that an LF next is dropped
	lineOpen bool // the last byte returned was not a newline
	err      error
}

func (c *cleaner) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	for c.err == nil {
		var n int
		n, c.err = c.source.Read(p)
		n = c.convertLineEnds(p[:n])
		if n > 0 {
			c.lineOpen = p[n-1] != '\n'
			return n, nil
		}
	}
	if c.err == io.EOF && c.lineOpen { //nolint:errorlint // a wrapped EOF is a failed read
		c.lineOpen = false
		p[0] = '\n'
		return 1, nil
	}
	return 0, c.err
}

// convertLineEnds rewrites p in place and returns its new length.
func (c *cleaner) convertLineEnds(p []byte) int {
	if c.previous != '\r' && bytes.IndexByte(p, '\r') < 0 {
		return len(p)
	}
	// The loop is written to compile without branches, which the CPU would often mispredict on short lines.
	n, pair := 0, uint16(c.previous) // pair holds the last two bytes read
	for _, b := range p {
		pair = pair<<8 | uint16(b)
		converted := uint16(b)
		if b == '\r' {
			converted = '\n'
		}
		p[n] = byte(converted)
		if pair != '\r'<<8|'\n' {
			n++
		}
	}
	c.previous = byte(pair)
	return n
}

const (
	utf8Mark    = "\xef\xbb\xbf"
	utf16LEMark = "\xff\xfe"
	utf16BEMark = "\xfe\xff"
)

// A decoder detects a stream's encoding from its first bytes, and reads as UTF-8 without a byte-order mark.
type decoder struct {
	r        io.Reader
	detected bool
	head     []byte // read while detecting, and not yet returned
	err      error  // met while detecting
	headBuf  [64]byte
}

func (d *decoder) Read(p []byte) (int, error) {
	if !d.detected {
		d.detect()
	}
	if len(d.head) > 0 {
		n := copy(p, d.head)
		d.head = d.head[n:]
		return n, nil
	}
	if d.err != nil {
		return 0, d.err
	}
	return d.r.Read(p)
}

func (d *decoder) detect() {
	d.detected = true
	// Two bytes are enough to recognize plain text. Waiting for more would stall a person who is typing the input.
	d.readHead(2)
	if len(d.head) < 2 || isASCIIText(uint16(d.head[0])) && d.head[1] != 0 {
		return
	}
	d.readHead(len(d.headBuf))
	switch {
	case bytes.HasPrefix(d.head, []byte(utf8Mark)):
		d.head = d.head[len(utf8Mark):]
	case bytes.HasPrefix(d.head, []byte(utf16LEMark)), looksLikeUTF16(d.head, binary.LittleEndian):
		d.decodeUTF16(unicode.LittleEndian)
	case bytes.HasPrefix(d.head, []byte(utf16BEMark)), looksLikeUTF16(d.head, binary.BigEndian):
		d.decodeUTF16(unicode.BigEndian)
	}
}

// readHead reads until the head holds at least want bytes, or the stream ends.
func (d *decoder) readHead(want int) {
	for len(d.head) < want && d.err == nil {
		var n int
		n, d.err = d.r.Read(d.headBuf[len(d.head):])
		d.head = d.headBuf[:len(d.head)+n]
	}
}

// decodeUTF16 makes d read the whole stream, including the head, through a UTF-16 decoder.
func (d *decoder) decodeUTF16(order unicode.Endianness) {
	undecoded := *d
	d.r = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(&undecoded)
	d.head, d.err = nil, nil
}

// looksLikeUTF16 reports whether head, read as 16-bit units, starts with an ASCII character, is mostly ASCII and has no
// control character other than white space.
func looksLikeUTF16(head []byte, order binary.ByteOrder) bool {
	if len(head)%2 != 0 || !isASCIIText(order.Uint16(head)) {
		return false
	}
	ascii := 0
	for i := 0; i < len(head); i += 2 {
		switch unit := order.Uint16(head[i:]); {
		case isASCIIText(unit):
			ascii++
		case unit < ' ':
			return false
		}
	}
	return 2*ascii > len(head)/2
}

func isASCIIText(unit uint16) bool {
	return ' ' <= unit && unit <= '~' || '\t' <= unit && unit <= '\r'
}
