//go:build !linux

package proc

import (
	"io"
	"os"
	"sync/atomic"
	"time"
)

// strayPatience is how long a read waits once the run is over, since a process
// that escaped being killed may hold the pipe open.
const strayPatience = time.Second

// stream is a pipe from a program, read up to a limit.
type stream struct {
	r, w     *os.File
	quota    quota
	overflow func()
	finished atomic.Bool
}

func newStream(limit int64, overflow func()) (*stream, error) {
	r, w, err := os.Pipe()
	return &stream{r: r, w: w, quota: quota{limit: limit}, overflow: overflow}, err
}

func (s *stream) Read(p []byte) (int, error) {
	if s.quota.exceeded() {
		return 0, io.EOF
	}
	if s.finished.Load() {
		s.limitWait()
	}
	n, err := s.r.Read(p)
	if n = s.quota.take(n); s.quota.exceeded() {
		s.overflow()
	}
	if err != nil {
		return n, io.EOF
	}
	return n, nil
}

func (s *stream) drain(use func([]byte)) {
	buf := make([]byte, 32<<10)
	for {
		n, err := s.Read(buf)
		if use(buf[:n]); err != nil {
			return
		}
	}
}

// finish says that the run is over.
func (s *stream) finish() {
	s.w.Close()
	s.finished.Store(true)
	s.limitWait()
}

func (s *stream) limitWait() {
	_ = s.r.SetReadDeadline(time.Now().Add(strayPatience)) // Windows has no deadlines, and no strays
}

func (s *stream) close() {
	s.r.Close()
	s.w.Close()
}
