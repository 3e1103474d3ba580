package text

import (
	"bytes"
	"encoding/binary"
	"io"

	"golang.org/x/text/encoding/unicode"
)

const (
	utf8Mark    = "\xef\xbb\xbf"
	utf16LEMark = "\xff\xfe"
	utf16BEMark = "\xfe\xff"
)

// A sniffer tells a stream's encoding from its first bytes, and yields UTF-8
// without a byte-order mark.
type sniffer struct {
	r       io.Reader
	sniffed bool
	head    []byte // read while sniffing, and not yet returned
	err     error  // met while sniffing
	room    [64]byte
}

func (s *sniffer) Read(p []byte) (int, error) {
	if !s.sniffed {
		s.sniff()
	}
	if len(s.head) > 0 {
		n := copy(p, s.head)
		s.head = s.head[n:]
		return n, nil
	}
	if s.err != nil {
		return 0, s.err
	}
	return s.r.Read(p)
}

func (s *sniffer) sniff() {
	s.sniffed = true
	// Plain text shows in two bytes. To wait for more would stall a person
	// who is typing the input.
	s.readHead(2)
	if len(s.head) < 2 || isASCIIText(uint16(s.head[0])) && s.head[1] != 0 {
		return
	}
	s.readHead(len(s.room))
	switch {
	case bytes.HasPrefix(s.head, []byte(utf8Mark)):
		s.head = s.head[len(utf8Mark):]
	case bytes.HasPrefix(s.head, []byte(utf16LEMark)), looksLikeUTF16(s.head, binary.LittleEndian):
		s.decodeUTF16(unicode.LittleEndian)
	case bytes.HasPrefix(s.head, []byte(utf16BEMark)), looksLikeUTF16(s.head, binary.BigEndian):
		s.decodeUTF16(unicode.BigEndian)
	}
}

// readHead reads until the head holds at least want bytes, or the stream ends.
func (s *sniffer) readHead(want int) {
	for len(s.head) < want && s.err == nil {
		var n int
		n, s.err = s.r.Read(s.room[len(s.head):])
		s.head = s.room[:len(s.head)+n]
	}
}

func (s *sniffer) decodeUTF16(order unicode.Endianness) {
	undecoded := *s
	s.r = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(&undecoded)
	s.head, s.err = nil, nil
}

// looksLikeUTF16 reports whether head, taken as 16-bit units, starts with ASCII
// text, is mostly that, and holds no control character.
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
