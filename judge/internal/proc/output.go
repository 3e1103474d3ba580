package proc

import (
	"fmt"
	"io"
	"slices"
)

// How much of each end of stderr is kept. The end must hold a sanitizer's whole report, which may have 256 frames,
// and the verdict of a testlib.h checker, whose message may have 32,000 bytes.
const (
	headSize = 16 << 10
	tailSize = 64 << 10
)

// excerpt keeps the start and the end of a stream.
type excerpt struct {
	copyTo     io.Writer // if set, also receives the whole stream
	head, tail []byte
	total      int64
}

// Write takes the next part of the stream. It never fails.
func (e *excerpt) Write(p []byte) (int, error) {
	if e.copyTo != nil && len(p) > 0 {
		_, _ = e.copyTo.Write(p) // a closed terminal must not change the outcome
	}
	e.total += int64(len(p))
	n := min(len(p), headSize-len(e.head))
	e.head, e.tail = append(e.head, p[:n]...), append(e.tail, p[n:]...)
	if extra := len(e.tail) - tailSize; extra > tailSize {
		e.tail = slices.Delete(e.tail, 0, extra)
	}
	return len(p), nil
}

func (e *excerpt) bytes() []byte {
	omitted := e.total - headSize - tailSize
	if omitted <= 0 {
		return slices.Concat(e.head, e.tail)
	}
	marker := fmt.Appendf(nil, "\n[%d bytes left out]\n", omitted)
	return slices.Concat(e.head, marker, e.tail[len(e.tail)-tailSize:])
}

// quota counts bytes of output against a limit. A limit of 0 means none.
type quota struct{ limit, used int64 }

func (q *quota) exceeded() bool { return q.limit > 0 && q.used > q.limit }

// take counts n more bytes and returns how many of them are within the limit.
func (q *quota) take(n int) int {
	q.used += int64(n)
	if q.exceeded() {
		return int(max(0, int64(n)-(q.used-q.limit)))
	}
	return n
}
