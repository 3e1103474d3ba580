// Package text reads files as their authors meant them, and makes untrusted
// text safe to show.
package text

import (
	"bytes"
	"io"
)

// Clean returns the contents of r as UTF-8 with Unix line ends: a byte-order
// mark is dropped, UTF-16 is decoded, CRLF and CR become LF, and a final
// newline is supplied unless the text is empty. Other bytes, valid UTF-8 or
// not, pass through unchanged.
func Clean(r io.Reader) io.Reader {
	return &cleaner{source: sniffer{r: r}}
}

// CleanBytes is [Clean] for text in memory. It leaves b as it is.
func CleanBytes(b []byte) []byte {
	clean := bytes.NewBuffer(make([]byte, 0, len(b)+bytes.MinRead))
	_, _ = clean.ReadFrom(Clean(bytes.NewReader(b))) // reading memory cannot fail
	return clean.Bytes()
}

// A cleaner mends line ends in its caller's buffer, so clean text is not copied.
type cleaner struct {
	source   sniffer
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
		if n = c.mendLineEnds(p[:n]); n > 0 {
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

// mendLineEnds rewrites p in place and returns its new length.
func (c *cleaner) mendLineEnds(p []byte) int {
	if c.previous != '\r' && bytes.IndexByte(p, '\r') < 0 {
		return len(p)
	}
	// Written to compile without branches, which short lines would defeat.
	n, pair := 0, uint16(c.previous)
	for _, b := range p {
		pair = pair<<8 | uint16(b)
		mended := uint16(b)
		if b == '\r' {
			mended = '\n'
		}
		p[n] = byte(mended)
		if pair != '\r'<<8|'\n' {
			n++
		}
	}
	c.previous = byte(pair)
	return n
}
